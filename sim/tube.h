/* The electron optics: how far the beam is bent, and the spot that it makes. */
#pragma once

#include "sim/settings.h"
#include "sim/stroke.h"

#define CRT_MM_PER_DIV 10.0

/* As a fraction of the speed of light. */
double crt_electron_speed(double anode_v);

/* How far the spot moves for each volt between a pair of plates. */
double crt_plate_sensitivity_mm_per_v(const crt_settings *settings);

/* Deflection relative to the calibrated tube, on which the graticule reads true. */
double crt_tube_gain(const crt_settings *settings);

typedef struct crt_optics {
    double px_per_mm;
    double half_view_mm[2]; /* From the centre to the picture's edges. */
    double sigma_mm[2];     /* Of the Gaussian spot as the pixels see it, so with their own area in it. */
} crt_optics;

crt_optics crt_tube_optics(const crt_settings *settings);

/* Takes the amplifiers' outputs to the screen: their rails, the tube's gain, rotation and intensity. */
typedef struct crt_tube {
    double rail_div[2];
    double cosine, sine; /* Times the gain. */
    double intensity;
    crt_stroke_sink screen;
} crt_tube;

void crt_tube_configure(crt_tube *tube, const crt_settings *settings);

/* A crt_stroke_sink for a crt_tube. */
void crt_tube_take(void *tube, const crt_stroke *stroke);
