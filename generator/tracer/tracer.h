/* Paths in, samples out: redraws a subject over and over. The samples depend only on the subject, the options
 * and the frame's number. One thread at a time may use a tracer. */
#pragma once

#include "generator/tracer/course.h"

typedef struct crt_subject {
    /* Adds what is visible at `time_s`, which may be any time in any order. */
    bool (*draw)(void *state, double time_s, crt_drawing *drawing, crt_error *err);
    void *state;
    bool animated; /* Otherwise it is drawn and traced once. */
    bool
        ranked; /* Its paths come most visible first, and those that a redraw has no time for are left out. */
} crt_subject;

typedef struct crt_tracer_options {
    double refresh_hz; /* 0 picks a fixed rate that keeps the detail, CRT_USUAL_REFRESH_HZ at most. */
    double speed;      /* In full-scale units a second. Unless 0, the refresh rate follows from it. */
    double dwell_s, jump_s;
    double blanking_s; /* How long the beam waits for its light to go out, or to come on. */
    double
        top_speed; /* That the deflection can follow, in full-scale units a second. 0 stands for a tube's. */
} crt_tracer_options;

enum { CRT_USUAL_REFRESH_HZ = 60, CRT_STEADY_REFRESH_HZ = 40 };

/* Over the redraws since the subject was set. */
typedef struct crt_tracer_report {
    double slowest_hz, fastest_hz;
    double detailed_hz;    /* The highest refresh rate that would keep the detail. */
    double drawing_share;  /* Of the time, in the last redraw. The rest went on jumps and corners. */
    double left_out_share; /* Of a ranked subject's length, at worst. */
    bool leaves_out_dots;  /* That subject has no lines, and the share is of its dots. */
    size_t most_strokes;
    bool is_still; /* Every redraw is the same. */
} crt_tracer_report;

typedef struct crt_tracer crt_tracer;

crt_tracer *crt_tracer_create(double rate_hz, bool has_z, crt_error *err);
void crt_tracer_destroy(crt_tracer *tracer); /* Accepts NULL. */

/* Must come before the first read. Later, the redraw under way is finished first, unless that is slow; the
 * old subject is never drawn again. */
bool crt_tracer_set(crt_tracer *tracer, const crt_subject *subject, const crt_tracer_options *options,
                    crt_error *err);

bool crt_tracer_read(crt_tracer *tracer, crt_beam_sample *samples, size_t count, crt_error *err);

/* How many frames the next reads take to finish a redraw: at least 1, or -1 on failure. */
int64_t crt_tracer_frames_left(crt_tracer *tracer, crt_error *err);

/* Quick, except for an animation at a fixed speed, where every earlier redraw must be timed. */
bool crt_tracer_seek(crt_tracer *tracer, int64_t frame, crt_error *err);

crt_tracer_report crt_tracer_get_report(const crt_tracer *tracer);
