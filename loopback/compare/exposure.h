/* A long exposure: how many frames of full brightness the beam spent on each cell of a square. */
#pragma once

#include "loopback/beam/track.h"

typedef struct crt_exposure {
    int side;
    double extent; /* Volts from the centre to each edge. Light beyond that falls on the edge. */
    double *cells; /* Bottom row first, for free(). */
} crt_exposure;

bool crt_exposure_create(crt_exposure *exposure, int side, crt_error *err);

/* One spot for each frame. */
void crt_exposure_add_spots(crt_exposure *exposure, float *const planes[CRT_PLANE_COUNT], int count);

/* Up to `most_spots` on the way from each frame to the next, placed differently for each `seed`. */
void crt_exposure_add_lines(crt_exposure *exposure, float *const planes[CRT_PLANE_COUNT], int count,
                            int most_spots, uint64_t seed);

/* Each pass adds half a square cell to the variance of a spot. */
void crt_exposure_blur(crt_exposure *exposure, int passes);

/* The share of the two exposures' light that the other has no match for. */
double crt_exposure_difference(const crt_exposure *a, const crt_exposure *b);
