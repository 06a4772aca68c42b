#include "app/inside/parts.h"

static const double LOWEST_LEVEL = -0.1, LEAST_TOP_LEVEL = 1.45, MOST_TOP_LEVEL = 2.4, RUNAWAY_LEVEL = 8;
static const crt_colour INTEGRATOR_COLOURS[] = {CRT_IVORY, 0x7ED492FF, 0xFF7A5CFF};
static const char *const INTEGRATOR_NAMES[] = {"exact", "semi-implicit", "explicit"};
static const float LEAST_STACKED_HEIGHT = 130;

static double share_of(double level, double top_level) {
    return (level - LOWEST_LEVEL) / (top_level - LOWEST_LEVEL);
}

static float point_x(crt_rect paper, double point) {
    return crt_paper_x(paper, point / (CRT_STEP_PLOT_POINTS - 1));
}

/* The step that was asked for, the band that counts as settled, and the answer. */
static void draw_curve(crt_canvas *canvas, crt_rect area, const crt_step_curve *curve, double top_level,
                       crt_colour colour) {
    crt_rect paper = crt_plot_paper(area);
    float edge_x = point_x(paper, CRT_STEP_LEAD_POINTS), shares[CRT_STEP_PLOT_POINTS];
    float band_top = crt_paper_y(paper, share_of(1 + CRT_SETTLED_SHARE, top_level));
    float band_bottom = crt_paper_y(paper, share_of(1 - CRT_SETTLED_SHARE, top_level));
    crt_finish faint = {.colour = CRT_AXIS_LINE};
    crt_draw_box(canvas, (crt_rect){edge_x, band_top, crt_rect_right(paper) - edge_x, band_bottom - band_top},
                 faint);
    crt_draw_box(canvas,
                 (crt_rect){edge_x, band_bottom, 1, crt_paper_y(paper, share_of(0, top_level)) - band_bottom},
                 faint);
    bool gone = false; /* A curve that has run away would fill the paper, so it stays off it. */
    for (int i = 0; i < CRT_STEP_PLOT_POINTS; i++) {
        shares[i] = gone ? shares[i - 1] : (float)share_of(curve->level[i], top_level);
        gone |= fabsf(curve->level[i]) > RUNAWAY_LEVEL;
    }
    crt_plot_curve(canvas, area, shares, CRT_STEP_PLOT_POINTS, 1.5F, colour);
}

static void mark_overshoot(crt_canvas *canvas, crt_rect paper, const crt_step_curve *curve,
                           double top_level) {
    if (curve->overshoot < 0.0005) {
        crt_draw_text(canvas, crt_rect_right(paper) - 6, paper.y + 10, crt_note_type(CRT_AMBER, CRT_RIGHT),
                      "no overshoot");
        return;
    }
    float x = point_x(paper, curve->peak), y = crt_paper_y(paper, share_of(1 + curve->overshoot, top_level));
    crt_short_text text = crt_phrase("overshoot %.1f%%", 100 * curve->overshoot);
    crt_type type = crt_note_type(CRT_AMBER, CRT_LEFT);
    float left = fminf(x - 4, crt_rect_right(paper) - crt_text_width(canvas, type, text.text) - 5);
    crt_draw_line(canvas, (vec2){x, y}, (vec2){x, crt_paper_y(paper, share_of(1, top_level))}, 1, CRT_AMBER);
    crt_draw_disc(canvas, x, y, 2.6F, (crt_finish){.colour = CRT_AMBER});
    crt_draw_text(canvas, left, fmaxf(y - 11, paper.y + 8), type, text.text);
}

static void mark_settling(crt_canvas *canvas, crt_rect paper, const crt_step_response *step,
                          double top_level) {
    double settling_s = step->curves[0].settling_s;
    crt_short_text text =
        crt_phrase("within %g%% %s%s", 100 * CRT_SETTLED_SHARE, settling_s > 0 ? "in " : "",
                   settling_s > 0 ? crt_quantity_format(settling_s, "s", 2).text : "at once");
    if (isinf(settling_s))
        return;
    float x = point_x(paper, CRT_STEP_LEAD_POINTS + settling_s / step->point_s);
    float y = crt_paper_y(paper, share_of(1, top_level)),
          text_y = crt_paper_y(paper, share_of(0, top_level)) - 9;
    crt_type type = crt_note_type(CRT_AMBER, CRT_LEFT);
    float width = crt_text_width(canvas, type, text.text);
    crt_draw_line(canvas, (vec2){x, y}, (vec2){x, text_y - 8}, 1, CRT_AMBER);
    crt_draw_disc(canvas, x, y, 2.6F, (crt_finish){.colour = CRT_AMBER});
    crt_draw_text(
        canvas, fminf(fmaxf(x - width / 2, paper.x + 0.12F * paper.width), crt_rect_right(paper) - width - 5),
        text_y, type, text.text);
}

