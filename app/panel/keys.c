#include "app/panel/keys.h"

static const double SEEK_STEP_S = 5;

typedef struct setting_key {
    int down, up; /* A key with no `down` goes round the choices. */
    const char *setting;
} setting_key;

static const setting_key setting_keys[] = {
    {'i', 'I', "intensity"}, {'o', 'O', "focus"}, {'+', '-', "volts-div"}, {'=', '_', "volts-div"},
    {'t', 'T', "time-div"},  {0, 'm', "mode"},    {0, 'p', "phosphor"},    {0, 'g', "graticule"},
};

static void turn(crt_panel *panel, const setting_key *binding, int key) {
    const crt_param *param = crt_params_find(crt_settings_table, binding->setting);
    for (; param; param = crt_params_find(param + 1, binding->setting)) {
        crt_control control = crt_control_for(param, &panel->settings, NULL);
        if (binding->down)
            crt_control_step(&control, key == binding->up ? 1 : -1);
        else
            crt_control_cycle(&control);
        crt_panel_say(panel, "%s  %s", param->label, crt_control_text(&control).text);
    }
}

static void seek(crt_panel *panel, double position_s) {
    panel->order = CRT_ORDER_SEEK;
    panel->seek_s = position_s;
}

void crt_keys_press(crt_panel *panel, int key) {
    for (size_t i = 0; i < CRT_COUNT(setting_keys); i++)
        if (key == setting_keys[i].down || key == setting_keys[i].up)
            turn(panel, &setting_keys[i], key);
    if (key == ' ' && panel->readings.player.state == CRT_PLAYER_ENDED && !panel->transport.paused)
        seek(panel, 0);
    else if (key == ' ')
        panel->transport.paused = !panel->transport.paused;
    else if (key == CRT_KEY_LEFT || key == CRT_KEY_RIGHT)
        seek(panel, panel->readings.player.position_s + (key == CRT_KEY_LEFT ? -SEEK_STEP_S : SEEK_STEP_S));
    else if (key == 'f' || key == CRT_KEY_F11 || key == CRT_KEY_ESCAPE)
        panel->fullscreen = key != CRT_KEY_ESCAPE && !panel->fullscreen;
    else if (key == 's')
        panel->order = CRT_ORDER_SCREENSHOT;
    else if (key == 'q')
        panel->order = CRT_ORDER_QUIT;
}
