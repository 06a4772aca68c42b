/* The 3D pipeline: a model and a camera in, the visible lines out. One thread at a time may use a view. */
#pragma once

#include "generator/solid/model.h"

typedef struct crt_lens {
    vec3 place;
    vec3 right, up, ahead; /* Of length 1, and at right angles. */
    /* A point appears at `magnification` times its offset from the axis, which in perspective is first
     * divided by its depth. The picture spans -1 to 1. */
    float magnification;
    bool orthographic;
    float near;      /* What has less depth than this is clipped away. Above 0. */
    float tolerance; /* A line this close behind a facet lies on it. */

    bool shows_hidden;
    float crease_cosine; /* A fold that turns further than this is a crease. */
    /* Brightness falls from full at the first depth, by the share `fog` at the second and beyond. */
    float fog, fog_depths[2];
} crt_lens;

typedef struct crt_view crt_view; /* Working memory. */

crt_view *crt_view_create(crt_error *err);
void crt_view_destroy(crt_view *view); /* Accepts NULL. */

/* Adds what the lens sees within the picture, joined into long paths, the most visible first. Lines that
 * coincide are drawn once. */
bool crt_view_draw(crt_view *view, const crt_model *model, const crt_lens *lens, crt_drawing *drawing,
                   crt_error *err);
