/* What the beam and the phosphor did while a bench was watched. */
#pragma once

#include "app/lesson/bench.h"
#include "render/renderer.h"
#include "sim/measure.h"

enum { CRT_OBSERVED_POINTS = 1 << 15, CRT_OBSERVED_FRAMES = 100, CRT_OBSERVED_COLUMNS = 160 };

#define CRT_OBSERVED_WIDTH_DIV 10.0

typedef struct crt_observation {
    const crt_bench *bench; /* Set these three. */
    double settle_s, watch_s;

    crt_beam_point points[CRT_OBSERVED_POINTS]; /* Evenly spaced, from the watch's start to its end. */
    crt_measures path;                          /* Of the points: channel A is X, and a volt is a division. */
    /* The light of each column of the screen, as a share of what a steady beam gives the whole screen. */
    double light[CRT_OBSERVED_FRAMES][CRT_OBSERVED_COLUMNS];
} crt_observation;

bool crt_observe_beam(crt_observation *seen, crt_error *err);
bool crt_observe_light(crt_observation *seen, crt_error *err);

/* The screen as the window would show it after `settle_s`. The caller destroys the renderer. */
crt_renderer *crt_photograph(const crt_bench *bench, double settle_s, crt_size size, crt_error *err);
