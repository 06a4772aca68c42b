#include "render/tiles.h"

#include "base/memory.h"
#include "base/numeric.h"

#include <stdlib.h>
#include <string.h>

static void find_runs(const crt_tiles *tiles) {
    const crt_tile *tile = tiles->at;
    for (int row = 0; row < tiles->rows; row++) {
        crt_tile_run *run = crt_tiles_runs(tiles, row);
        *run = (crt_tile_run){.state = tile->state};
        for (int left = 0; left < tiles->width_px; left += CRT_TILE_PX, tile++) {
            if (tile->state != run->state)
                *++run = (crt_tile_run){.left = left, .state = tile->state};
            run->right = CRT_MIN(left + CRT_TILE_PX, tiles->width_px);
        }
        run[1] = (crt_tile_run){0};
    }
}

bool crt_tiles_reset(crt_tiles *tiles, crt_size size, crt_error *err) {
    crt_tiles_release(tiles);
    tiles->width_px = size.width_px;
    tiles->columns = (size.width_px + CRT_TILE_PX - 1) / CRT_TILE_PX;
    tiles->rows = (size.height_px + CRT_TILE_PX - 1) / CRT_TILE_PX;
    tiles->at = crt_allocate((size_t)tiles->columns * tiles->rows, sizeof *tiles->at, err);
    tiles->runs = crt_allocate((size_t)(tiles->columns + 1) * tiles->rows, sizeof *tiles->runs, err);
    if (tiles->at && tiles->runs)
        find_runs(tiles);
    return tiles->at && tiles->runs;
}

void crt_tiles_release(crt_tiles *tiles) {
    free(tiles->at);
    free(tiles->runs);
}

void crt_tiles_clear(crt_tiles *tiles) {
    memset(tiles->at, 0, (size_t)tiles->columns * tiles->rows * sizeof *tiles->at);
    find_runs(tiles);
}

void crt_tiles_flood(crt_tiles *tiles, const crt_tiles *other) {
    crt_tile brightest = {0};
    for (int i = 0; i < other->columns * other->rows; i++) {
        const crt_tile *tile = &other->at[i];
        brightest = (crt_tile){CRT_MAX(brightest.fresh, tile->fresh), CRT_MAX(brightest.older, tile->older),
                               CRT_MAX(brightest.state, tile->state)};
    }
    for (int i = 0; i < tiles->columns * tiles->rows; i++)
        tiles->at[i] = brightest;
    find_runs(tiles);
}

void crt_tiles_fade(crt_tiles *tiles, float keep) {
    for (int i = 0; i < tiles->columns * tiles->rows; i++) {
        crt_tile *tile = &tiles->at[i];
        /* A dose may come out whole in the frame after its own, and only then starts to fade. */
        tile->older = tile->older * keep + tile->fresh;
        tile->fresh = 0;
    }
}

static int tile_at(float px, int count) {
    return (int)CRT_CLAMP(px * (1.0F / CRT_TILE_PX), 0.0F, (float)(count - 1));
}

void crt_tiles_touch(crt_tiles *tiles, const float from_px[2], const float to_px[2], const float reach_px[2],
                     float peak) {
    const float *low = from_px[1] < to_px[1] ? from_px : to_px, *high = low == from_px ? to_px : from_px;
    int first_row = tile_at(low[1] - reach_px[1], tiles->rows),
        last_row = tile_at(high[1] + reach_px[1], tiles->rows);
    bool steep = high[1] - low[1] > CRT_TILE_PX;
    float slope = steep ? (high[0] - low[0]) / (high[1] - low[1]) : 0;
    for (int row = first_row; row <= last_row; row++) {
        float enter_px = low[0], leave_px = high[0];
        if (steep) { /* Only the stretch that passes near this row. */
            float bottom_px = (float)(row * CRT_TILE_PX) - reach_px[1],
                  top_px = bottom_px + CRT_TILE_PX + 2 * reach_px[1];
            enter_px += slope * CRT_MAX(bottom_px - low[1], 0.0F);
            leave_px += slope * CRT_MIN(top_px - high[1], 0.0F);
        }
        int last_column = tile_at(CRT_MAX(enter_px, leave_px) + reach_px[0], tiles->columns);
        for (int column = tile_at(CRT_MIN(enter_px, leave_px) - reach_px[0], tiles->columns);
             column <= last_column; column++)
            tiles->at[row * tiles->columns + column].fresh += peak;
    }
}

void crt_tiles_settle(crt_tiles *tiles, float faintest) {
    for (int i = 0; i < tiles->columns * tiles->rows; i++) {
        crt_tile *tile = &tiles->at[i];
        if (tile->fresh > 0 || tile->older > faintest)
            tile->state = CRT_TILE_LIT;
        else
            *tile = (crt_tile){.state = tile->state == CRT_TILE_LIT ? CRT_TILE_DYING : CRT_TILE_DARK};
    }
    find_runs(tiles);
}
