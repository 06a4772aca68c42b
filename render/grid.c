#include "render/grid.h"

#include "base/memory.h"
#include "render/lanes.h"

#include <stdlib.h>

bool crt_grid_reset(crt_grid *grid, int width, int height, int border, crt_error *err) {
    crt_grid_release(grid);
    ptrdiff_t stride = width + 2 * border + CRT_GRID_BLOCK;
    float *memory = crt_allocate((size_t)stride * (size_t)(height + 2 * border), sizeof(float), err);
    if (memory)
        *grid = (crt_grid){width, height, stride, memory + border * stride + border, memory};
    return memory != NULL;
}

void crt_grid_release(crt_grid *grid) {
    free(grid->memory);
    *grid = (crt_grid){0};
}

void crt_filter_row(float *to, const float *from, int count, ptrdiff_t step, const float *weights, int radius,
                    bool add) {
    enum { VECTORS = CRT_GRID_BLOCK / CRT_LANES };
    for (int first = 0; first < count; first += CRT_GRID_BLOCK) {
        const float *centre = from + first;
        crt_real sums[VECTORS];
        for (ptrdiff_t i = 0; i < VECTORS; i++)
            sums[i] = weights[0] * CRT_LANES_AT(centre + i * CRT_LANES);
        for (int k = 1; k <= radius; k++)
            for (ptrdiff_t i = 0; i < VECTORS; i++)
                sums[i] += weights[k] * (CRT_LANES_AT(centre + i * CRT_LANES - k * step) +
                                         CRT_LANES_AT(centre + i * CRT_LANES + k * step));
        for (ptrdiff_t i = 0; i < VECTORS && add; i++)
            sums[i] += CRT_LANES_AT(to + first + i * CRT_LANES);
        for (ptrdiff_t i = 0; i < VECTORS; i++)
            CRT_LANES_AT(to + first + i * CRT_LANES) = sums[i];
    }
}

void crt_grid_halve(const crt_grid *fine, const crt_grid *coarse) {
    for (int row = 0; row < coarse->height; row++) {
        const float *below = crt_grid_row(fine, 2 * row), *above = below + fine->stride;
        float *to = crt_grid_row(coarse, row);
        for (ptrdiff_t i = 0; i < coarse->width; i++)
            to[i] = 0.25F * (below[2 * i] + below[2 * i + 1] + above[2 * i] + above[2 * i + 1]);
    }
}

void crt_grid_add_doubled(const crt_grid *coarse, const crt_grid *fine) {
    for (int row = 0; row < fine->height; row++) {
        const float *near = crt_grid_row(coarse, row / 2), *far = near + (row % 2 ? 1 : -1) * coarse->stride;
        float *restrict to = crt_grid_row(fine, row);
        for (ptrdiff_t i = 0; i < coarse->width; i++) {
            float middle = 0.5625F * near[i] + 0.1875F * far[i];
            to[2 * i] += middle + 0.1875F * near[i - 1] + 0.0625F * far[i - 1];
            to[2 * i + 1] += middle + 0.1875F * near[i + 1] + 0.0625F * far[i + 1];
        }
    }
}
