/* The sweep generator and the channel switch: they turn channels A and B into X and Y. */
#pragma once

#include "sim/trigger.h"

enum { CRT_LANDMARKS = 32 };

/* The start of a past sweep, from which all later ones follow. */
typedef struct crt_landmark {
    double start_s;
    int alternate;
} crt_landmark;

typedef struct crt_timebase {
    crt_trigger trigger;
    crt_mode mode;
    crt_trigger_mode trigger_mode;
    bool chopped;
    double sweep_s, rest_s, chop_turn_s;
    double left_div, div_per_s;

    double edge_s;      /* The trigger in the current step, or INFINITY. */
    double last_edge_s; /* The one before it. */
    double ready_s;     /* When the retrace and hold-off are over. */
    double start_s;     /* Of the sweep that is running or last ran. */
    bool sweeping, spent;
    int alternate;                         /* The channel whose turn it is. */
    crt_landmark landmarks[CRT_LANDMARKS]; /* A ring. */
    int64_t landmark_count;
} crt_timebase;

/* How long the blanked beam takes to fly back after a sweep. */
double crt_retrace_s(double sweep_s);

void crt_timebase_configure(crt_timebase *timebase, const crt_settings *settings, crt_mode mode);
void crt_timebase_restart(crt_timebase *timebase);

/* Holds a restarted time base back until one of the leader's sweeps, if possible one begun by `from_s`. */
void crt_timebase_follow(crt_timebase *timebase, const crt_timebase *leader, double from_s);

/* Each step is first shown to the trigger, then run in one or more parts. */
void crt_timebase_begin_step(crt_timebase *timebase, const crt_pickoff *step);

/* Does both for a step that nobody sees. */
void crt_timebase_pass(crt_timebase *timebase, const crt_pickoff *step);

/* Gives strokes that cover all of `outputs`, dark between sweeps. Chopped dashes shorter than `grain_div`
 * come as two whole traces at half the current, which look the same. */
void crt_timebase_run(crt_timebase *timebase, const crt_stroke *outputs, double grain_div,
                      crt_stroke_sink sink);

/* Whether the trigger has fired lately, as the panel's lamp shows. */
bool crt_timebase_is_triggered(const crt_timebase *timebase, double now_s);
