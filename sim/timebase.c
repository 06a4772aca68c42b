#include "sim/timebase.h"

#include "base/numeric.h"

#define SWEEP_DIV 10.0
#define AUTO_PATIENCE_S 0.1    /* Auto free-runs after this long without a trigger, so it locks from 10 Hz. */
#define FREE_RUN_PERIOD_S 1e-4 /* The auto circuit restarts the sweep no more often than this. */
#define CHOP_LIT_SHARE 0.8     /* The beam is blanked while the switch changes over. */
#define LANDMARK_GAP_S 0.2
#define START_SLACK_S 1e-7 /* Covers the rounding of a trigger instant that is found anew. */

double crt_retrace_s(double sweep_s) {
    return 1e-6 + fmin(0.05 * sweep_s, 0.02);
}

void crt_timebase_configure(crt_timebase *timebase, const crt_settings *settings, crt_mode mode) {
    double sweep_s = SWEEP_DIV * settings->time_per_div_s * settings->time_fine;
    double magnification = crt_sweep_magnification(settings);
    double rest_s = crt_retrace_s(sweep_s) + settings->trigger.holdoff_s;
    if (sweep_s != timebase->sweep_s || rest_s != timebase->rest_s ||
        settings->trigger.mode != timebase->trigger_mode) {
        timebase->sweeping = timebase->spent = false; /* A turned switch acts now, not after a slow sweep. */
        timebase->ready_s = -INFINITY;
        timebase->landmark_count = 0;
    }
    crt_trigger_configure(&timebase->trigger, settings);
    timebase->mode = mode;
    timebase->trigger_mode = settings->trigger.mode;
    timebase->chopped = mode == CRT_MODE_DUAL && settings->dual == CRT_CHOP;
    timebase->chop_turn_s = 0.5 / settings->chop_hz;
    timebase->sweep_s = sweep_s;
    timebase->rest_s = rest_s;
    timebase->left_div = (settings->x_position_div - SWEEP_DIV / 2) * magnification;
    timebase->div_per_s = SWEEP_DIV / sweep_s * magnification;
}

void crt_timebase_restart(crt_timebase *timebase) {
    timebase->edge_s = INFINITY;
    timebase->last_edge_s = timebase->ready_s = timebase->start_s = -INFINITY;
    timebase->sweeping = timebase->spent = timebase->trigger.primed = false;
    timebase->alternate = CRT_A;
    timebase->landmark_count = 0;
}

static crt_landmark landmark(const crt_timebase *timebase, int64_t index) {
    return timebase->landmarks[index % CRT_LANDMARKS];
}

/* Only the latest single sweep is kept, since it does not follow from the one before. */
static void note_start(crt_timebase *timebase) {
    if (timebase->trigger_mode == CRT_TRIGGER_SINGLE)
        timebase->landmark_count = 0;
    int64_t count = timebase->landmark_count;
    if (count == 0 || timebase->start_s > landmark(timebase, count - 1).start_s + LANDMARK_GAP_S)
        timebase->landmarks[timebase->landmark_count++ % CRT_LANDMARKS] =
            (crt_landmark){timebase->start_s, timebase->alternate};
}

void crt_timebase_follow(crt_timebase *timebase, const crt_timebase *leader, double from_s) {
    int64_t index = leader->landmark_count - 1, oldest = CRT_MAX(leader->landmark_count - CRT_LANDMARKS, 0);
    if (index < 0)
        return;
    while (index > oldest && landmark(leader, index).start_s > from_s)
        index--;
    timebase->ready_s = landmark(leader, index).start_s - START_SLACK_S;
    timebase->alternate = landmark(leader, index).alternate;
}

void crt_timebase_begin_step(crt_timebase *timebase, const crt_pickoff *step) {
    if (isfinite(timebase->edge_s))
        timebase->last_edge_s = timebase->edge_s;
    timebase->edge_s = crt_trigger_scan(&timebase->trigger, step);
}

bool crt_timebase_is_triggered(const crt_timebase *timebase, double now_s) {
    double held_s = timebase->sweeping && timebase->trigger_mode != CRT_TRIGGER_AUTO ? timebase->sweep_s : 0;
    return now_s - timebase->last_edge_s < AUTO_PATIENCE_S + held_s;
}

static crt_cubic vertical(const crt_timebase *timebase, const crt_stroke *outputs, int turn) {
    switch (timebase->mode) {
    case CRT_MODE_ADD:
        return crt_cubic_mix(outputs->div[CRT_A], 1, outputs->div[CRT_B], 1);
    case CRT_MODE_DUAL:
        return outputs->div[turn];
    default:
        return outputs->div[timebase->mode == CRT_MODE_B];
    }
}

