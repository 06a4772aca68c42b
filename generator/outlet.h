/* The generator's last stage: level, rotation, inversion, and which channel carries what. */
#pragma once

#include "generator/scene_options.h"

/* Only the output is inverted on request, so a preview stays the right way round. */
enum {
    CRT_PREVIEW_X,
    CRT_PREVIEW_Y,
    CRT_PREVIEW_Z,
    CRT_OUTPUT_X,
    CRT_OUTPUT_Y,
    CRT_OUTPUT_Z,
    CRT_OUTLET_SIGNALS
};

typedef struct crt_scene_layout {
    int channel_count;               /* Those that carry nothing are silent. */
    int channel[CRT_OUTLET_SIGNALS]; /* Negative for a signal that is not sent. */
    bool has_colour;
    int colour_channel[3]; /* For red, green and blue, likewise. */
} crt_scene_layout;

/* Whether anything that is sent can turn the beam off. */
bool crt_scene_layout_can_blank(const crt_scene_layout *layout);

/* Each signal as a sum of X, Y, Z and 1. */
typedef struct crt_mix {
    float weights[CRT_OUTLET_SIGNALS][4];
} crt_mix;

typedef struct crt_outlet {
    crt_scene_layout layout; /* Set this and zero the rest. */
    crt_mix mix, old_mix;
    int64_t fade_frames, fade_left; /* From the old mix to the new. */
} crt_outlet;

void crt_outlet_set(crt_outlet *outlet, const crt_scene_options *options, int64_t fade_frames);

/* Nothing beyond full scale leaves it. */
void crt_outlet_write(crt_outlet *outlet, const crt_beam_sample *samples, float *frames, size_t count);
