/* Immediate-mode input. The whole panel runs once for each event and once for each frame, and every widget
 * asks what is happening to it. */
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

/* The keys that are held to drive, by where they lie, whatever the layout makes them type. */
typedef enum crt_key_place {
    CRT_PLACE_OTHER,
    CRT_PLACE_W,
    CRT_PLACE_A,
    CRT_PLACE_S,
    CRT_PLACE_D,
    CRT_PLACE_UP,
    CRT_PLACE_LEFT,
    CRT_PLACE_DOWN,
    CRT_PLACE_RIGHT,
    CRT_PLACE_PAGE_UP,
    CRT_PLACE_PAGE_DOWN,
} crt_key_place;

enum { CRT_LETTER_PLACES = CRT_PLACE_D };

typedef enum crt_event_kind {
    CRT_EVENT_NONE,
    CRT_EVENT_MOVE,
    CRT_EVENT_PRESS,
    CRT_EVENT_RELEASE,
    CRT_EVENT_SCROLL,
    CRT_EVENT_KEY,
    CRT_EVENT_KEY_UP, /* It has a place, and no key. */
} crt_event_kind;

typedef struct crt_event {
    crt_event_kind kind;
    vec2 at_px;   /* Of a move, in the framebuffer, from the top left. */
    float scroll; /* Notches, upwards. */
    int key;      /* 0 for a key that has only a place. */
    crt_key_place place;
    bool fine, control; /* Shift and Ctrl are held. */
    bool repeated;      /* The key was down already. */
} crt_event;

/* A widget is known by the address of something that lasts, such as its row, and a number within that. */
typedef struct crt_widget {
    const void *owner;
    int part;
} crt_widget;

typedef struct crt_target {
    crt_widget widget;
    crt_rect area;
} crt_target;

typedef struct crt_hint {
    const char *title, *help;
    const char *flag; /* Without its dashes, or NULL. */
    crt_short_text value;
} crt_hint;

typedef struct crt_ui {
    crt_canvas canvas;
    double now_s;
    crt_event event; /* That of this pass. */
    bool covered;    /* A card lies over the widgets that are being drawn, and they ignore the event. */
    bool fine;
    vec2 pointer_px, pointer, drag; /* The last two in units; `drag` is the move since the last pass. */

    crt_widget hovered, held, selected, last_pressed;
    double hovered_since_s, last_press_s;
    bool selected_by_key;
    double held_travel;            /* Of the knob in hand, unrounded. */
    float spare_scroll;            /* What a touchpad has given towards the next notch. */
    CRT_ARRAY(crt_target) targets; /* Those of the last pass, in order. */

    crt_hint hint; /* For the widget under the pointer, if `title` is set. */
    crt_rect hint_anchor;
    crt_hint turned; /* For the control that this pass changed, likewise. */
} crt_ui;

typedef struct crt_touch {
    bool hovered, held;
    bool clicked; /* By the mouse. */
    bool pressed; /* By the mouse or Enter. */
    bool reset;   /* By a double click or Backspace. */
    int steps;    /* From the wheel, or the arrow keys. */
} crt_touch;

void crt_ui_begin(crt_ui *ui, crt_size size, float scale, crt_event event);
/* Rings the widget that the keyboard has selected. */
void crt_ui_end(crt_ui *ui);

/* Changes the pixels to a unit within a pass. */
void crt_ui_rescale(crt_ui *ui, float scale);

/* A widget with no hint is for the mouse alone. */
crt_touch crt_ui_touch(crt_ui *ui, crt_widget widget, crt_rect area, const crt_hint *hint);

/* Whole notches of the wheel over `area`, which no later widget then sees. */
int crt_ui_take_scroll(crt_ui *ui, crt_rect area);

void crt_ui_select_next(crt_ui *ui, int direction);

/* Shift slows every drag and step to this share. */
static inline double crt_ui_pace(const crt_ui *ui) {
    return ui->fine ? 0.2 : 1;
}

crt_hint crt_hint_for(const crt_control *control);

/* Applies the wheel, keys and reset, and a drag of `travel`. */
void crt_ui_turn(crt_ui *ui, const crt_control *control, crt_touch touch, double travel);
