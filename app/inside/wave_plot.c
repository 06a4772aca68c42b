/* X(t) and Y(t), as asked for and as reached. */
#include "app/inside/parts.h"

#include "sim/tube.h"

static const crt_colour ASKED_COLOUR = 0x9A9283FF;
static const double NOW_SHARE = 0.96, HEADROOM = 1.12;
static const float LEAST_SAMPLE_PITCH = 4.5F;

static double reach_div(const crt_inside *inside, int axis) {
    return HEADROOM * inside->tube.half_screen[axis] / CRT_MM_PER_DIV;
}

static double span_s(const crt_waveforms *waves) {
    return CRT_WAVE_POINTS * waves->step_s / NOW_SHARE;
}

void crt_draw_wave_plot(const crt_inside *inside, crt_canvas *canvas, int axis) {
    crt_rect area = inside->layout.waves[axis];
    double reach = reach_div(inside, axis), mark_div = fmax(floor(0.85 * reach), 0.5);
    crt_plot_frame(canvas, area, axis == CRT_X ? "X(t)  div" : "Y(t)  div", CRT_AXIS_COLOUR(axis));
    float right = crt_plot_key(canvas, area, crt_rect_right(area), "reached", CRT_AXIS_COLOUR(axis));
    crt_plot_key(canvas, area, right, "asked for", ASKED_COLOUR);
    for (int mark = -1; mark <= 1; mark++)
        crt_plot_rule(canvas, area, CRT_Y, 0.5 + mark * mark_div / (2 * reach),
                      crt_phrase("%s%g", mark < 0 ? "−" : "", mark ? mark_div : 0).text);
    double span = span_s(inside->waves);
    crt_plot_times(canvas, area, -NOW_SHARE * span, (1 - NOW_SHARE) * span);
}

typedef struct sheet {
    const crt_waveforms *waves;
    crt_ink *ink;
    crt_rect paper;
    int axis;
    float scale;
    double reach_div, end_s;
} sheet;

static void place_of(const sheet *plot, double time_s, float div, vec3 place) {
    double across = fmax(NOW_SHARE + (time_s - plot->end_s) / span_s(plot->waves), 0);
    place[0] = plot->scale * crt_paper_x(plot->paper, across);
    place[1] = plot->scale * crt_paper_y(plot->paper, 0.5 + div / (2 * plot->reach_div));
    place[2] = 0;
}

static crt_nib nib_of(const sheet *plot, crt_colour colour, float width) {
    return (crt_nib){colour, width * plot->scale, .hidden_share = 1};
}

/* Where the beam is blanked the line is faint. Points before the source began have no time. */
static void ink_wave(const sheet *plot, crt_wave_kind wave, crt_colour colour, float width) {
    const crt_waveforms *waves = plot->waves;
    const crt_beam_point *points = waves->past[wave] + waves->first_shown;
    for (int i = 0; i < CRT_WAVE_POINTS - !waves->followable; i++) {
        const crt_beam_point *from = &points[i], *to = i + 1 < CRT_WAVE_POINTS ? from + 1 : &waves->now[wave];
        if (from->time_s == 0)
            continue;
        vec3 ends[2];
        place_of(plot, from->time_s, crt_point_div(from, plot->axis), ends[0]);
        place_of(plot, to->time_s, crt_point_div(to, plot->axis), ends[1]);
        bool lit = from->intensity > 0 && to->intensity > 0;
        crt_ink_line(plot->ink, ends[0], ends[1], nib_of(plot, crt_faded(colour, lit ? 1 : 0.35F), width));
    }
}

/* A dot for each of the source's samples, once there is room between them. */
static void ink_samples(const sheet *plot) {
    const crt_waveforms *waves = plot->waves;
    const crt_beam_point *points = waves->past[CRT_ASKED] + waves->first_shown;
    double rate_hz = waves->sample_rate_hz;
    if (plot->paper.width < LEAST_SAMPLE_PITCH * span_s(waves) * rate_hz)
        return;
    for (int i = 1; i < CRT_WAVE_POINTS; i++) {
        double sample_s = floor(points[i].time_s * rate_hz) / rate_hz;
        if (sample_s <= points[i - 1].time_s || points[i - 1].time_s == 0)
            continue;
        vec3 place;
        place_of(plot, sample_s, crt_point_div(&points[i], plot->axis), place);
        crt_ink_dot(plot->ink, place, nib_of(plot, CRT_IVORY, 3.4F));
    }
}

static void ink_now(const sheet *plot) {
    vec3 place;
    place_of(plot, plot->end_s, crt_point_div(&plot->waves->now[CRT_REACHED], plot->axis), place);
    crt_nib halo = nib_of(plot, CRT_AXIS_COLOUR(plot->axis), 22);
    halo.glows = true;
    crt_ink_dot(plot->ink, place, halo);
    crt_ink_dot(plot->ink, place, nib_of(plot, 0xFFFFFFFF, 5.5F));
}

void crt_inside_ink_waves(const crt_inside *inside, crt_ink *ink) {
    const crt_waveforms *waves = inside->waves;
    const crt_beam_point *last = waves->followable
                                     ? &waves->now[CRT_REACHED]
                                     : &waves->past[CRT_REACHED][waves->first_shown + CRT_WAVE_POINTS - 1];
    for (int axis = CRT_X; axis <= CRT_Y && waves->step_s > 0; axis++) {
        sheet plot = {waves,
                      ink,
                      crt_plot_paper(inside->layout.waves[axis]),
                      axis,
                      inside->layout.scale,
                      reach_div(inside, axis),
                      last->time_s};
        ink_wave(&plot, CRT_ASKED, ASKED_COLOUR, 1);
        ink_wave(&plot, CRT_REACHED, CRT_AXIS_COLOUR(axis), 1.5F);
        if (axis == CRT_Y || waves->mode == CRT_MODE_XY)
            ink_samples(&plot);
        if (waves->followable)
            ink_now(&plot);
    }
}
