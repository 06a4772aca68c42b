/* The phosphor's decay, against a logarithmic time that is the same for all, so that they can be compared. */
#include "app/inside/decay.h"
#include "app/inside/parts.h"

enum { FIRST_DECADE = -6, LAST_DECADE = 1, CURVE_POINTS = 96 };
static const double TOP_LEVEL = 1.1, MARKED_LEVEL = 0.1;
static const crt_colour EYE_COLOUR = 0x7A7367FF;

crt_colour crt_layer_colour(const crt_phosphor_layer *layer) {
    float rgb[3];
    crt_phosphor_colour(layer, rgb);
    crt_colour colour = 0;
    for (int i = 0; i < 3; i++) /* A little white keeps deep blue legible. */
        colour = (colour | (crt_colour)(255 * powf(glm_lerp(rgb[i], 1, 0.12F), 1 / 2.2F))) << 8;
    return colour | 0xFF;
}

static double share_at(double time_s) {
    return (log10(time_s) - FIRST_DECADE) / (LAST_DECADE - FIRST_DECADE);
}

static void draw_decay(crt_canvas *canvas, crt_rect area, const crt_phosphor_layer *layer,
                       double persistence_s, float width, crt_colour colour) {
    float shares[CURVE_POINTS];
    for (int i = 0; i < CURVE_POINTS; i++) {
        double time_s = pow(10, FIRST_DECADE + (LAST_DECADE - FIRST_DECADE) * i / (CURVE_POINTS - 1.0));
        shares[i] = (float)(crt_decay_level(layer, persistence_s, time_s) / TOP_LEVEL);
    }
    crt_plot_curve(canvas, area, shares, CURVE_POINTS, width, colour);
}

/* The words go in the corner that the curve leaves free. */
static void mark_tenth(crt_canvas *canvas, crt_rect paper, const crt_phosphor_layer *layer, int line) {
    double time_s = crt_decay_time_s(layer, 0, MARKED_LEVEL);
    crt_colour colour = crt_layer_colour(layer);
    if (time_s > 0)
        crt_draw_disc(canvas, crt_paper_x(paper, share_at(time_s)),
                      crt_paper_y(paper, MARKED_LEVEL / TOP_LEVEL), 2.8F, (crt_finish){.colour = colour});
    crt_short_text text = time_s > 0 ? crt_phrase("10%% at %s", crt_quantity_format(time_s, "s", 2).text)
                                     : crt_phrase("no afterglow");
    bool is_quick = time_s < 1e-3 && line == 0;
    crt_type type = crt_note_type(colour, is_quick ? CRT_RIGHT : CRT_LEFT);
    float width = crt_text_width(canvas, type, text.text);
    float x = is_quick ? crt_rect_right(paper) - 6 : paper.x + 6;
    float y = is_quick ? paper.y + 11 : crt_rect_bottom(paper) - 11;
    crt_draw_box(canvas, (crt_rect){x - (is_quick ? width : 0) - 3, y - 7, width + 6, 14},
                 (crt_finish){.colour = CRT_WITH_ALPHA(CRT_INSIDE_BACKDROP, 0xD0), .radius = 3});
    crt_draw_text(canvas, x, y, type, text.text);
}

void crt_draw_decay_plot(const crt_inside *inside, crt_canvas *canvas) {
    const crt_phosphor *phosphor = crt_phosphor_in_use(inside->settings);
    double persistence_s = inside->settings->persistence_s;
    crt_rect area = inside->layout.decay;
    crt_plot_frame(canvas, area, "PHOSPHOR DECAY", CRT_IVORY);
    for (int decade = FIRST_DECADE; decade < LAST_DECADE; decade++)
        crt_plot_rule(canvas, area, CRT_X, share_at(pow(10, decade)),
                      decade % 3 ? "" : crt_quantity_format(pow(10, decade), "s", 1).text);
    crt_plot_rule(canvas, area, CRT_Y, 0, "0");
    crt_plot_rule(canvas, area, CRT_Y, 1 / TOP_LEVEL, "1");
    if (persistence_s > 0) {
        crt_plot_key(canvas, area, crt_rect_right(area), "as seen", EYE_COLOUR);
        draw_decay(canvas, area, &phosphor->layers[phosphor->layer_count - 1], persistence_s, 1.2F,
                   EYE_COLOUR);
    }
    for (int i = 0; i < phosphor->layer_count; i++)
        draw_decay(canvas, area, &phosphor->layers[i], 0, 1.6F, crt_layer_colour(&phosphor->layers[i]));
    for (int i = 0; i < phosphor->layer_count; i++)
        mark_tenth(canvas, crt_plot_paper(area), &phosphor->layers[i], i);
}
