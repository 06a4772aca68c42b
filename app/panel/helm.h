/* What the mouse and held keys ask of a 3D scene. The panel gathers it, and its owner moves the scene. */
#pragma once

#include "app/panel/ui.h"

typedef enum crt_helm_kind { CRT_HELM_NONE, CRT_HELM_ORBIT, CRT_HELM_WALK } crt_helm_kind;

/* Right and up are positive. */
typedef struct crt_helm_input {
    vec2 letters, arrows; /* Held keys: -1, 0 or 1 along each axis. */
    float pages;          /* Page Up and Page Down, likewise. */
    vec2 dragged;         /* In heights of the screen. */
    int notches;
    bool gripped; /* The mouse has taken hold of the screen. */
    bool reset;
} crt_helm_input;

typedef struct crt_helm {
    crt_helm_kind kind;
    char letters[CRT_LETTER_PLACES + 1]; /* What W, A, S and D type on this keyboard. */
    unsigned held, tapped;               /* A bit for each place. A tap counts once, however brief. */
    crt_helm_input gathered;
    double legend_until_s;
} crt_helm;
