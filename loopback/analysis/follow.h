/* Finds the pilot in a recording, and reads its delay every few milliseconds. */
#pragma once

#include "loopback/analysis/score.h"

/* All in frames of the recording. */
typedef struct crt_fix {
    double frame;
    double lag; /* How far behind the stimulus the recording is there. */
    double variance;
} crt_fix;

typedef struct crt_pilot_track {
    CRT_ARRAY(crt_fix) fixes; /* Empty if the stimulus is not there. The caller frees the items. */
    double reach;             /* How many frames to either side a fix listens. */
    bool swapped;
} crt_pilot_track;

bool crt_follow_pilot(const crt_score *score, const crt_stereo *heard, double rate_hz, crt_pilot_track *track,
                      crt_error *err);
