/* A short stretch of time in the scope: two deflections and the beam current. */
#pragma once

#include "sim/cubic.h"
#include "sim/tint.h"

typedef struct crt_stroke {
    double start_s, end_s;
    crt_cubic div[2]; /* Channels A and B up to the time base; X and Y after it. */
    double z_from, z_to;
    int trace; /* 1 where the second of two chopped traces overlaps the first in time, else 0. */
    crt_tint tint;
} crt_stroke;

typedef struct crt_stroke_sink {
    void (*take)(void *context, const crt_stroke *stroke);
    void *context;
} crt_stroke_sink;

static inline crt_stroke crt_stroke_between(const crt_stroke *whole, double start_s, double end_s) {
    if (start_s == whole->start_s && end_s == whole->end_s)
        return *whole;
    double per_s = 1 / (whole->end_s - whole->start_s);
    double start = (start_s - whole->start_s) * per_s, length = (end_s - start_s) * per_s;
    double z_rise = whole->z_to - whole->z_from;
    return (crt_stroke){
        .start_s = start_s,
        .end_s = end_s,
        .div = {crt_cubic_part(whole->div[0], start, length), crt_cubic_part(whole->div[1], start, length)},
        .z_from = whole->z_from + z_rise * start,
        .z_to = whole->z_from + z_rise * (start + length),
        .trace = whole->trace,
        .tint = whole->tint,
    };
}
