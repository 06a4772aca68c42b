#include "app/panel/parts.h"

#include "base/text.h"
#include "sim/tube.h"

#include <math.h>

static const float DASH = 5, CURSOR_GRIP = 7, EDGE = 14;
static const crt_colour CURSOR = 0xFFC878D0;

/* How the tube's divisions lie on the screen. */
typedef struct scale {
    vec2 centre, per_div; /* Y is negative, since the panel counts downwards. */
    vec2 reach_div;       /* To the edge. */
} scale;

static scale scale_of(const crt_panel *panel, const crt_layout *layout) {
    crt_rect screen = layout->screen;
    crt_settings settings = panel->settings;
    settings.size = (crt_size){(int)panel->screen_px.width, (int)panel->screen_px.height};
    float per_div = (float)(crt_tube_optics(&settings).px_per_mm * CRT_MM_PER_DIV) / layout->scale;
    return (scale){{crt_rect_mid_x(screen), crt_rect_mid_y(screen)},
                   {per_div, -per_div},
                   {(screen.width / 2 - EDGE) / per_div, (screen.height / 2 - EDGE) / per_div}};
}

static float place_of(const scale *tube, int axis, float div) {
    return tube->centre[axis] +
           glm_clamp(div, -tube->reach_div[axis], tube->reach_div[axis]) * tube->per_div[axis];
}

static double volts_per_div(const crt_settings *settings, int channel) {
    return settings->channel[channel].volts_per_div * settings->channel[channel].fine /
           crt_tube_gain(settings);
}

static void draw_cursor(crt_panel *panel, crt_rect screen, const scale *tube, int axis, float *div) {
    crt_ui *ui = &panel->ui;
    float at = place_of(tube, axis, *div), length = (axis == CRT_X ? screen.height : screen.width) - EDGE;
    crt_rect grip = axis == CRT_X ? crt_rect_around(at, tube->centre[CRT_Y], 2 * CURSOR_GRIP, length)
                                  : crt_rect_around(tube->centre[CRT_X], at, length, 2 * CURSOR_GRIP);
    crt_touch touch = crt_ui_touch(ui, (crt_widget){div, 0}, grip,
                                   &(crt_hint){.title = "Cursor", .help = "Drag it to the point to measure"});
    float moved = touch.held ? ui->drag[axis] / tube->per_div[axis] : 0.05F * (float)touch.steps;
    if (moved != 0)
        *div =
            glm_clamp(*div + moved * (float)crt_ui_pace(ui), -tube->reach_div[axis], tube->reach_div[axis]);
    at = place_of(tube, axis, *div);
    crt_finish finish = {.colour = touch.hovered || touch.held ? CRT_IVORY : CURSOR};
    for (int i = 0; i < (int)(length / (2 * DASH)); i++) {
        float along = tube->centre[!axis] - length / 2 + (2 * (float)i + 1) * DASH;
        crt_draw_box(&ui->canvas,
                     axis == CRT_X ? crt_rect_around(at, along, 1, DASH)
                                   : crt_rect_around(along, at, DASH, 1),
                     finish);
    }
}

static void append(crt_text *line, const char *name, double value, const char *unit) {
    crt_append(line->text, "%s%s  %s", line->text[0] ? "      " : "", name,
               isfinite(value) ? crt_quantity_format(value, unit, 3).text : "–");
}

