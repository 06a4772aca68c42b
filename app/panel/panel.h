/* The instrument's face. Events and readings go in; turned knobs, orders and a draw list come out. It knows
 * neither OpenGL nor the window system, and reads no clock. */
#pragma once

#include "app/panel/helm.h"
#include "capture/player.h"
#include "sim/measure.h"

/* What the panel cannot do by itself. */
typedef enum crt_order {
    CRT_ORDER_NONE,
    CRT_ORDER_QUIT,
    CRT_ORDER_SCREENSHOT,
    CRT_ORDER_LIST_SOURCES,
    CRT_ORDER_OPEN_SOURCE, /* Named by `argument`. */
    CRT_ORDER_LIST_PRESETS,
    CRT_ORDER_LOAD_PRESET, /* Likewise. */
    CRT_ORDER_SAVE_PRESET,
    CRT_ORDER_LIST_MAPS,
    CRT_ORDER_OPEN_MAP, /* Named by `argument`. */
    CRT_ORDER_PREVIOUS_MAP,
    CRT_ORDER_RESTART_MAP,
    CRT_ORDER_NEXT_MAP,
    CRT_ORDER_SEEK, /* To `seek_s`. */
    CRT_ORDER_REARM,
    CRT_ORDER_AUTOSET,
    CRT_ORDER_RECORD, /* Starts or stops. */
} crt_order;

/* What the panel shows but does not own. */
typedef struct crt_readings {
    crt_text source_name, preset_name;
    crt_source_kind kind;
    bool stored;    /* A capture in the scope's memory, which has no sound. */
    double rate_hz; /* 0 until there is a source. */
    crt_player_status player;
    crt_scope_status scope;

    crt_measures measures;
    crt_error diagnosis;
    bool recording;
    double recorded_s;
} crt_readings;

typedef struct crt_menu_item {
    crt_order order;
    crt_text argument;
    char label[256], detail[256];
} crt_menu_item;

/* The owner fills it in answer to an order to list, and may add to it while it is open. */
typedef struct crt_menu {
    const void *owner; /* The selector that opened it, or NULL while it is closed. */
    crt_rect anchor;
    crt_control control; /* If `param` is set, the items are its choices. */
    CRT_ARRAY(crt_menu_item) items;
    int first, highlighted;
} crt_menu;

/* Rows for the drawer, under their groups' names. Those of a size, or any text but "map", are left out. */
typedef struct crt_drawer_table {
    const crt_param *rows;
    void *fields;
    const void *defaults; /* Or NULL for the rows' initial values. */
} crt_drawer_table;

enum { CRT_MOST_DRAWER_TABLES = 8 };

typedef struct crt_drawer {
    bool open;
    int first_line;
    const char *sought_group;                        /* If set, the list goes to it when it is next drawn. */
    crt_drawer_table tables[CRT_MOST_DRAWER_TABLES]; /* The first is the scope's; unused ones are zero. */
} crt_drawer;

typedef struct crt_cursors {
    bool shown;
    float div[2][2]; /* A pair for each axis, from the centre of the screen. */
} crt_cursors;

/* Something of the owner's that is drawn as part of each pass. */
typedef struct crt_exhibit {
    void (*draw)(void *context, crt_ui *ui, crt_rect area);
    void *context;
} crt_exhibit;

typedef struct crt_panel {
    crt_settings settings;
    crt_settings defaults; /* Where a double click puts a knob. */
    crt_transport transport;
    bool face_shown, fullscreen;
    bool inside; /* The inside view shows in place of the screen and readouts. */
    crt_exhibit inside_view;
    crt_exhibit card;     /* If it has a `draw`, it takes a strip under the instrument, and the arrow keys. */
    bool readouts_hidden; /* The user is to measure the signal. */
    crt_readings readings;

    crt_order order; /* The owner carries it out and clears it, after each event or drawing. */
    crt_text argument;
    double seek_s;

    crt_ui ui;
    float density;
    crt_menu menu;
    crt_drawer drawer;
    crt_cursors cursors;
    crt_helm helm;
    bool keys_shown;
    crt_rect screen_px; /* Whole pixels, from the top left. The draw list leaves it clear. */
    crt_error message;
    double message_until_s;
} crt_panel;

/* The panel must be all zero, and must not move afterwards. */
bool crt_panel_init(crt_panel *panel, const crt_settings *settings, crt_error *err);
void crt_panel_release(crt_panel *panel);

/* Lays the panel out, and fills ui.canvas. `density` is the display's pixels to a point. */
void crt_panel_draw(crt_panel *panel, crt_size size, float density, double now_s);

void crt_panel_handle(crt_panel *panel, crt_event event, double now_s);

/* Shows a line on the screen for a while, which is longer for a longer line. */
void crt_panel_say(crt_panel *panel, const char *format, ...) CRT_PRINTF(2);

/* The row of crt_settings_table with this key, on the panel's settings. */
crt_control crt_panel_setting(crt_panel *panel, const char *key);

/* `key` is "loop", "play", "volume" or "speed". */
crt_control crt_panel_transport(crt_panel *panel, const char *key);

/* Pauses or resumes; at the end of a file it starts again. */
void crt_panel_play_or_pause(crt_panel *panel);
void crt_panel_seek(crt_panel *panel, double position_s);

/* Gives the screen and the driving keys to a scene, or back to the instrument, and says so on the screen. */
void crt_panel_offer_helm(crt_panel *panel, crt_helm_kind kind);
/* The keys that are held, and what the mouse has done since the last call. */
crt_helm_input crt_panel_take_helm(crt_panel *panel);

/* The mode in force, which is never CRT_MODE_AUTO. */
crt_mode crt_panel_mode(const crt_panel *panel);

void crt_menu_add(crt_menu *menu, crt_order order, const char *argument, const char *label,
                  const char *detail);

/* What the cursors measure: "ΔV  1 V      Δt  4 ms      1/Δt  250 Hz". */
crt_text crt_panel_cursor_text(const crt_panel *panel);