static void draw_levels(crt_canvas *canvas, crt_rect area, double top_level, bool numbered) {
    for (int level = 0; level < top_level; level++)
        crt_plot_rule(canvas, area, CRT_Y, share_of(level, top_level),
                      numbered ? crt_phrase("%d", level).text : "");
}

/* One narrow plot for each integrator, to the same scales. The one in use has the bright name. */
static void draw_integrators(const crt_inside *inside, crt_canvas *canvas) {
    const crt_step_response *step = &inside->step;
    crt_rect whole = inside->layout.step, all_paper = crt_plot_paper(whole);
    float margin = whole.width - all_paper.width, pitch = (all_paper.width + 4) / (float)step->curve_count;
    for (int i = 0; i < step->curve_count; i++) {
        const crt_step_curve *curve = &step->curves[i];
        crt_rect area = {whole.x + (float)i * pitch, whole.y, pitch - 4 + margin, whole.height};
        crt_rect paper = crt_plot_paper(area);
        crt_plot_frame(canvas, area, "", 0);
        draw_levels(canvas, area, MOST_TOP_LEVEL, i == 0);
        draw_curve(canvas, area, curve, MOST_TOP_LEVEL, INTEGRATOR_COLOURS[i]);
        crt_type type = crt_note_type(INTEGRATOR_COLOURS[i], CRT_CENTRE);
        float x = crt_rect_mid_x(paper), y = crt_rect_bottom(paper) + 9;
        float half = crt_draw_text(canvas, x, y, type, INTEGRATOR_NAMES[i]) / 2;
        if (i == (int)inside->settings->integrator)
            crt_draw_box(canvas, (crt_rect){x - half, y + 7, 2 * half, 1.5F},
                         (crt_finish){.colour = type.colour});
        crt_short_text verdict =
            curve->diverges ? crt_phrase("blows up") : crt_phrase("+%.1f%%", 100 * curve->overshoot);
        crt_draw_box(canvas,
                     crt_rect_around(x, paper.y + 10, crt_text_width(canvas, type, verdict.text) + 8, 15),
                     (crt_finish){.colour = CRT_INSIDE_BACKDROP, .radius = 3});
        crt_draw_text(canvas, x, paper.y + 10, type, verdict.text);
    }
    crt_draw_text(canvas, all_paper.x, whole.y + 8, crt_caption_type(CRT_IVORY, CRT_LEFT), "STEP RESPONSE");
    crt_draw_text(canvas, crt_rect_right(whole), whole.y + 8, crt_note_type(CRT_CARD_DIM, CRT_RIGHT),
                  crt_phrase("%s in steps of %s",
                             crt_quantity_format(CRT_STEP_PLOT_POINTS * step->point_s, "s", 2).text,
                             crt_quantity_format(step->settings.euler_step_s, "s", 3).text)
                      .text);
}

void crt_draw_step_plot(const crt_inside *inside, crt_canvas *canvas) {
    const crt_step_response *step = &inside->step;
    if (step->curve_count > 1) {
        draw_integrators(inside, canvas);
        return;
    }
    const crt_step_curve *curve = &step->curves[0];
    crt_rect area = inside->layout.step, paper = crt_plot_paper(area);
    double headroom = paper.height < LEAST_STACKED_HEIGHT ? 1.36 : 1.18;
    double top_level = fmax(headroom * (1 + curve->overshoot), LEAST_TOP_LEVEL);
    bool probed = step->settings.channel[CRT_B].probe == CRT_PROBE_X10;
    crt_plot_frame(canvas, area, "STEP RESPONSE", CRT_IVORY);
    crt_draw_text(canvas, crt_rect_right(area), area.y + 8, crt_note_type(CRT_CARD_DIM, CRT_RIGHT),
                  probed ? "×10 probe and Y amplifier" : "Y amplifier");
    draw_levels(canvas, area, top_level, true);
    crt_plot_times(canvas, area, -CRT_STEP_LEAD_POINTS * step->point_s,
                   (CRT_STEP_PLOT_POINTS - 1 - CRT_STEP_LEAD_POINTS) * step->point_s);
    draw_curve(canvas, area, curve, top_level, CRT_IVORY);
    mark_overshoot(canvas, paper, curve, top_level);
    mark_settling(canvas, paper, step, top_level);
}
