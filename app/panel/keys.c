#include "app/panel/parts.h"

static const double SEEK_STEP_S = 5;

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
/* clang-format on */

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

bool crt_key_repeats(int key) {
    for (size_t i = 0; i < CRT_COUNT(setting_keys); i++)
        if (key == setting_keys[i].down || key == setting_keys[i].up)
            return setting_keys[i].down != 0;
    return key == ',' || key == '.' || key == '[' || key == ']' || key == CRT_KEY_LEFT ||
           key == CRT_KEY_RIGHT || key == CRT_KEY_UP || key == CRT_KEY_DOWN;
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
