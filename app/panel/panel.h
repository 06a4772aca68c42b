/* The instrument's face. Events and readings go in; turned knobs, orders and a draw list come out. It knows
 * neither OpenGL nor the window system, and reads no clock. */
#pragma once

#include "app/panel/ui.h"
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
    CRT_ORDER_SEEK, /* To `seek_s`. */
    CRT_ORDER_REARM,
    CRT_ORDER_AUTOSET,
    CRT_ORDER_RECORD, /* Starts or stops. */
} crt_order;

/* What the panel shows but does not own. */
typedef struct crt_readings {
    crt_text source_name, preset_name;
    crt_source_kind kind;
    double rate_hz; /* 0 until there is a source. */
    crt_player_status player;
    crt_scope_status scope;
    crt_measures measures;
    crt_error diagnosis;
    bool recording;
    double recorded_s;
} crt_readings;

typedef struct crt_panel {
    crt_settings settings;
    crt_settings defaults; /* Where a double click puts a knob. */
    crt_transport transport;
    bool face_shown, fullscreen;
    crt_readings readings;

    crt_order order; /* The owner carries it out and clears it, after each event or drawing. */
    crt_text argument;
    double seek_s;

    crt_ui ui;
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
