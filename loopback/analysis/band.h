/* The part of the spectrum that the pilot is followed in: one that every path passes and where the pilot is
 * the loudest part of the stimulus. As an analytic signal at about 8 kHz it is cheap to search. */
#pragma once

#include "loopback/analysis/maths.h"

typedef struct crt_pilot_band {
    float complex *samples;
    size_t count;
} crt_pilot_band;

/* How many frames one sample of a band stands for. */
size_t crt_pilot_band_stride(double rate_hz);

/* The caller frees band->samples. */
bool crt_pilot_band_extract(crt_pilot_band *band, const float *samples, size_t count, double rate_hz,
                            crt_error *err);

/* Finds where in a band a short excerpt comes from. */
typedef struct crt_finder {
    crt_pilot_band band;
    size_t size;
    float complex *spectrum, *work, *product;
    double *energy_before; /* Of the band, at each sample. */
    struct kiss_fft_state *forward;
} crt_finder;

typedef struct crt_excerpt_match {
    ptrdiff_t at;
    double likeness; /* The share of the excerpt's energy that the band explains, 0 to 1. */
    double gain;
} crt_excerpt_match;

/* Takes over the band's samples. Close it even after a failure. */
bool crt_finder_open(crt_finder *finder, crt_pilot_band band, crt_error *err);
void crt_finder_close(crt_finder *finder);
crt_excerpt_match crt_finder_find(const crt_finder *finder, const float complex *excerpt, size_t count);
