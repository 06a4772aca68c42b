#include "generator/tracer/tracer.h"

#include "base/numeric.h"

#include <stdlib.h>

/* Retrace lines flicker if the order of strokes changes often, yet a seek must find the order without the
 * whole past. So the order planned at time 0, the home order, serves every redraw that it still suits. Any
 * other is kept until the number of paths changes, or the next multiple of ORDER_LIFE redraws. */
enum { ORDER_LIFE = 64, PROBE_COUNT = 6 };

static const double probe_interval_s = 0.618; /* No simple fraction of an animation's period. */
static const double longest_step = 0.04,
                    tube_speed = 4000;  /* What a card and a scope follow: a frame, a second. */
static const double ranked_haste = 1.5; /* Rounded corners cost a picture less than missing lines. */
static const double longest_wait_s = 0.1;
static const float far_away = 1e9F;

struct crt_tracer {
    double rate_hz;
    crt_subject subject;
    crt_tracer_options options;
    double period_frames; /* 0 where it varies. */
    crt_tracer_report report;

    crt_drawing drawing;
    crt_tour home, other, fitted;
    double home_travel;
    bool at_home; /* The drawing takes the home order. */

    crt_course course;
    int64_t redraw;      /* The course's number. -1 is the last one of an old subject. */
    double origin_frame; /* Where redraw 0 starts. */
    double start_frame, end_frame;
    int64_t frame;
    crt_point beam; /* At the last frame read. */
};

crt_tracer *crt_tracer_create(double rate_hz, bool has_z, crt_error *err) {
    crt_tracer *tracer = crt_allocate(1, sizeof *tracer, err);
    if (tracer) {
        tracer->rate_hz = rate_hz;
        tracer->course.style.has_z = has_z;
    }
    return tracer;
}

void crt_tracer_destroy(crt_tracer *tracer) {
    if (!tracer)
        return;
    crt_drawing_release(&tracer->drawing);
    free(tracer->home.items);
    free(tracer->other.items);
    free(tracer->fitted.items);
    free(tracer->course.moves.items);
    free(tracer);
}

/* NaN goes far away too. */
static float tame(float coordinate) {
    coordinate = coordinate < far_away ? coordinate : far_away;
    return coordinate > -far_away ? coordinate : -far_away;
}

static double followed_step(const crt_tracer *tracer) {
    double top_speed = tracer->options.top_speed > 0 ? tracer->options.top_speed : tube_speed;
    return fmin(longest_step, top_speed / tracer->rate_hz);
}

static double longest_ranked_period(const crt_tracer *tracer) {
    return tracer->rate_hz /
           (tracer->options.refresh_hz > 0 ? tracer->options.refresh_hz : CRT_STEADY_REFRESH_HZ);
}

static bool is_all_dots(const crt_drawing *drawing) {
    for (size_t i = 0; i < drawing->paths.count; i++) {
        const crt_point *points = drawing->points.items + drawing->paths.items[i].first;
        for (size_t to = 1; to < drawing->paths.items[i].count; to++)
            if (crt_squared_distance(points[0], points[to]) > 0)
                return false;
    }
    return true;
}

static void leave_out_excess(crt_tracer *tracer) {
    double period = tracer->period_frames > 0 ? tracer->period_frames : longest_ranked_period(tracer);
    bool is_dots = is_all_dots(&tracer->drawing);
    double share = crt_course_trim(&tracer->drawing, &tracer->course.style, ranked_haste * period,
                                   followed_step(tracer));
    if (share > tracer->report.left_out_share)
        tracer->report.leaves_out_dots = is_dots;
    tracer->report.left_out_share = fmax(tracer->report.left_out_share, share);
}

static bool draw(crt_tracer *tracer, double time_s, crt_error *err) {
    crt_drawing *drawing = &tracer->drawing;
    crt_drawing_clear(drawing);
    if (!tracer->subject.draw(tracer->subject.state, time_s, drawing, err))
        return false;
    crt_point *points = drawing->points.items;
    for (size_t i = 0, count = drawing->points.count; i < count; i++)
        points[i] = (crt_point){tame(points[i].x), tame(points[i].y)};
    if (tracer->subject.ranked && tracer->options.speed == 0)
        leave_out_excess(tracer);
    return !drawing->out_of_memory || crt_out_of_memory(err);
}

