/* What widgets share. */
#pragma once

#include "app/panel/canvas.h"
#include "app/panel/control.h"

/* Any other key is the character that it types. */
enum {
    CRT_KEY_ESCAPE = 0x110000,
    CRT_KEY_TAB,
    CRT_KEY_ENTER,
    CRT_KEY_BACKSPACE,
    CRT_KEY_LEFT,
    CRT_KEY_RIGHT,
    CRT_KEY_UP,
    CRT_KEY_DOWN,
    CRT_KEY_HOME,
    CRT_KEY_F11
};

typedef enum crt_event_kind {
    CRT_EVENT_NONE,
    CRT_EVENT_MOVE,
    CRT_EVENT_PRESS,
    CRT_EVENT_RELEASE,
    CRT_EVENT_SCROLL,
    CRT_EVENT_KEY,
} crt_event_kind;

typedef struct crt_event {
    crt_event_kind kind;
    vec2 at_px;   /* Of a move, in the framebuffer, from the top left. */
    float scroll; /* Notches, upwards. */
    int key;
    bool fine; /* Shift is held. */
} crt_event;

typedef struct crt_ui {
    crt_canvas canvas;
    double now_s;
} crt_ui;
