/* When SMIL animations run. They start each other, even in circles, so their intervals are found by playing
 * the document forwards from event to event. Times are whole microseconds, so that chains meet exactly. */
#pragma once

#include "generator/svg/budget.h"

#include <math.h>

static inline double crt_microseconds(double seconds) {
    return round(seconds * 1e6);
}

typedef struct crt_interval {
    double begin_us, end_us;
} crt_interval;

typedef CRT_ARRAY(double) crt_instants;

/* One entry of a begin or end attribute. */
typedef struct crt_cue {
    struct crt_timed *listener;
    enum { CRT_CUE_BEGIN, CRT_CUE_END, CRT_CUE_REPEAT } event;
    double repeat, offset_us;
    bool ends;
} crt_cue;

typedef struct crt_timed {
    double duration_us, repeating_us, shortest_us, longest_us; /* INFINITY where indefinite. */
    enum { CRT_RESTART_ALWAYS, CRT_RESTART_WHEN_NOT_ACTIVE, CRT_RESTART_NEVER } restart;
    bool needs_listed_end;   /* It cannot begin after the last of its ends. */
    CRT_ARRAY(crt_cue) cues; /* Those that its intervals give. */

    bool has_begun;
    crt_interval latest, planned; /* The last to have begun, and the one that is running or awaited. */
    crt_instants begins, ends;    /* In order. */
    double wake_us;
    size_t order, place; /* In the document, and in the queue. */
} crt_timed;

typedef struct crt_timeline {
    crt_arena *arena;
    crt_timed origin;                                         /* Gives the cues that are plain offsets. */
    CRT_ARRAY(struct crt_waiter { crt_timed *timed; }) queue; /* A heap of them all, by waking time. */
    bool running;
    double now_us;
} crt_timeline;

/* Orders run from 0, with none missing or repeated. */
crt_timed *crt_timeline_add(crt_timeline *timeline, size_t order);

/* Going back replays from the start. */
void crt_timeline_seek(crt_timeline *timeline, double time_s);
