/* Phosphor colours and decay. docs/physics.md gives the sources. */
#pragma once

#include "sim/settings.h"

#include <stdint.h>

enum { CRT_MAX_PHOSPHOR_LAYERS = 2, CRT_MAX_DECAY_TERMS = 4 };

/* After a brief hit the light is the sum of amplitude * exp(-t / time constant). */
typedef struct crt_decay_term {
    double amplitude, time_constant_s;
} crt_decay_term;

typedef struct crt_phosphor_layer {
    double share; /* Of the screen's light. */
    double cie_x, cie_y;
    crt_decay_term terms[CRT_MAX_DECAY_TERMS]; /* Unused ones are zero. With none, light leaves at once. */
} crt_phosphor_layer;

typedef struct crt_phosphor {
    const char *description;
    double luminance; /* Relative to P31. */
    int layer_count;
    crt_phosphor_layer layers[CRT_MAX_PHOSPHOR_LAYERS];
} crt_phosphor;

extern const char *const crt_phosphor_names[]; /* Ends with NULL. */
extern const crt_phosphor crt_phosphors[];     /* In the same order. */

/* A colour beam meets a bare wall, which neither glows on nor saturates, whatever the settings name. */
static inline const crt_phosphor *crt_phosphor_in_use(const crt_settings *settings) {
    return &crt_phosphors[settings->colour_beam ? 0 : settings->phosphor];
}

static inline float crt_saturation_mm2(const crt_settings *settings) {
    return settings->colour_beam ? 0 : (float)settings->saturation;
}

/* A share of the beam's energy that leaves with one time constant, which may be 0. */
typedef struct crt_afterglow {
    double share, time_constant_s;
} crt_afterglow;

/* A layer's terms as the viewer sees them, slowest last. Returns their count. */
int crt_phosphor_afterglow(const crt_phosphor_layer *layer, double persistence_s,
                           crt_afterglow terms[CRT_MAX_DECAY_TERMS]);

/* The layer's colour in linear sRGB, with its largest component 1. */
void crt_phosphor_colour(const crt_phosphor_layer *layer, float rgb[3]);

/* How long before a frame light must be drawn for that frame to look as if it had been drawn for ever. */
double crt_phosphor_memory_s(const crt_settings *settings);

/* How many frames' light the phosphor holds at the end of `count` equal ones, on average over its terms. */
double crt_phosphor_frames_held(const crt_settings *settings, int64_t count);
