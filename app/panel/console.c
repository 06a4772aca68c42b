#include "app/panel/parts.h"

#include <math.h>

static const float SCREEN_RADIUS = 20, BEZEL_SLOPE = 10, HEADER_BUTTON = 62;

/* Four boxes that fill `outer` and leave `hole` clear. */
static void draw_round_hole(crt_canvas *canvas, crt_rect outer, crt_rect hole, crt_finish finish) {
    float right = crt_rect_right(hole), bottom = crt_rect_bottom(hole);
    crt_draw_box(canvas, (crt_rect){outer.x, outer.y, outer.width, hole.y - outer.y}, finish);
    crt_draw_box(canvas, (crt_rect){outer.x, bottom, outer.width, crt_rect_bottom(outer) - bottom}, finish);
    crt_draw_box(canvas, (crt_rect){outer.x, outer.y, hole.x - outer.x, outer.height}, finish);
    crt_draw_box(canvas, (crt_rect){right, outer.y, crt_rect_right(outer) - right, outer.height}, finish);
}

static void draw_case(crt_canvas *canvas, const crt_layout *layout) {
    crt_rect face = layout->face;
    draw_round_hole(canvas, layout->window, crt_rect_grown(face, -2), (crt_finish){.colour = 0x141210FF});
    draw_round_hole(canvas, face, layout->screen, (crt_finish){.colour = CRT_FACE, .grain = 0.02F});
    crt_draw_box(canvas, crt_rect_grown(face, 2),
                 (crt_finish){0x00000070, .radius = 10, .blur = 5, .stroke = 4});
    crt_draw_box(canvas, crt_rect_grown(face, 7),
                 (crt_finish){0x3B3530FF, CRT_CASE, .radius = 14, .stroke = 7, .bevel = 3, .relief = 0.16F});
}

static void draw_bezel(crt_canvas *canvas, crt_rect screen) {
    crt_rect outer = crt_rect_grown(screen, CRT_BEZEL), slope = crt_rect_grown(screen, BEZEL_SLOPE);
    crt_draw_box(canvas, crt_rect_moved(outer, 1, 3),
                 (crt_finish){0x00000088, .radius = 14, .blur = 8, .stroke = 10});
    crt_draw_box(canvas, crt_rect_grown(screen, 6),
                 (crt_finish){0x000000A0, .radius = SCREEN_RADIUS + 6, .blur = 10, .stroke = 9});
    crt_draw_box(canvas, outer,
                 (crt_finish){0x47423DFF, 0x312D2AFF, .radius = 13, .stroke = CRT_BEZEL, .bevel = 2.5F,
                              .relief = 0.22F, .grain = 0.016F});
    crt_draw_box(canvas, slope,
                 (crt_finish){0x262320FF, .radius = SCREEN_RADIUS + BEZEL_SLOPE, .stroke = BEZEL_SLOPE,
                              .bevel = 3 * BEZEL_SLOPE, .relief = -0.2F});
    crt_draw_box(canvas, crt_rect_grown(screen, 1.5F),
                 (crt_finish){0x050504FF, .radius = SCREEN_RADIUS + 1.5F, .stroke = 3});
}

static void header_button(crt_panel *panel, crt_rect header, int place, const char *legend, bool *flag,
                          crt_hint hint) {
    crt_rect area = {crt_rect_right(header) - (float)place * (HEADER_BUTTON + 5) + 5,
                     crt_rect_mid_y(header) - 13, HEADER_BUTTON, 24};
    *flag ^= crt_button(&panel->ui, (crt_widget){flag, 0}, (crt_key_cap){area, legend, *flag, 0}, hint);
}

