/* Where the instrument's parts go in a window of any shape, in the panel's units. */
#pragma once

#include "app/panel/rect.h"
#include "base/param.h"

#define CRT_BEZEL 20.0F
#define CRT_THIN_BEZEL 4.0F

typedef struct crt_layout {
    float scale; /* Pixels to a unit. */
    crt_rect window, face;
    crt_rect header, screen, readouts, transport; /* The bezel lies round `screen`. */
    crt_rect controls;                            /* It holds the rest. */
    crt_rect display, time_base, trigger, mode, channel[2];
} crt_layout;

/* Without the face the screen fills the window, and the other parts are empty. */
crt_layout crt_layout_for(crt_size size, float density, bool face_shown);

/* Gives the room of the bezel and readouts to the screen. */
void crt_layout_open_up(crt_layout *layout);

/* A strip along the bottom of the window. It has units of its own, so that its text stays legible. */
typedef struct crt_strip {
    float scale;
    crt_rect area;
    crt_size above; /* What it leaves of the window. */
} crt_strip;

crt_strip crt_strip_for(crt_size size, float density);
