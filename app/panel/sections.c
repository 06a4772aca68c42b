#include "app/panel/parts.h"

#include <stdio.h>

static const float BUTTON_HEIGHT = 24;
static const double LEVEL_REACH_DIV = 5;

/* Places within a section are shares of its room, so that a larger one spreads its controls out. */
static float across(crt_rect room, float share) {
    return room.x + share * room.width;
}

static float down(crt_rect room, float share) {
    return room.y + share * room.height;
}

static crt_rect button_at(crt_rect room, float x_share, float y_share, float width) {
    return crt_rect_around(across(room, x_share), down(room, y_share), width, BUTTON_HEIGHT);
}

/* A position reaches a screen's width each way, to bring back a signal that rides on a steady voltage. */
static crt_control geared(crt_control control) {
    control.is_geared = true;
    return control;
}

static crt_short_text per_division(double value, double fine, const char *unit) {
    crt_short_text text;
    snprintf(text.text, sizeof text.text, "%s/div", crt_quantity_format(value * fine, unit, 3).text);
    return text;
}

static void bank(crt_panel *panel, crt_rect area, const char *key, const char *const *legends) {
    crt_control control = crt_panel_setting(panel, key);
    crt_button_bank(&panel->ui, area, control, 0, (int)crt_control_value(&control), legends);
}

static void draw_display(crt_panel *panel, crt_rect area) {
    static const char *const knobs[][2] = {
        {"intensity", "Intens"}, {"focus", "Focus"}, {"astigmatism", "Astig"}, {"illumination", "Illum"}};
    crt_ui *ui = &panel->ui;
    crt_rect room = crt_section(ui, area, "DISPLAY", CRT_GREY_CAP, "");
    for (size_t i = 0; i < CRT_COUNT(knobs); i++)
        crt_knob(ui, across(room, 0.078F + 0.126F * (float)i), crt_rect_mid_y(room) + 8,
                 crt_panel_setting(panel, knobs[i][0]), CRT_GREY_CAP, knobs[i][1]);
    crt_rect preset = {crt_rect_right(room) - 138, down(room, 0.29F) - 12, 128, 24}, phosphor = preset;
    phosphor.y = down(room, 0.71F) - 12;
    crt_legend(ui, preset.x - 27, crt_rect_mid_y(preset), "Preset");
    crt_order_selector(panel, preset, &panel->readings.preset_name, CRT_ORDER_LIST_PRESETS,
                       (crt_hint){"Preset", "Chooses another tube, or saves these settings", "preset", {""}});
    if (panel->settings.colour_beam) { /* It has no phosphor to choose. */
        crt_legend(ui, phosphor.x - 25, crt_rect_mid_y(phosphor), "Beam");
        crt_toggle(ui, phosphor, crt_panel_setting(panel, "colour-beam"), "COLOUR");
        return;
    }
    crt_legend(ui, phosphor.x - 35, crt_rect_mid_y(phosphor), "Phosphor");
    crt_choice_selector(panel, phosphor, crt_panel_setting(panel, "phosphor"));
}

static void draw_time_base(crt_panel *panel, crt_rect area) {
    crt_ui *ui = &panel->ui;
    const crt_settings *settings = &panel->settings;
    crt_short_text speed =
        per_division(settings->time_per_div_s / crt_sweep_magnification(settings), settings->time_fine, "s");
    crt_rect room = crt_section(ui, area, "TIME BASE", CRT_RED_CAP,
                                crt_panel_mode(panel) == CRT_MODE_XY ? "X-Y" : speed.text);
    float x = across(room, 0.36F), y = down(room, 0.53F), side = across(room, 0.85F);
    crt_legend(ui, x, y - 90, "Time/div");
    crt_dial(ui, x, y, 46, crt_panel_setting(panel, "time-div"), CRT_RED_CAP);
    crt_knob(ui, side, down(room, 0.23F), geared(crt_panel_setting(panel, "x-position")), CRT_GREY_CAP,
             "X pos");
    crt_knob(ui, side, down(room, 0.59F), crt_panel_setting(panel, "time-fine"), CRT_RED_CAP, NULL);
    crt_toggle(ui, button_at(room, 0.85F, 0.875F, 52), crt_panel_setting(panel, "magnify"), "×10");
}

crt_control crt_trigger_level_control(crt_panel *panel) {
    const crt_channel_settings *channel = &panel->settings.channel[panel->settings.trigger.source];
    double div_v = channel->volts_per_div * channel->fine;
    double centre_v = (channel->invert ? 1 : -1) * channel->position_div * div_v;
    crt_control level = crt_panel_setting(panel, "trigger-level");
    level.low = centre_v - LEVEL_REACH_DIV * div_v;
    level.high = centre_v + LEVEL_REACH_DIV * div_v;
    return level;
}

