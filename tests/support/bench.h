/* A scope fed from a formula, for tests of sim/ and render/. */
#pragma once

#include "render/renderer.h"
#include "sim/scope.h"

/* Fills one frame's channels for the time t. */
typedef void wave_function(double t, const double *p, float *frame);

typedef struct bench {
    crt_settings settings;
    crt_scope *scope;
    double rate_hz;
    int channel_count;
    const char *channels; /* Their roles, in place of the count. */
    wave_function *wave;
    double p[6];  /* The wave's parameters. */
    size_t block; /* Frames to a push; 0 pushes just what is wanted. */
    int64_t next_frame;
    crt_segments segments;
} bench;

/* `flags` are space-separated KEY=VALUE pairs on top of the ideal preset; `preset=NAME` starts afresh. */
crt_settings settings_with(const char *flags);

/* Set the rate, channel count, wave and parameters first. */
void bench_start(bench *b, const char *flags);
void bench_stop(bench *b);

void bench_feed(bench *b, double until_s);
crt_beam_point bench_beam_at(bench *b, double time_s);
const crt_segments *bench_draw(bench *b, double until_s);

double total_dwell_s(const crt_segments *segments);

/* Exposes every frame from the beam's present time to the one that ends nearest `until_s`. */
void bench_expose(bench *b, crt_renderer *renderer, double until_s);

/* x = p0 sin(2π p1 t + p2), y = p3 sin(2π p4 t + p5) */
wave_function wave_lissajous;
/* x steps from 0 to p0 at the time p1, and y to -p0. */
wave_function wave_step;
