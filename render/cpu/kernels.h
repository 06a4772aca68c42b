/* The CPU renderer's loops over pixels. kernels.c is compiled once for each instruction set. */
#pragma once

#include "render/plan.h"

#include <stdint.h>

enum {
    CRT_MARK_STEP_PX = 8, /* A mark is drawn this many pixels at a time. */
    CRT_SPARE_PX = 32,    /* Any kernel may run this far past the end of a row. */
};

/* Rows run from the bottom, but for the picture's. */
typedef struct crt_screen {
    ptrdiff_t stride, plane_stride; /* In floats. */
    float *planes;
    uint32_t *faceplate; /* Gain, graticule, room light and dither, a byte each from the lowest. */
    uint32_t *picture;
} crt_screen;

/* One row of tiles. No two bands share a pixel, so the threads' order cannot matter. */
typedef struct crt_band {
    const crt_plan *plan;
    const crt_screen *screen;
    const crt_tile_run *runs;
    int bottom_px, top_px;
    float *scratch; /* CRT_SCRATCH_ROWS rows of the screen's stride. */
} crt_band;

enum { CRT_SCRATCH_ROWS = 2 * CRT_MAX_LAYERS };

typedef struct crt_kernels {
    const char *name;
    void (*faceplate)(const crt_band *band);
    void (*fade)(const crt_band *band);
    void (*deposit)(const crt_band *band, const crt_group *mark);
    void (*light)(const crt_band *band, float *light_s);
    void (*picture)(const crt_band *band, crt_tile_run wanted);
} crt_kernels;

/* Those that this processor can run, fastest first. NULL past the last. */
const crt_kernels *crt_kernels_at(int index);
