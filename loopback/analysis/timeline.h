/* Which moment of the stimulus each frame of the recording holds: one steady clock, broken by jumps. */
#pragma once

#include "loopback/analysis/follow.h"

/* An unbroken run, in frames of the recording. What lies between two runs is not yet known, or was inserted.
 */
typedef struct crt_run {
    double start, end;
    double origin; /* Where the stimulus would have begun, to arrive like this. */
} crt_run;

typedef struct crt_take_timeline {
    CRT_ARRAY(crt_run)
    runs;                /* Empty if too little of the stimulus was followed. The caller frees the items. */
    double frames_per_s; /* Of the stimulus. */
} crt_take_timeline;

bool crt_take_timeline_fit(const crt_pilot_track *track, double rate_hz, crt_take_timeline *timeline,
                           crt_error *err);

static inline crt_times crt_run_times(const crt_take_timeline *timeline, const crt_run *run, size_t frame,
                                      size_t count) {
    return (crt_times){((double)frame - run->origin) / timeline->frames_per_s, 1 / timeline->frames_per_s,
                       count};
}
