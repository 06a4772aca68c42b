/* The instrument's parts. Each draws itself and answers to the mouse and keys. Places are centres. */
#pragma once

#include "app/panel/theme.h"
#include "app/panel/ui.h"

/* Printed in capitals. */
void crt_legend(crt_ui *ui, float x, float y, const char *text);

/* A raised plate with its name on a band. Returns the room below the band. */
crt_rect crt_section(crt_ui *ui, crt_rect area, const char *name, crt_colour tag, const char *remark);

/* A sunken pane of dark glass. */
void crt_pane(crt_ui *ui, crt_rect area);

void crt_lamp(crt_ui *ui, float x, float y, crt_colour colour, bool lit);
void crt_socket(crt_ui *ui, float x, float y, crt_colour collar);

/* A small knob with a scale, under its row's label or else `legend`. */
void crt_knob(crt_ui *ui, float x, float y, crt_control control, crt_colour cap, const char *legend);

/* A rotary switch with its 1-2-5 steps printed round it; clockwise is more sensitive. */
void crt_dial(crt_ui *ui, float x, float y, float radius, crt_control control, crt_colour cap);

typedef struct crt_key_cap {
    crt_rect area;
    const char *legend;
    bool down;
    crt_colour colour; /* 0 for ivory, which glows when the button is down. */
} crt_key_cap;

/* True when pressed. */
bool crt_button(crt_ui *ui, crt_widget widget, crt_key_cap cap, crt_hint hint);

/* A button that latches, for a row with two values. */
void crt_toggle(crt_ui *ui, crt_rect area, crt_control control, const char *legend);

/* A bank of buttons of which one stays down, for the choices from `first` on. `legends` ends with NULL. */
void crt_button_bank(crt_ui *ui, crt_rect area, crt_control control, int first, int down,
                     const char *const *legends);

/* A pane that shows a name. True when pressed. */
crt_touch crt_selector(crt_ui *ui, const void *owner, crt_rect area, const char *text, crt_hint hint);

#define CRT_LEGENDS(...) ((const char *const[]){__VA_ARGS__, NULL})
