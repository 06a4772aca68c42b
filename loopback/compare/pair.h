/* The two signals of a comparison, on one grid of frames at the higher of their rates. */
#pragma once

#include "loopback/beam/track.h"

enum { CRT_REFERENCE, CRT_CAPTURED, CRT_SIDE_COUNT };

/* Frame n of the grid is frame `origin + n * step` of the track. */
typedef struct crt_side {
    crt_track track;
    double origin, step;
} crt_side;

static inline double crt_side_position(const crt_side *side, double frame) {
    return side->origin + frame * side->step;
}

/* The inverse of crt_side_position. */
static inline double crt_side_frame(const crt_side *side, double position) {
    return (position - side->origin) / side->step;
}

/* One past the last frame of the grid that the track holds. */
static inline int64_t crt_side_end(const crt_side *side) {
    return (int64_t)crt_side_frame(side, (double)side->track.end - 1) + 1;
}

static inline void crt_side_sample(const crt_side *side, int64_t frame, int count,
                                   float *const planes[CRT_PLANE_COUNT]) {
    crt_track_sample(&side->track, crt_side_position(side, (double)frame), side->step, count, planes);
}
