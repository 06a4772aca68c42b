/* One redraw as the beam makes it: the lines, pauses and jumps that cover a drawing, in time. Times are in
 * frames and need not be whole, so any refresh rate is exact. */
#pragma once

#include "generator/tracer/tour.h"

typedef struct crt_beam_sample {
    float x, y, z;
    crt_hue hue; /* A colour beam gets this times Z. */
} crt_beam_sample;

typedef struct crt_course_style {
    double dwell_frames;    /* At a corner. */
    double jump_frames;     /* For a jump of length 1. */
    double blanking_frames; /* With Z: dark before a jump, and lit after it. */
    bool has_z;             /* Without Z, dim paths are drawn faster. */
} crt_course_style;

typedef enum crt_move_kind { CRT_MOVE_LINE, CRT_MOVE_PAUSE, CRT_MOVE_JUMP } crt_move_kind;

typedef struct crt_move {
    double end_frame;
    crt_point to;
    float
        cost; /* A line's length (half, if it is drawn twice), or the frames that a pause or a jump wants. */
    float brightness;
    crt_hue hue;
    crt_move_kind kind;
} crt_move;

typedef struct crt_course {
    CRT_ARRAY(crt_move) moves; /* The first takes no time, and only says where the beam starts. */
    crt_course_style style;
    size_t stroke_count;
    double length, waiting_frames; /* The cost of the lines, and of everything else. */
    double frames, drawing_frames; /* Once timed: of all of it, and of the lines. */
} crt_course;

/* Clips the drawing to full scale. The course starts at `beam`, or where it ends if that is NULL. With
 * nothing visible it circles the edge. */
bool crt_course_lay(crt_course *course, const crt_drawing *drawing, const crt_tour *tour,
                    const crt_point *beam, crt_error *err);

/* Time it in one of two ways. A short period squeezes the pauses and jumps too. */
void crt_course_fit_period(crt_course *course, double frames);
void crt_course_fit_speed(crt_course *course, double length_per_frame);

/* The shortest period that keeps the detail, for a beam that can follow `length_per_frame`. */
double crt_course_frames_needed(const crt_course *course, double length_per_frame);

/* Keeps as many of a drawing's first paths, and at least one, as would need about `frames` by that measure.
 * Returns the share of its length that went, or of its dots if it has no length. */
double crt_course_trim(crt_drawing *drawing, const crt_course_style *style, double frames,
                       double length_per_frame);

/* Gives `count` samples from `frame` on, of a course that starts at `start_frame` and has not ended. */
void crt_course_sample(const crt_course *course, double start_frame, int64_t frame, crt_beam_sample *samples,
                       size_t count);

static inline crt_point crt_course_end(const crt_course *course) {
    return course->moves.items[course->moves.count - 1].to;
}
