#include "app/panel/parts.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const double MESSAGE_S = 0.8, MESSAGE_S_PER_LETTER = 0.06;

/* clang-format off */
static const crt_param transport_table[] = {
    {.key = "loop", .label = "Loop", .offset = offsetof(crt_transport, loop), .kind = CRT_SWITCH, .initial = "off",
     .help = "Starts the file again when it ends"},
    {.key = "play", .label = "Sound", .offset = offsetof(crt_transport, audible), .kind = CRT_SWITCH, .initial = "on",
     .help = "Plays the input through the speakers"},
    {.key = "volume", .label = "Volume", .offset = offsetof(crt_transport, volume), .initial = "1", .max = 1,
     .help = "Loudness in the speakers; the picture is unchanged"},
    {.key = "speed", .label = "Speed", .offset = offsetof(crt_transport, speed), .initial = "1", .min = 1e-4, .max = 1,
     .taper = CRT_STEPS_125, .help = "Slow motion, down to 1/10,000, to watch the spot as it draws"},
    {0}};
/* clang-format on */

bool crt_panel_init(crt_panel *panel, const crt_settings *settings, crt_error *err) {
    panel->settings = panel->defaults = *settings;
    crt_params_reset(transport_table, &panel->transport);
    panel->face_shown = true;
    panel->helm = (crt_helm){.letters = "wasd"};
    panel->readings.scope.mode = CRT_MODE_XY;
    panel->cursors = (crt_cursors){.div = {{-2, 2}, {-2, 2}}};
    panel->drawer.tables[0] = (crt_drawer_table){crt_settings_table, &panel->settings, &panel->defaults};
    panel->ui.selected = (crt_widget){crt_panel_setting(panel, "intensity").param, 0};
    panel->ui.canvas.font = crt_font_create(err);
    return panel->ui.canvas.font != NULL;
}

void crt_panel_release(crt_panel *panel) {
    free(panel->ui.canvas.font);
    free(panel->ui.canvas.shapes.items);
    free(panel->ui.targets.items);
    free(panel->menu.items.items);
}

crt_control crt_panel_setting(crt_panel *panel, const char *key) {
    return crt_control_for(crt_params_find(crt_settings_table, key), &panel->settings, &panel->defaults);
}

crt_control crt_panel_transport(crt_panel *panel, const char *key) {
    return crt_control_for(crt_params_find(transport_table, key), &panel->transport, NULL);
}

crt_mode crt_panel_mode(const crt_panel *panel) {
    return panel->settings.mode == CRT_MODE_AUTO ? panel->readings.scope.mode : panel->settings.mode;
}

void crt_panel_seek(crt_panel *panel, double position_s) {
    panel->order = CRT_ORDER_SEEK;
    panel->seek_s = fmax(position_s, 0);
}

void crt_panel_play_or_pause(crt_panel *panel) {
    bool replays =
        panel->readings.player.state == CRT_PLAYER_ENDED && panel->readings.kind != CRT_SOURCE_PIPE;
    panel->transport.paused = !panel->transport.paused && !replays;
    if (replays)
        crt_panel_seek(panel, 0);
}

void crt_panel_say(crt_panel *panel, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(panel->message.text, sizeof panel->message.text, format, arguments);
    va_end(arguments);
    panel->message_until_s =
        panel->ui.now_s + MESSAGE_S + MESSAGE_S_PER_LETTER * (double)strlen(panel->message.text);
}

static void run_pass(crt_panel *panel, crt_size size, crt_event event) {
    crt_ui *ui = &panel->ui;
    crt_strip strip = panel->card.draw ? crt_strip_for(size, panel->density) : (crt_strip){.above = size};
    crt_layout layout = crt_layout_for(strip.above, panel->density, panel->face_shown);
    if (panel->inside && panel->face_shown)
        crt_layout_open_up(&layout);
    crt_rect screen = layout.screen;
    panel->screen_px = (crt_rect){roundf(screen.x * layout.scale), roundf(screen.y * layout.scale),
                                  roundf(screen.width * layout.scale), roundf(screen.height * layout.scale)};
    if (layout.scale != ui->canvas.scale)
        panel->menu.owner = NULL; /* Its selector has moved. */
    crt_ui_begin(ui, size, layout.scale, event);
    ui->covered = panel->menu.owner || panel->keys_shown;
    if (panel->inside && panel->inside_view.draw)
        panel->inside_view.draw(panel->inside_view.context, ui, layout.screen);
    crt_draw_helm_legend(panel, layout.screen);
    crt_draw_screen_marks(panel, &layout);
    crt_helm_follow_mouse(panel, layout.screen);
    if (panel->face_shown) {
        crt_draw_console(panel, &layout);
        if (panel->drawer.open)
            crt_draw_drawer(panel, layout.controls);
        else
            crt_draw_sections(panel, &layout);
    }
    if (panel->card.draw) {
        crt_ui_rescale(ui, strip.scale);
        panel->card.draw(panel->card.context, ui, strip.area);
        crt_ui_rescale(ui, layout.scale);
    }
    ui->covered = false;
    if (panel->keys_shown)
        crt_draw_keys(panel, layout.window);
    else if (panel->menu.owner)
        crt_draw_menu(panel, layout.window);
    else
        crt_draw_hint(ui, layout.window);
    if (ui->turned.title)
        crt_panel_say(panel, "%s  %s", ui->turned.title, ui->turned.value.text);
    crt_ui_end(ui);
}

void crt_panel_draw(crt_panel *panel, crt_size size, float density, double now_s) {
    panel->ui.now_s = now_s;
    panel->density = density;
    run_pass(panel, size, (crt_event){0});
}

void crt_panel_handle(crt_panel *panel, crt_event event, double now_s) {
    panel->ui.now_s = now_s;
    panel->ui.fine = event.fine;
    if (event.repeated && !crt_key_repeats(event.key))
        return;
    if ((event.kind == CRT_EVENT_KEY || event.kind == CRT_EVENT_KEY_UP) && crt_helm_takes_key(panel, event))
        return;
    if (event.kind == CRT_EVENT_KEY && event.key)
        crt_press_key(panel, event.key);
    if (event.kind == CRT_EVENT_MOVE) /* Moves come in floods, and the next pass sees their sum. */
        glm_vec2_copy(event.at_px, panel->ui.pointer_px);
    else if (panel->ui.canvas.scale > 0)
        run_pass(panel, panel->ui.canvas.size, event);
}