static void draw_trigger(crt_panel *panel, crt_rect area) {
    crt_ui *ui = &panel->ui;
    const crt_trigger_settings *trigger = &panel->settings.trigger;
    const crt_scope_status *status = &panel->readings.scope;
    crt_rect room = crt_section(ui, area, "TRIGGER", CRT_GREEN_CAP,
                                crt_quantity_format(round(trigger->level_v * 1e5) / 1e5, "V", 3).text);
    crt_knob(ui, across(room, 0.27F), down(room, 0.23F), crt_trigger_level_control(panel), CRT_GREEN_CAP,
             NULL);
    crt_knob(ui, across(room, 0.73F), down(room, 0.23F), crt_panel_setting(panel, "trigger-holdoff"),
             CRT_GREY_CAP, NULL);

    crt_legend(ui, across(room, 0.27F), down(room, 0.51F) - 21, "Source");
    bank(panel, button_at(room, 0.27F, 0.51F, 74), "trigger-source", CRT_LEGENDS("A", "B"));
    crt_legend(ui, across(room, 0.73F), down(room, 0.51F) - 21, "Slope");
    bank(panel, button_at(room, 0.73F, 0.51F, 74), "trigger-slope", CRT_LEGENDS("+", "−"));
    bank(panel, button_at(room, 0.5F, 0.692F, 0.46F * room.width + 74), "trigger-mode",
         CRT_LEGENDS("AUTO", "NORM", "SINGLE"));

    bool sweeps = crt_panel_mode(panel) != CRT_MODE_XY;
    bool ready = sweeps && trigger->mode == CRT_TRIGGER_SINGLE && status->beam != CRT_BEAM_SINGLE_SPENT;
    float y = down(room, 0.875F);
    crt_lamp(ui, across(room, 0.15F), y + 7, CRT_GREEN_LAMP, sweeps && status->triggered);
    crt_legend(ui, across(room, 0.15F), y - 8, "Trig’d");
    crt_lamp(ui, across(room, 0.39F), y + 7, CRT_RED_LAMP, ready);
    crt_legend(ui, across(room, 0.39F), y - 8, "Ready");
    if (crt_button(ui, (crt_widget){&panel->order, CRT_ORDER_REARM},
                   (crt_key_cap){.area = button_at(room, 0.73F, 0.875F, 74), .legend = "RESET"},
                   (crt_hint){.title = "Reset", .help = "Lets a single sweep run once more"}))
        panel->order = CRT_ORDER_REARM;
}

static void draw_mode(crt_panel *panel, crt_rect area) {
    crt_ui *ui = &panel->ui;
    crt_rect room = crt_section(ui, area, "MODE", CRT_GREY_CAP, "");
    crt_button_bank(ui, button_at(room, 0.312F, 0.49F, 0.58F * room.width), crt_panel_setting(panel, "mode"),
                    CRT_MODE_XY, (int)crt_panel_mode(panel), CRT_LEGENDS("X-Y", "A", "B", "DUAL", "ADD"));
    crt_toggle(ui, button_at(room, 0.69F, 0.49F, 54), crt_panel_setting(panel, "dual"), "CHOP");
    if (crt_button(
            ui, (crt_widget){&panel->order, CRT_ORDER_AUTOSET},
            (crt_key_cap){button_at(room, 0.878F, 0.49F, 0.2F * room.width), "AUTO SET", false, 0xB23A26FF},
            (crt_hint){"Auto set", "Finds a steady view of an unknown signal", "autoset", {""}}))
        panel->order = CRT_ORDER_AUTOSET;
}

static crt_control channel_setting(crt_panel *panel, int channel, const char *name) {
    char key[32];
    snprintf(key, sizeof key, "%c-%s", "ab"[channel], name);
    return crt_panel_setting(panel, key);
}

static void draw_channel(crt_panel *panel, crt_rect area, int channel) {
    crt_ui *ui = &panel->ui;
    const crt_channel_settings *settings = &panel->settings.channel[channel];
    crt_colour cap = CRT_CHANNEL_CAP(channel);
    crt_rect room = crt_section(ui, area, channel == CRT_A ? "CHANNEL A · X" : "CHANNEL B · Y", cap,
                                per_division(settings->volts_per_div, settings->fine, "V").text);
    float x = across(room, 0.36F), y = down(room, 0.41F), side = across(room, 0.84F);
    crt_legend(ui, x, y - 81, "Volts/div");
    crt_dial(ui, x, y, 35, channel_setting(panel, channel, "volts-div"), cap);
    crt_knob(ui, side, down(room, 0.2F), geared(channel_setting(panel, channel, "position")), CRT_GREY_CAP,
             NULL);
    crt_knob(ui, side, down(room, 0.52F), channel_setting(panel, channel, "fine"), cap, NULL);

    crt_control coupling = channel_setting(panel, channel, "coupling");
    crt_button_bank(ui, button_at(room, 0.36F, 0.775F, 132), coupling, 0, (int)settings->coupling,
                    CRT_LEGENDS("DC", "AC", "GND"));
    crt_rect invert = button_at(room, 0.36F, 0.905F, 132);
    invert.width = 66;
    crt_toggle(ui, invert, channel_setting(panel, channel, "invert"), "INVERT");
    crt_lamp(ui, x + 16, crt_rect_mid_y(invert), CRT_RED_LAMP, settings->fine != 1);
    crt_legend(ui, x + 45, crt_rect_mid_y(invert), "Uncal");
    crt_legend(ui, side, down(room, 0.86F) - 28, "Input");
    crt_socket(ui, side, down(room, 0.86F), cap);
}

void crt_draw_sections(crt_panel *panel, const crt_layout *layout) {
    draw_display(panel, layout->display);
    draw_time_base(panel, layout->time_base);
    draw_trigger(panel, layout->trigger);
    draw_mode(panel, layout->mode);
    for (int channel = CRT_A; channel <= CRT_B; channel++)
        draw_channel(panel, layout->channel[channel], channel);
}