static bool plan(const crt_tracer *tracer, crt_tour *tour, crt_error *err) {
    double capacity =
        followed_step(tracer) * tracer->rate_hz / fmax(tracer->options.refresh_hz, CRT_USUAL_REFRESH_HZ);
    return crt_tour_plan(tour, &tracer->drawing, tracer->course.style.has_z ? 0 : capacity, err);
}

static bool home_suits(const crt_tracer *tracer) {
    return tracer->home.count == tracer->drawing.paths.count &&
           crt_tour_travel(&tracer->home, &tracer->drawing) <= 2 * tracer->home_travel + 4;
}

static bool draw_in_order(crt_tracer *tracer, double time_s, bool afresh, crt_error *err) {
    if (!tracer->subject.animated)
        return true;
    if (!draw(tracer, time_s, err))
        return false;
    if (tracer->subject.ranked) { /* Its paths change places, so no order lasts. */
        tracer->at_home = false;
        return plan(tracer, &tracer->other, err);
    }
    bool kept = !afresh && !tracer->at_home && tracer->other.count == tracer->drawing.paths.count;
    tracer->at_home = home_suits(tracer);
    return tracer->at_home || kept || plan(tracer, &tracer->other, err);
}

static bool lay(crt_tracer *tracer, crt_course *course, const crt_point *beam, crt_error *err) {
    const crt_tour *tour = tracer->at_home ? &tracer->home : &tracer->other;
    if (!tracer->subject.animated || tracer->subject.ranked)
        return crt_course_lay(course, &tracer->drawing, tour, beam, err);
    return crt_tour_refit(&tracer->fitted, tour, &tracer->drawing, err) &&
           crt_course_lay(course, &tracer->drawing, &tracer->fitted, beam, err);
}

static double frames_needed(const crt_tracer *tracer, const crt_course *course) {
    return crt_course_frames_needed(course, followed_step(tracer));
}

static void fit(crt_tracer *tracer, crt_course *course) {
    if (tracer->options.speed > 0)
        crt_course_fit_speed(course, tracer->options.speed / tracer->rate_hz);
    else
        crt_course_fit_period(course, tracer->period_frames);
    crt_tracer_report *report = &tracer->report;
    report->slowest_hz = fmin(report->slowest_hz, tracer->rate_hz / course->frames);
    report->fastest_hz = fmax(report->fastest_hz, tracer->rate_hz / course->frames);
    report->detailed_hz = fmin(report->detailed_hz, tracer->rate_hz / frames_needed(tracer, course));
    report->drawing_share = course->drawing_frames / course->frames;
    report->most_strokes = CRT_MAX(report->most_strokes, course->stroke_count);
}

static double start_of(const crt_tracer *tracer, int64_t redraw) {
    return tracer->origin_frame + (double)redraw * tracer->period_frames;
}

static bool draw_redraw(crt_tracer *tracer, int64_t redraw, double start_frame, crt_error *err) {
    return draw_in_order(tracer, start_frame / tracer->rate_hz, redraw % ORDER_LIFE == 0, err);
}

/* Lays a redraw that has been drawn. */
static bool begin(crt_tracer *tracer, int64_t redraw, double start_frame, const crt_point *beam,
                  crt_error *err) {
    /* A still course closes on itself, so it is laid again only to join it to an old subject's. */
    bool same = !tracer->subject.animated && beam && redraw > (tracer->origin_frame > 0);
    if (!same && !lay(tracer, &tracer->course, beam, err))
        return false;
    if (!same)
        fit(tracer, &tracer->course);
    tracer->redraw = redraw;
    tracer->start_frame = start_frame;
    bool regular = tracer->period_frames > 0;
    tracer->end_frame = regular ? start_of(tracer, redraw + 1) : start_frame + tracer->course.frames;
    return true;
}

static bool advance(crt_tracer *tracer, crt_error *err) {
    int64_t redraw = tracer->redraw + 1;
    crt_point beam = redraw > 0 ? crt_course_end(&tracer->course) : tracer->beam;
    return draw_redraw(tracer, redraw, tracer->end_frame, err) &&
           begin(tracer, redraw, tracer->end_frame, &beam, err);
}