crt_text crt_panel_cursor_text(const crt_panel *panel) {
    const crt_settings *settings = &panel->settings;
    const float(*div)[2] = panel->cursors.div;
    double across = fabsf(div[CRT_X][1] - div[CRT_X][0]), up = fabsf(div[CRT_Y][1] - div[CRT_Y][0]);
    crt_mode mode = crt_panel_mode(panel);
    crt_text line = {""};
    if (mode == CRT_MODE_XY) {
        append(&line, "ΔX", across * volts_per_div(settings, CRT_A), "V");
        append(&line, "ΔY", up * volts_per_div(settings, CRT_B), "V");
        return line;
    }
    bool two_scales =
        mode >= CRT_MODE_DUAL && volts_per_div(settings, CRT_A) != volts_per_div(settings, CRT_B);
    append(&line, two_scales ? "ΔV A" : "ΔV", up * volts_per_div(settings, mode == CRT_MODE_B), "V");
    if (two_scales)
        append(&line, "ΔV B", up * volts_per_div(settings, CRT_B), "V");
    double time_s = across * settings->time_per_div_s * settings->time_fine /
                    crt_sweep_magnification(settings) / crt_tube_gain(settings);
    append(&line, "Δt", time_s, "s");
    append(&line, "1/Δt", 1 / time_s, "Hz");
    return line;
}

/* An arrowhead at the left edge, which stays there when the level is off the screen. */
static void draw_trigger_level(crt_panel *panel, const scale *tube) {
    const crt_settings *settings = &panel->settings;
    int source = settings->trigger.source;
    const crt_channel_settings *channel = &settings->channel[source];
    double div = settings->trigger.level_v / volts_per_div(settings, source) * (channel->invert ? -1 : 1) +
                 channel->position_div * crt_tube_gain(settings);
    float x = place_of(tube, CRT_X, -5.1F), y = place_of(tube, CRT_Y, (float)div);
    crt_colour colour = panel->readings.scope.triggered ? CRT_CHANNEL_CAP(source) : CRT_RED_LAMP;
    crt_draw_line(&panel->ui.canvas, (vec2){x - 4, y - 4}, (vec2){x + 2, y}, 2, colour);
    crt_draw_line(&panel->ui.canvas, (vec2){x - 4, y + 4}, (vec2){x + 2, y}, 2, colour);
}

/* Text on a dark slip that stands on `y`, or hangs from it. Returns the height that it took. */
static float draw_slip(crt_canvas *canvas, crt_rect screen, float y, bool hangs, crt_colour colour,
                       const char *text) {
    if (!text[0])
        return 0;
    crt_type type = {.size = 14, .max_width = screen.width - 70};
    float width, x = crt_rect_mid_x(screen), line = crt_line_height(type);
    float height = (float)crt_draw_paragraph(canvas, x, y, type, text, &width) * line + 10;
    float top = hangs ? y : y - height;
    crt_draw_box(canvas, (crt_rect){x - width / 2 - 12, top, width + 24, height},
                 (crt_finish){.colour = CRT_SLIP, .radius = 6});
    type.colour = colour;
    crt_draw_paragraph(canvas, x, top + 5 + line / 2, type, text, &width);
    return height + 6;
}

void crt_draw_screen_marks(crt_panel *panel, const crt_layout *layout) {
    crt_canvas *canvas = &panel->ui.canvas;
    crt_rect screen = layout->screen;
    scale tube = scale_of(panel, layout);
    const crt_readings *readings = &panel->readings;
    if (!panel->inside && crt_panel_mode(panel) != CRT_MODE_XY &&
        (panel->face_shown || !readings->scope.triggered))
        draw_trigger_level(panel, &tube);
    if (panel->cursors.shown && !panel->inside) {
        for (int i = 0; i < 4; i++)
            draw_cursor(panel, screen, &tube, i / 2, &panel->cursors.div[i / 2][i % 2]);
        draw_slip(canvas, screen, screen.y + EDGE, true, CRT_AMBER, crt_panel_cursor_text(panel).text);
    }
    if (readings->recording && !panel->face_shown)
        crt_lamp(&panel->ui, crt_rect_right(screen) - 20, screen.y + 20, CRT_RED_LAMP, true);
    float y = crt_rect_bottom(screen) - EDGE;
    y -= draw_slip(canvas, screen, y, false, CRT_AMBER, readings->diagnosis.text);
    if (panel->ui.now_s < panel->message_until_s)
        draw_slip(canvas, screen, y, false, CRT_IVORY, panel->message.text);
}
