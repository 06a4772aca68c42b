#include "sim/pen.h"

#include "base/numeric.h"

#define TOLERANCE_SIGMAS 0.08
#define Z_TOLERANCE 0.03
#define MARGIN_SIGMAS 5.0
/* A segment has one age, so it must be brief for the afterglow along a trace to fade smoothly. */
#define SEGMENTS_PER_FRAME 128.0

enum { MOST_PIECES = 16 };

void crt_pen_configure(crt_pen *pen, const crt_settings *settings) {
    crt_optics optics = crt_tube_optics(settings);
    pen->spot_div = fmin(optics.sigma_mm[CRT_X], optics.sigma_mm[CRT_Y]) / CRT_MM_PER_DIV;
    pen->tolerance_div = TOLERANCE_SIGMAS * pen->spot_div;
    for (int axis = CRT_X; axis <= CRT_Y; axis++)
        pen->half_view_div[axis] =
            (optics.half_view_mm[axis] + MARGIN_SIGMAS * optics.sigma_mm[axis]) / CRT_MM_PER_DIV;
    pen->fps = settings->fps;
}

void crt_pen_begin_frame(crt_pen *pen, double end_s, int64_t frame_count, crt_segments *segments) {
    pen->frame_end_s = end_s;
    pen->earliest_phase = (double)(1 - frame_count);
    pen->longest_s = (double)frame_count / (pen->fps * SEGMENTS_PER_FRAME);
    pen->segments = segments;
    pen->out_of_memory = false;
    segments->count = 0;
}

static void close_run(crt_pen *pen, crt_pen_run *run) {
    if (!run->open)
        return;
    run->open = false;
    double per_s = 1 / (run->end_s - run->start_s);
    double age_s = pen->frame_end_s - (run->start_s + run->end_s) / 2;
    crt_segment segment = {.dwell_s = (float)run->dwell_s,
                           .phase = (float)CRT_MAX(1 - age_s * pen->fps, pen->earliest_phase),
                           .tint = run->tint};
    for (int axis = CRT_X; axis <= CRT_Y; axis++) {
        /* A chord lies inside its curve. Centring it on the curve leaves a third of the error. */
        double shift = run->moment[axis] * per_s - (run->from_div[axis] + run->to_div[axis]) / 2;
        segment.from_mm[axis] = (float)((run->from_div[axis] + shift) * CRT_MM_PER_DIV);
        segment.to_mm[axis] = (float)((run->to_div[axis] + shift) * CRT_MM_PER_DIV);
    }
    if (!crt_array_push(pen->segments, segment))
        pen->out_of_memory = true;
}

static bool continues(const crt_pen *pen, const crt_pen_run *run, const crt_stroke *stroke, double z) {
    return run->open && stroke->start_s == run->end_s && stroke->end_s - run->start_s <= pen->longest_s &&
           stroke->tint == run->tint && fabs(z - run->z) <= Z_TOLERANCE * run->z &&
           fabs(stroke->div[CRT_X].c0 - run->to_div[CRT_X]) +
                   fabs(stroke->div[CRT_Y].c0 - run->to_div[CRT_Y]) <=
               pen->tolerance_div;
}

static bool keeps_course(const crt_pen_run *run, const double to_div[2], double end_s) {
    bool kept = true;
    for (int axis = CRT_X; axis <= CRT_Y; axis++) {
        double travel = to_div[axis] - run->from_div[axis], duration_s = end_s - run->start_s;
        kept &= travel >= run->slowest[axis] * duration_s && travel <= run->fastest[axis] * duration_s;
    }
    return kept;
}

