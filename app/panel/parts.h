/* The pieces of a pass over the panel, in the order in which they are drawn. */
#pragma once

#include "app/panel/layout.h"
#include "app/panel/panel.h"
#include "app/panel/widgets.h"

/* screen.c: cursors, the trigger level and messages, over the tube. */
void crt_draw_screen_marks(crt_panel *panel, const crt_layout *layout);

/* console.c: the case, the bezel, and the strips above and below it. */
void crt_draw_console(crt_panel *panel, const crt_layout *layout);

/* transport.c */
void crt_draw_transport(crt_panel *panel, crt_rect area);

/* sections.c: the knobs and buttons. */
void crt_draw_sections(crt_panel *panel, const crt_layout *layout);
/* Its travel spans the screen, wherever the trace has been shifted to. */
crt_control crt_trigger_level_control(crt_panel *panel);

/* drawer.c: every row of every table, in place of the sections. */
void crt_draw_drawer(crt_panel *panel, crt_rect area);
void crt_slider(crt_ui *ui, crt_rect area, crt_control control);

/* cards.c: what lies over the panel. */
void crt_draw_card(crt_ui *ui, crt_rect area);
void crt_draw_hint(crt_ui *ui, crt_rect window);
void crt_draw_menu(crt_panel *panel, crt_rect window);

/* A selector whose menu the owner fills, in answer to `list`. */
void crt_order_selector(crt_panel *panel, crt_rect area, const crt_text *name, crt_order list, crt_hint hint);
/* A selector whose menu holds a row's choices. */
void crt_choice_selector(crt_panel *panel, crt_rect area, crt_control control);

/* helm.c */
typedef struct crt_key_help {
    char keys[24]; /* A word for each cap. */
    const char *effect;
} crt_key_help;

enum { CRT_MOST_HELM_KEYS = 6 };

bool crt_helm_has_keys(const crt_panel *panel);
/* True if the rest of the panel is not to see the event. */
bool crt_helm_takes_key(crt_panel *panel, crt_event event);
void crt_helm_follow_mouse(crt_panel *panel, crt_rect screen);
size_t crt_helm_list_keys(const crt_helm *helm, crt_key_help lines[CRT_MOST_HELM_KEYS]);

/* key_help.c */
void crt_draw_helm_legend(crt_panel *panel, crt_rect screen);
void crt_draw_keys(crt_panel *panel, crt_rect window);
/* keys.c */
void crt_press_key(crt_panel *panel, int key);
/* Whether holding the key presses it again. A switch would only flicker. */
bool crt_key_repeats(int key);
