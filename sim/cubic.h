/* Between samples every signal in the scope is a cubic in s, which runs from 0 to 1. */
#pragma once

#include <math.h>

typedef struct crt_cubic {
    double c0, c1, c2, c3;
} crt_cubic;

static inline crt_cubic crt_cubic_line(double from, double to) {
    return (crt_cubic){from, to - from, 0, 0};
}

/* The cubic with these values and slopes at its two ends. */
static inline crt_cubic crt_cubic_hermite(double from, double from_slope, double to, double to_slope) {
    double rise = to - from;
    return (crt_cubic){from, from_slope, 3 * rise - 2 * from_slope - to_slope,
                       from_slope + to_slope - 2 * rise};
}

static inline double crt_cubic_at(crt_cubic p, double s) {
    return p.c0 + s * (p.c1 + s * (p.c2 + s * p.c3));
}

static inline double crt_cubic_end(crt_cubic p) {
    return (p.c0 + p.c1) + (p.c2 + p.c3);
}

static inline double crt_cubic_mean(crt_cubic p) {
    return (p.c0 + p.c1 * 0.5) + (p.c2 * (1.0 / 3) + p.c3 * 0.25);
}

/* The stretch from `start` to `start + length`, as a cubic of its own. */
static inline crt_cubic crt_cubic_part(crt_cubic p, double start, double length) {
    return (crt_cubic){crt_cubic_at(p, start), (p.c1 + start * (2 * p.c2 + 3 * start * p.c3)) * length,
                       (p.c2 + 3 * start * p.c3) * length * length, p.c3 * length * length * length};
}

static inline crt_cubic crt_cubic_scaled(crt_cubic p, double gain, double offset) {
    return (crt_cubic){p.c0 * gain + offset, p.c1 * gain, p.c2 * gain, p.c3 * gain};
}

static inline crt_cubic crt_cubic_mix(crt_cubic p, double p_gain, crt_cubic q, double q_gain) {
    return (crt_cubic){p.c0 * p_gain + q.c0 * q_gain, p.c1 * p_gain + q.c1 * q_gain,
                       p.c2 * p_gain + q.c2 * q_gain, p.c3 * p_gain + q.c3 * q_gain};
}

/* The cubic never strays further than this from its start. */
static inline double crt_cubic_reach(crt_cubic p) {
    return fabs(p.c1) + fabs(p.c2) + fabs(p.c3);
}

/* Nor further than this from its chord, travelled at constant speed. */
static inline double crt_cubic_sag(crt_cubic p) {
    return fabs(p.c2 + 1.5 * p.c3) * 0.25 + fabs(p.c3) * 0.05;
}