/* Adds a stroke that is as good as straight. */
static void extend(crt_pen *pen, const crt_stroke *stroke) {
    crt_pen_run *run = &pen->runs[stroke->trace];
    double z = (stroke->z_from + stroke->z_to) / 2, duration_s = stroke->end_s - stroke->start_s;
    double to_div[2] = {crt_cubic_end(stroke->div[CRT_X]), crt_cubic_end(stroke->div[CRT_Y])};
    if (!continues(pen, run, stroke, z) || !keeps_course(run, to_div, stroke->end_s)) {
        close_run(pen, run);
        *run = (crt_pen_run){.open = true,
                             .tint = stroke->tint,
                             .start_s = stroke->start_s,
                             .z = z,
                             .from_div = {stroke->div[CRT_X].c0, stroke->div[CRT_Y].c0},
                             .slowest = {-INFINITY, -INFINITY},
                             .fastest = {INFINITY, INFINITY}};
    }
    run->end_s = stroke->end_s;
    run->dwell_s += z * duration_s;
    double per_s = 1 / (run->end_s - run->start_s);
    for (int axis = CRT_X; axis <= CRT_Y; axis++) {
        double travel = to_div[axis] - run->from_div[axis];
        double slowest = (travel - pen->tolerance_div) * per_s,
               fastest = (travel + pen->tolerance_div) * per_s;
        run->slowest[axis] = CRT_MAX(run->slowest[axis], slowest);
        run->fastest[axis] = CRT_MIN(run->fastest[axis], fastest);
        run->to_div[axis] = to_div[axis];
        run->moment[axis] += crt_cubic_mean(stroke->div[axis]) * duration_s;
    }
}

/* Into how many pieces the stroke must be cut for each to be straight, brief and evenly bright. */
static double pieces_needed(const crt_pen *pen, const crt_stroke *stroke, double reach_div) {
    double x_sag = crt_cubic_sag(stroke->div[CRT_X]), y_sag = crt_cubic_sag(stroke->div[CRT_Y]);
    double sag = CRT_MAX(x_sag, y_sag), duration_s = stroke->end_s - stroke->start_s;
    if (sag <= pen->tolerance_div && duration_s <= pen->longest_s && stroke->z_from == stroke->z_to)
        return 1;
    double for_z =
        fmin(fabs(stroke->z_to - stroke->z_from) / (2 * Z_TOLERANCE), reach_div / (2 * pen->spot_div));
    return ceil(fmax(fmax(sqrt(sag / pen->tolerance_div), duration_s / pen->longest_s), for_z));
}

void crt_pen_take(void *pen, const crt_stroke *stroke) {
    const double *half_view_div = ((const crt_pen *)pen)->half_view_div;
    double x_reach = crt_cubic_reach(stroke->div[CRT_X]), y_reach = crt_cubic_reach(stroke->div[CRT_Y]);
    if (stroke->z_from + stroke->z_to <= 0 || fabs(stroke->div[CRT_X].c0) - x_reach > half_view_div[CRT_X] ||
        fabs(stroke->div[CRT_Y].c0) - y_reach > half_view_div[CRT_Y])
        return;
    double needed = pieces_needed(pen, stroke, x_reach + y_reach);
    if (needed <= 1) {
        extend(pen, stroke);
        return;
    }
    /* A wild stroke is mostly off screen, so its pieces are looked at again before they are cut further. */
    int count = (int)fmin(needed, MOST_PIECES);
    double from_s = stroke->start_s, piece_s = (stroke->end_s - stroke->start_s) / count;
    for (int i = 1; i <= count; i++) {
        double to_s = i == count ? stroke->end_s : stroke->start_s + i * piece_s;
        if (to_s <= from_s)
            continue;
        crt_stroke piece = crt_stroke_between(stroke, from_s, to_s);
        if (needed > MOST_PIECES && to_s - from_s < stroke->end_s - stroke->start_s)
            crt_pen_take(pen, &piece);
        else
            extend(pen, &piece);
        from_s = to_s;
    }
}

bool crt_pen_end_frame(crt_pen *pen) {
    close_run(pen, &pen->runs[0]);
    close_run(pen, &pen->runs[1]);
    return !pen->out_of_memory;
}
