#include "app/panel/parts.h"

#include "base/numeric.h"

#include <stdio.h>

static const float ROW_HEIGHT = 26, BUTTON_WIDTH = 50, KNOB_PITCH = 54, TWO_ROWS_FROM = 88;
static const double SCROLL_SEEK_S = 1;

static crt_short_text clock_text(double time_s) {
    crt_short_text text;
    long long seconds = (long long)time_s;
    if (seconds < 3600)
        snprintf(text.text, sizeof text.text, "%lld:%02lld", seconds / 60, seconds % 60);
    else
        snprintf(text.text, sizeof text.text, "%lld:%02lld:%02lld", seconds / 3600, seconds / 60 % 60,
                 seconds % 60);
    return text;
}

static void draw_seek_bar(crt_panel *panel, crt_rect area) {
    crt_ui *ui = &panel->ui;
    const crt_player_status *player = &panel->readings.player;
    crt_rect track = {area.x + 6, crt_rect_mid_y(area) - 2.5F, area.width - 12, 5};
    crt_touch touch =
        crt_ui_touch(ui, (crt_widget){&panel->seek_s, 0}, area,
                     &(crt_hint){"Position", "Drag to another place in the file", "start", {""}});
    double share = CRT_CLAMP(player->position_s / player->length_s, 0, 1);
    if (touch.held)
        share = glm_clamp_zo((ui->pointer[0] - track.x) / track.width);
    if (touch.clicked || (touch.held && ui->drag[0] != 0))
        crt_panel_seek(panel, share * player->length_s);
    if (touch.steps)
        crt_panel_seek(panel, player->position_s + touch.steps * SCROLL_SEEK_S);

    crt_pane(ui, track);
    track.width *= (float)share;
    crt_draw_box(&ui->canvas, crt_rect_grown(track, -1), (crt_finish){.colour = CRT_AMBER, .radius = 2});
    /* On whole pixels, it is redrawn only when it has visibly moved. */
    float x = roundf(crt_rect_right(track) * ui->canvas.scale) / ui->canvas.scale;
    crt_rect thumb = crt_rect_around(x, crt_rect_mid_y(area), 12, 20);
    crt_draw_box(&ui->canvas, crt_rect_moved(thumb, 1, 2.5F),
                 (crt_finish){0x00000080, .radius = 3, .blur = 5});
    crt_draw_box(&ui->canvas, thumb,
                 (crt_finish){0x55514CFF, 0x2C2927FF, .radius = 2.5F, .bevel = 2, .relief = 0.3F});
    crt_draw_box(&ui->canvas, crt_rect_around(x, crt_rect_mid_y(area), 2, 14),
                 (crt_finish){.colour = CRT_IVORY});
    crt_short_text times;
    if (player->length_s < 10) /* Slow motion shows in the decimals. */
        snprintf(times.text, sizeof times.text, "%.*f / %.1f", panel->transport.speed < 1 ? 4 : 1,
                 player->position_s, player->length_s);
    else
        snprintf(times.text, sizeof times.text, "%s / %s", clock_text(player->position_s).text,
                 clock_text(player->length_s).text);
    crt_legend(ui, crt_rect_mid_x(area), area.y - 8, times.text);
}

static void draw_recorder(crt_panel *panel, crt_rect area) {
    const crt_readings *readings = &panel->readings;
    float y = crt_rect_mid_y(area);
    if (crt_button(
            &panel->ui, (crt_widget){&panel->order, CRT_ORDER_RECORD},
            (crt_key_cap){{area.x, area.y, BUTTON_WIDTH, area.height}, "REC", readings->recording, 0},
            (crt_hint){"Record", "Writes the input to a new WAV file, also while paused", "record", {""}}))
        panel->order = CRT_ORDER_RECORD;
    crt_lamp(&panel->ui, area.x + BUTTON_WIDTH + 14, y, CRT_RED_LAMP, readings->recording);
    if (readings->recording)
        crt_legend(&panel->ui, area.x + BUTTON_WIDTH + 46, y, clock_text(readings->recorded_s).text);
}

static void draw_speed_and_volume(crt_panel *panel, float right, float y) {
    crt_knob(&panel->ui, right - 1.5F * KNOB_PITCH, y, crt_panel_transport(panel, "speed"), CRT_GREY_CAP,
             NULL);
    crt_knob(&panel->ui, right - 0.5F * KNOB_PITCH, y, crt_panel_transport(panel, "volume"), CRT_GREY_CAP,
             NULL);
}

void crt_draw_transport(crt_panel *panel, crt_rect area) {
    crt_ui *ui = &panel->ui;
    const crt_readings *readings = &panel->readings;
    bool two_rows = area.height >= TWO_ROWS_FROM, live = readings->kind == CRT_SOURCE_LIVE;
    float y = area.y + 39, right = crt_rect_right(area) - 2 * KNOB_PITCH - 6;
    crt_rect input = {area.x + 2, y - 12,
                      two_rows ? right - area.x - 2 * BUTTON_WIDTH - 62 : 0.26F * area.width, 24};
    crt_legend(ui, input.x + 16, y - 21, "Input");
    crt_order_selector(panel, input, &readings->source_name, CRT_ORDER_LIST_SOURCES,
                       (crt_hint){.title = "Input",
                                  .help = "Chooses a device or a scene. Drop a file on the window to play "
                                          "it: sound, CSV, SVG, OBJ, JSON, VOX, WAD or ILDA"});

    crt_rect button = {crt_rect_right(input) + 10, y - ROW_HEIGHT / 2, BUTTON_WIDTH, ROW_HEIGHT};
    bool ended = readings->player.state == CRT_PLAYER_ENDED && readings->kind != CRT_SOURCE_PIPE;
    if (crt_button(
            ui, (crt_widget){&panel->transport.paused, 0},
            (crt_key_cap){button, ended ? "PLAY" : "PAUSE", panel->transport.paused, 0},
            (crt_hint){.title = "Pause", .help = "Holds the picture, which still answers to the knobs"}))
        crt_panel_play_or_pause(panel);
    button.x += BUTTON_WIDTH + 2;
    if (live || readings->kind == CRT_SOURCE_PIPE)
        draw_recorder(panel, button);
    else if (readings->kind == CRT_SOURCE_FILE)
        crt_toggle(ui, button, crt_panel_transport(panel, "loop"), "LOOP");
    else if (!readings->stored)
        crt_toggle(ui, button, crt_panel_transport(panel, "play"), "SOUND");

    crt_rect bar = {crt_rect_right(button) + 8, button.y, right - crt_rect_right(button) - 8, ROW_HEIGHT};
    if (two_rows)
        bar = (crt_rect){area.x, crt_rect_bottom(area) - 24, area.width, 24};
    if (readings->kind == CRT_SOURCE_FILE && readings->player.length_s > 0)
        draw_seek_bar(panel, bar);
    if (!live)
        draw_speed_and_volume(panel, crt_rect_right(area), y);
}