/* Looks at the first few seconds for the period that the busiest instant needs. */
static bool choose_period(crt_tracer *tracer, crt_error *err) {
    crt_course trial = {.style = tracer->course.style};
    double needed = 0;
    bool laid = true;
    for (int i = 0; laid && i < (tracer->subject.animated ? PROBE_COUNT : 1); i++) {
        laid = draw_in_order(tracer, i * probe_interval_s, true, err) && lay(tracer, &trial, NULL, err);
        needed = laid ? fmax(needed, frames_needed(tracer, &trial)) : 0;
    }
    if (tracer->subject.ranked)
        needed = fmin(needed, floor(longest_ranked_period(tracer)));
    double refresh_hz = tracer->options.refresh_hz;
    tracer->period_frames = refresh_hz > 0 ? tracer->rate_hz / refresh_hz
                                           : fmax(tracer->rate_hz / CRT_USUAL_REFRESH_HZ, ceil(needed));
    if (laid)
        fit(tracer, &trial);
    if (tracer->options.speed > 0)
        tracer->period_frames = tracer->subject.animated ? 0 : trial.frames;
    free(trial.moves.items);
    return laid;
}

bool crt_tracer_set(crt_tracer *tracer, const crt_subject *subject, const crt_tracer_options *options,
                    crt_error *err) {
    tracer->subject = *subject;
    tracer->options = *options;
    tracer->period_frames = 0;
    tracer->course.style.dwell_frames = options->dwell_s * tracer->rate_hz;
    tracer->course.style.blanking_frames = options->blanking_s * tracer->rate_hz;
    tracer->course.style.jump_frames = options->jump_s * tracer->rate_hz;
    tracer->report =
        (crt_tracer_report){.slowest_hz = INFINITY, .detailed_hz = INFINITY, .is_still = !subject->animated};
    if (!draw(tracer, 0, err) || !plan(tracer, &tracer->home, err))
        return false;
    tracer->home_travel = crt_tour_travel(&tracer->home, &tracer->drawing);
    tracer->at_home = true;
    if (!choose_period(tracer, err))
        return false;
    if (tracer->frame == 0)
        return crt_tracer_seek(tracer, 0, err);
    if (tracer->end_frame - (double)tracer->frame > longest_wait_s * tracer->rate_hz)
        tracer->end_frame = (double)tracer->frame;
    else if (tracer->redraw >= 0)
        tracer->beam = crt_course_end(&tracer->course);
    tracer->origin_frame = tracer->end_frame;
    tracer->redraw = -1;
    return true;
}

int64_t crt_tracer_frames_left(crt_tracer *tracer, crt_error *err) {
    while ((double)tracer->frame >= tracer->end_frame)
        if (!advance(tracer, err))
            return -1;
    return (int64_t)ceil(tracer->end_frame) - tracer->frame;
}

bool crt_tracer_read(crt_tracer *tracer, crt_beam_sample *samples, size_t count, crt_error *err) {
    while (count > 0) {
        int64_t left = crt_tracer_frames_left(tracer, err);
        if (left < 0)
            return false;
        size_t part = CRT_MIN(count, (size_t)left);
        crt_course_sample(&tracer->course, tracer->start_frame, tracer->frame, samples, part);
        tracer->frame += (int64_t)part;
        samples += part;
        count -= part;
        if (tracer->redraw >= 0)
            tracer->beam = (crt_point){samples[-1].x, samples[-1].y};
    }
    return true;
}

/* It stops a redraw short, whose end gives the next its start, and reading goes on from there. */
bool crt_tracer_seek(crt_tracer *tracer, int64_t frame, crt_error *err) {
    tracer->origin_frame = 0;
    tracer->frame = frame;
    int64_t redraw = tracer->period_frames > 0 ? (int64_t)((double)frame / tracer->period_frames) : 0;
    redraw = CRT_MAX(redraw - 2, 0); /* One more, for rounding. */
    if (!draw_in_order(tracer, start_of(tracer, redraw) / tracer->rate_hz, true, err))
        return false;
    bool has_past = !tracer->at_home && !tracer->subject.ranked;
    for (int64_t past = has_past ? redraw - redraw % ORDER_LIFE : redraw + 1; past <= redraw; past++)
        if (!draw_redraw(tracer, past, start_of(tracer, past), err))
            return false;
    return begin(tracer, redraw, start_of(tracer, redraw), NULL, err);
}

crt_tracer_report crt_tracer_get_report(const crt_tracer *tracer) {
    return tracer->report;
}
