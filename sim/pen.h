/* Turns strokes into as few straight segments as keep the beam within a small share of the spot's width of
 * where it really was at every instant. That one bound holds both the shape and the dwell along it. */
#pragma once

#include "sim/segment.h"
#include "sim/tube.h"

/* A segment that is still growing. */
typedef struct crt_pen_run {
    bool open;
    crt_tint tint;
    double start_s, end_s, z, dwell_s;
    double from_div[2], to_div[2];
    double moment[2];              /* The integral of position over time. */
    double slowest[2], fastest[2]; /* The constant velocities that pass near enough to every point so far. */
} crt_pen_run;

typedef struct crt_pen {
    double tolerance_div, spot_div, half_view_div[2], fps;
    double frame_end_s, earliest_phase, longest_s;
    crt_pen_run runs[2]; /* One for each chopped trace. */
    crt_segments *segments;
    bool out_of_memory;
} crt_pen;

void crt_pen_configure(crt_pen *pen, const crt_settings *settings);

/* With a `frame_count` above 1, so many frames are drawn as the last one's past. */
void crt_pen_begin_frame(crt_pen *pen, double end_s, int64_t frame_count, crt_segments *segments);

/* A crt_stroke_sink for a crt_pen. */
void crt_pen_take(void *pen, const crt_stroke *stroke);

/* False if memory ran out. */
bool crt_pen_end_frame(crt_pen *pen);
