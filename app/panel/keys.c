#include "app/panel/parts.h"

#include <stdio.h>

static const double SEEK_STEP_S = 5;
static const float LINE_HEIGHT = 26, COLUMN_WIDTH = 300, KEYS_WIDTH = 100, PADDING = 18;

/* clang-format off */
static const struct {
    int down, up; /* With no `down`, the key goes round the choices. */
    const char *setting;
} setting_keys[] = {
    {'i', 'I', "intensity"}, {'o', 'O', "focus"}, {'+', '-', "volts-div"}, {'=', '_', "volts-div"},
    {'t', 'T', "time-div"}, {0, 'm', "mode"}, {0, 'p', "phosphor"}, {0, 'g', "graticule"},
};

static const struct {
    int key;
    crt_order order;
} order_keys[] = {
    {'a', CRT_ORDER_AUTOSET}, {'n', CRT_ORDER_REARM}, {'r', CRT_ORDER_RECORD}, {'s', CRT_ORDER_SCREENSHOT},
    {'w', CRT_ORDER_SAVE_PRESET}, {'q', CRT_ORDER_QUIT},
};

static const char *const overview[][2] = {
    {"i  I", "Intensity down, up"}, {"o  O", "Focus down, up"}, {"−  +", "Gain down, up"},
    {"t  T", "Time/div down, up"}, {"m", "Next mode"}, {"p", "Next phosphor"}, {"g", "Graticule"},
    {"a", "Auto set"}, {"n", "Reset a single sweep"}, {"c", "Cursors"}, {"d", "Physics drawer"},
    {"x", "Inside the tube"},
    {"[  ]", "Select a control"}, {"Up  Down", "Turn it; Shift for fine"}, {"Enter", "Press it"},
    {"Backspace", "Reset it (or double-click)"},
    {"Space", "Pause"}, {"Left  Right", "Back or forward 5 s"}, {"Home", "To the start"}, {",  .", "Slower, faster"},
    {"l", "Loop"}, {"v", "Sound on, off"}, {"r", "Record"}, {"s", "Screenshot"}, {"w", "Save a preset"},
    {"Tab", "Only the screen"}, {"f  F11", "Full screen"}, {"?", "These keys"}, {"Esc", "Close, or leave full screen"},
    {"q", "Quit"},
};
/* clang-format on */

/* Each word of `keys` on a key cap, from `x` on. */
static void draw_key_caps(crt_canvas *canvas, float x, float y, const char *keys) {
    crt_type type = {.size = CRT_TEXT_SIZE, .colour = CRT_INK};
    crt_short_text key;
    for (int length; sscanf(keys, "%63s%n", key.text, &length) == 1; keys += length) {
        float width = fmaxf(crt_text_width(canvas, type, key.text) + 10, 21);
        crt_draw_box(canvas, (crt_rect){x, y - 10.5F, width, 21},
                     (crt_finish){CRT_IVORY, CRT_FACE, .radius = 3.5F, .bevel = 1.5F, .relief = 0.3F});
        crt_draw_text(canvas, x + width / 2, y - 0.5F, type, key.text);
        x += width + 4;
    }
}

void crt_draw_keys(crt_panel *panel, crt_rect window) {
    crt_ui *ui = &panel->ui;
    size_t rows = (CRT_COUNT(overview) + 1) / 2;
    crt_rect card = crt_rect_around(window.width / 2, window.height / 2, 2 * COLUMN_WIDTH + PADDING,
                                    (float)(rows + 1) * LINE_HEIGHT + 2 * PADDING);
    float top = card.y + PADDING + LINE_HEIGHT / 2;
    crt_draw_card(ui, card);
    crt_draw_text(&ui->canvas, crt_rect_mid_x(card), top - 4,
                  (crt_type){.size = CRT_TEXT_SIZE, .colour = CRT_CARD_DIM},
                  "Drag or scroll a knob to turn it. Drop a sound file or a preset on the window.");
    for (size_t i = 0; i < CRT_COUNT(overview); i++) {
        float x = card.x + PADDING + (i < rows ? 0 : COLUMN_WIDTH),
              y = top + (float)(i % rows + 1) * LINE_HEIGHT;
        draw_key_caps(&ui->canvas, x, y, overview[i][0]);
        crt_draw_text(&ui->canvas, x + KEYS_WIDTH, y,
                      (crt_type){.size = 14, .colour = CRT_IVORY, .align = CRT_LEFT}, overview[i][1]);
    }
    if (ui->event.kind == CRT_EVENT_PRESS && !ui->held.owner)
        panel->keys_shown = false;
}

