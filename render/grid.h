/* A small image of floats with a border of zeros, so that filters need no tests at the edges. */
#pragma once

#include "base/error.h"

#include <stddef.h>

enum { CRT_GRID_BLOCK = 16 }; /* Filters work on this many cells at once, so rows have as many to spare. */

typedef struct crt_grid {
    int width, height;
    ptrdiff_t stride;
    float *cells; /* Cell (0, 0). */
    float *memory;
} crt_grid;

/* Replaces whatever the grid held with zeros. */
bool crt_grid_reset(crt_grid *grid, int width, int height, int border, crt_error *err);
void crt_grid_release(crt_grid *grid);

static inline float *crt_grid_row(const crt_grid *grid, int row) {
    return grid->cells + row * grid->stride;
}

/* to[i] = sum over k from -radius to radius of weights[|k|] * from[i + k * step], added to it if `add`. */
void crt_filter_row(float *to, const float *from, int count, ptrdiff_t step, const float *weights, int radius,
                    bool add);

/* Averages each two by two cells. */
void crt_grid_halve(const crt_grid *fine, const crt_grid *coarse);

/* Adds the coarse grid to one twice as fine, interpolating. Needs a border of 1. */
void crt_grid_add_doubled(const crt_grid *coarse, const crt_grid *fine);