typedef struct pass {
    double from_s, to_s;
    int turn, trace;
    double current;
    bool sweeping;
} pass;

static void emit(const crt_timebase *timebase, const crt_stroke *outputs, pass part, crt_stroke_sink sink) {
    if (part.to_s <= part.from_s)
        return;
    crt_stroke stroke = crt_stroke_between(outputs, part.from_s, part.to_s);
    crt_cubic x = crt_cubic_line(timebase->left_div, timebase->left_div);
    if (part.sweeping) {
        x.c0 += (part.from_s - timebase->start_s) * timebase->div_per_s;
        x.c1 = (part.to_s - part.from_s) * timebase->div_per_s;
    }
    stroke.div[CRT_Y] = vertical(timebase, &stroke, part.turn);
    stroke.div[CRT_X] = x;
    stroke.z_from *= part.current;
    stroke.z_to *= part.current;
    stroke.trace = part.trace;
    sink.take(sink.context, &stroke);
}

static void chop(const crt_timebase *timebase, const crt_stroke *outputs, double from_s, double to_s,
                 double grain_div, crt_stroke_sink sink) {
    double turn_s = timebase->chop_turn_s;
    if (2 * turn_s * timebase->div_per_s < grain_div) {
        for (int turn = CRT_A; turn <= CRT_B; turn++)
            emit(timebase, outputs, (pass){from_s, to_s, turn, turn, CHOP_LIT_SHARE / 2, true}, sink);
        return;
    }
    for (int64_t count = (int64_t)floor(from_s / turn_s) - 1; (double)count * turn_s < to_s; count++) {
        double lit_s = fmax((double)count * turn_s, from_s), end_s = fmin((double)(count + 1) * turn_s, to_s);
        double dark_s = ((double)count + CHOP_LIT_SHARE) * turn_s;
        int turn = (int)(count & 1);
        emit(timebase, outputs, (pass){lit_s, fmin(dark_s, to_s), turn, 0, 1, true}, sink);
        emit(timebase, outputs, (pass){fmax(dark_s, from_s), end_s, turn, 0, 0, true}, sink);
    }
}

static double next_start_s(const crt_timebase *timebase, double now_s) {
    if (timebase->spent)
        return INFINITY;
    double earliest_s = CRT_MAX(timebase->ready_s, now_s);
    double triggered_s = timebase->edge_s >= earliest_s ? timebase->edge_s : INFINITY;
    if (timebase->trigger_mode != CRT_TRIGGER_AUTO)
        return triggered_s;
    double free_s = CRT_MAX(timebase->last_edge_s + AUTO_PATIENCE_S, timebase->start_s + FREE_RUN_PERIOD_S);
    free_s = CRT_MAX(free_s, earliest_s);
    return timebase->edge_s <= free_s ? triggered_s : free_s;
}

/* Moves on to the sweep's next start or finish, or to `end_s` if that is sooner, and gives the time reached.
 */
static inline double advance(crt_timebase *timebase, double now_s, double end_s) {
    if (!timebase->sweeping) {
        double start_s = next_start_s(timebase, now_s);
        if (start_s >= end_s)
            return end_s;
        timebase->sweeping = true;
        timebase->start_s = start_s;
        note_start(timebase);
        return start_s;
    }
    double finish_s = timebase->start_s + timebase->sweep_s;
    if (finish_s > end_s)
        return end_s;
    timebase->sweeping = false;
    timebase->spent = timebase->trigger_mode == CRT_TRIGGER_SINGLE;
    timebase->ready_s = finish_s + timebase->rest_s;
    timebase->alternate ^= 1;
    return CRT_MAX(finish_s, now_s);
}

void crt_timebase_run(crt_timebase *timebase, const crt_stroke *outputs, double grain_div,
                      crt_stroke_sink sink) {
    for (double now_s = outputs->start_s; now_s < outputs->end_s;) {
        pass part = {.from_s = now_s,
                     .turn = timebase->alternate,
                     .sweeping = timebase->sweeping,
                     .current = timebase->sweeping};
        now_s = part.to_s = advance(timebase, now_s, outputs->end_s);
        if (part.sweeping && timebase->chopped)
            chop(timebase, outputs, part.from_s, part.to_s, grain_div, sink);
        else
            emit(timebase, outputs, part, sink);
    }
}

void crt_timebase_pass(crt_timebase *timebase, const crt_pickoff *step) {
    crt_timebase_begin_step(timebase, step);
    for (double now_s = step->start_s; now_s < step->end_s;)
        now_s = advance(timebase, now_s, step->end_s);
}