/* By `steps`, or round the choices for 0. */
static void turn(crt_panel *panel, crt_control control, double steps) {
    if (steps != 0)
        crt_control_step(&control, steps);
    else
        crt_control_cycle(&control);
    crt_panel_say(panel, "%s  %s", control.param->label, crt_control_text(&control).text);
}

static void turn_setting(crt_panel *panel, const char *key, double steps) {
    for (const crt_param *param = crt_params_find(crt_settings_table, key); param;
         param = crt_params_find(param + 1, key)) {
        crt_control control = crt_panel_setting(panel, param->key);
        if (param->offset == offsetof(crt_settings, mode)) { /* Auto would repeat one of the others. */
            panel->settings.mode = crt_panel_mode(panel);
            control.low = CRT_MODE_XY;
        }
        turn(panel, control, steps);
    }
}

static void back_out(crt_panel *panel) {
    if (panel->menu.owner)
        panel->menu.owner = NULL;
    else if (panel->keys_shown)
        panel->keys_shown = false;
    else if (panel->ui.selected_by_key)
        panel->ui.selected_by_key = false;
    else if (panel->drawer.open && panel->face_shown)
        panel->drawer.open = false;
    else
        panel->fullscreen = false;
}

static void press_transport_key(crt_panel *panel, int key) {
    double position_s = panel->readings.player.position_s;
    if (key == ' ')
        crt_panel_play_or_pause(panel);
    if ((key == CRT_KEY_LEFT || key == CRT_KEY_RIGHT) && !panel->card.draw)
        crt_panel_seek(panel, position_s + (key == CRT_KEY_LEFT ? -SEEK_STEP_S : SEEK_STEP_S));
    if (key == CRT_KEY_HOME)
        crt_panel_seek(panel, 0);
    if ((key == ',' || key == '.') && panel->readings.kind != CRT_SOURCE_LIVE)
        turn(panel, crt_panel_transport(panel, "speed"), key == ',' ? -1 : 1);
    if (key == 'l')
        turn(panel, crt_panel_transport(panel, "loop"), 0);
    if (key == 'v')
        turn(panel, crt_panel_transport(panel, "play"), 0);
}

static void press_view_key(crt_panel *panel, int key) {
    panel->fullscreen ^= key == 'f' || key == CRT_KEY_F11;
    panel->face_shown ^= key == CRT_KEY_TAB;
    panel->cursors.shown ^= key == 'c';
    panel->inside ^= key == 'x';
    panel->keys_shown ^= key == '?';
    if (key == 'd') {
        panel->drawer.open = !panel->drawer.open || !panel->face_shown;
        panel->face_shown = true;
    }
    if (key == 'd' || key == CRT_KEY_TAB || key == '?')
        panel->menu.owner = NULL;
    if (key == '[' || key == ']')
        crt_ui_select_next(&panel->ui, key == '[' ? -1 : 1);
    if (key == CRT_KEY_ESCAPE)
        back_out(panel);
}

void crt_press_key(crt_panel *panel, int key) {
    for (size_t i = 0; i < CRT_COUNT(setting_keys); i++) {
        int down = setting_keys[i].down, up = setting_keys[i].up;
        if (key == down || key == up)
            turn_setting(panel, setting_keys[i].setting, down ? (key == up) - (key == down) : 0);
    }
    for (size_t i = 0; i < CRT_COUNT(order_keys); i++)
        if (key == order_keys[i].key)
            panel->order = order_keys[i].order;
    press_transport_key(panel, key);
    press_view_key(panel, key);
}
