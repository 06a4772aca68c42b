#include "app/panel/damage.h"

#include "base/numeric.h"

#include <stdlib.h>
#include <string.h>

enum { CELL_PX = 32 };

static size_t grid_bytes(const crt_damage *damage) {
    return (size_t)damage->columns * damage->rows * sizeof(uint64_t);
}

static bool resize(crt_damage *damage, crt_size size) {
    crt_damage_release(damage);
    *damage = (crt_damage){.size = size,
                           .columns = (size.width_px + CELL_PX - 1) / CELL_PX,
                           .rows = (size.height_px + CELL_PX - 1) / CELL_PX};
    damage->hashes = malloc(grid_bytes(damage));
    damage->before = malloc(grid_bytes(damage));
    return damage->hashes && damage->before && memset(damage->hashes, 0xFF, grid_bytes(damage));
}

void crt_damage_release(crt_damage *damage) {
    free(damage->changed.items);
    free(damage->covered.items);
    free(damage->hashes);
    free(damage->before);
}

static crt_rect cells(int column, int row, int count) {
    return (crt_rect){(float)(column * CELL_PX), (float)(row * CELL_PX), (float)(count * CELL_PX), CELL_PX};
}

static void stamp(crt_damage *damage, const crt_shape *shape) {
    uint64_t words[sizeof *shape / sizeof(uint64_t)], hash = 0;
    memcpy(words, shape, sizeof words);
    for (size_t i = 0; i < CRT_COUNT(words); i++)
        hash = crt_hash(hash ^ words[i]);
    crt_rect bounds = crt_shape_bounds(shape);
    int last_column = CRT_MIN((int)crt_rect_right(bounds) / CELL_PX, damage->columns - 1);
    int last_row = CRT_MIN((int)crt_rect_bottom(bounds) / CELL_PX, damage->rows - 1);
    for (int row = CRT_MAX((int)bounds.y / CELL_PX, 0); row <= last_row; row++)
        for (int column = CRT_MAX((int)bounds.x / CELL_PX, 0); column <= last_column; column++) {
            uint64_t *cell = &damage->hashes[row * damage->columns + column];
            if (shape->stroke_px == 0 || crt_shape_touches(shape, cells(column, row, 1)))
                *cell = *cell * 31 + hash;
        }
}

static bool add_run(crt_rects *rects, crt_rect run) {
    for (size_t i = 0; i < rects->count; i++) {
        crt_rect *above = &rects->items[i];
        if (above->x == run.x && above->width == run.width && crt_rect_bottom(*above) == run.y) {
            above->height += run.height;
            return true;
        }
    }
    return crt_array_push(rects, run);
}

/* Lists the cells that differ from `reference`, or from an empty cell if that is NULL. */
static bool collect(const crt_damage *damage, const uint64_t *reference, crt_rects *rects) {
    rects->count = 0;
    for (int row = 0; row < damage->rows; row++)
        for (int column = 0, run = 0; column <= damage->columns; column++) {
            int cell = row * damage->columns + column;
            bool differs =
                column < damage->columns && damage->hashes[cell] != (reference ? reference[cell] : 0);
            if (!differs && run > 0 && !add_run(rects, cells(column - run, row, run)))
                return false;
            run = differs ? run + 1 : 0;
        }
    return true;
}

bool crt_damage_assess(crt_damage *damage, const crt_canvas *canvas) {
    crt_size size = canvas->size;
    if (!crt_same_size(size, damage->size) && !resize(damage, size))
        return false;
    memcpy(damage->before, damage->hashes, grid_bytes(damage));
    memset(damage->hashes, 0, grid_bytes(damage));
    for (size_t i = 0; i < canvas->shapes.count; i++)
        stamp(damage, &canvas->shapes.items[i]);
    return collect(damage, damage->before, &damage->changed) && collect(damage, NULL, &damage->covered);
}