static void draw_header(crt_panel *panel, crt_rect header) {
    crt_canvas *canvas = &panel->ui.canvas;
    float x = header.x + 2, y = crt_rect_mid_y(header) - 1;
    crt_type name = {25, CRT_RED_INK, CRT_LEFT, CRT_TYPE_LEGEND, .tracking = 0.02F};
    x += crt_draw_text(canvas, x, y, name, "CRT") + 1;
    name.colour = CRT_INK;
    x += crt_draw_text(canvas, x, y, name, "SCOPE") + 12;
    crt_type model = {10.5F, CRT_BAND, CRT_LEFT, CRT_TYPE_LEGEND, .tracking = 0.14F};
    crt_draw_text(canvas, x, y - 5.5F, model, "DUAL-TRACE");
    crt_draw_text(canvas, x, y + 5.5F, model, "OSCILLOSCOPE");
    header_button(panel, header, 4, "INSIDE", &panel->inside,
                  (crt_hint){"Inside", "A cutaway of the tube, with its waveforms", "inside", {""}});
    header_button(panel, header, 3, "CURSORS", &panel->cursors.shown,
                  (crt_hint){.title = "Cursors",
                             .help = "Lines to drag across the screen, which measure voltage and time"});
    header_button(
        panel, header, 2, "PHYSICS", &panel->drawer.open,
        (crt_hint){.title = "Physics", .help = "Every setting of the amplifiers, tube, phosphor and glass"});
    header_button(panel, header, 1, "KEYS", &panel->keys_shown,
                  (crt_hint){.title = "Keys", .help = "What the keyboard and mouse do"});
}

static void draw_figure(crt_canvas *canvas, float x, float y, bool known, double value, const char *unit,
                        int digits) {
    crt_draw_text(canvas, x, y,
                  (crt_type){.size = 14.5F, .colour = known ? CRT_AMBER : CRT_DIM_AMBER, .align = CRT_RIGHT},
                  known ? crt_quantity_format(value, unit, digits).text : "–");
}

static void draw_readouts(crt_panel *panel, crt_rect area) {
    static const char *const captions[] = {"FREQUENCY", "PEAK-PEAK", "RMS", "PHASE B−A", "SAMPLE RATE"};
    crt_canvas *canvas = &panel->ui.canvas;
    const crt_measures *measures = panel->readouts_hidden ? &(crt_measures){0} : &panel->readings.measures;
    crt_pane(&panel->ui, crt_rect_grown(area, -1.5F));
    float right[CRT_COUNT(captions)], row[2] = {area.y + 0.49F * area.height, area.y + 0.78F * area.height};
    size_t columns = CRT_COUNT(captions);
    for (size_t i = 0; i < columns; i++) {
        right[i] = area.x + 22 + (area.width - 36) * (float)(i + 1) / (float)columns;
        crt_draw_text(canvas, right[i], area.y + 0.21F * area.height,
                      (crt_type){10.5F, CRT_DIM_AMBER, CRT_RIGHT, CRT_TYPE_LEGEND, .tracking = 0.1F},
                      captions[i]);
    }
    for (int index = CRT_A; index <= CRT_B; index++) {
        const crt_channel_measure *channel = &measures->channel[index];
        crt_draw_box(canvas, crt_rect_around(area.x + 19, row[index], 15, 14),
                     (crt_finish){.colour = CRT_CHANNEL_CAP(index), .radius = 2});
        crt_draw_text(canvas, area.x + 19, row[index],
                      (crt_type){.size = 12, .colour = 0x14110EFF, .face = CRT_TYPE_LEGEND},
                      index == CRT_A ? "A" : "B");
        draw_figure(canvas, right[0], row[index], channel->valid && channel->frequency_hz > 0,
                    channel->frequency_hz, "Hz", 5);
        draw_figure(canvas, right[1], row[index], channel->valid, channel->max_v - channel->min_v, "V", 3);
        draw_figure(canvas, right[2], row[index], channel->valid, channel->rms_v, "V", 3);
    }
    draw_figure(canvas, right[3], row[0], measures->channel[CRT_B].valid && !isnan(measures->phase_deg),
                round(10 * measures->phase_deg) / 10, "deg", 4);
    draw_figure(canvas, right[4], row[0], panel->readings.rate_hz > 0, panel->readings.rate_hz, "Hz", 6);
}

void crt_draw_console(crt_panel *panel, const crt_layout *layout) {
    draw_case(&panel->ui.canvas, layout);
    if (panel->inside) {
        crt_draw_box(&panel->ui.canvas, crt_rect_grown(layout->screen, CRT_THIN_BEZEL),
                     (crt_finish){0x47423DFF, 0x312D2AFF, .radius = 8, .stroke = CRT_THIN_BEZEL + 2,
                                  .bevel = 2, .relief = 0.22F});
    } else {
        draw_bezel(&panel->ui.canvas, layout->screen);
        draw_readouts(panel, layout->readouts);
    }
    draw_header(panel, layout->header);
    crt_draw_transport(panel, layout->transport);
}
