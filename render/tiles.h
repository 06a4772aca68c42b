/* Which parts of the screen hold any light. Most of a scope's screen is dark, and costs nothing there. */
#pragma once

#include "base/error.h"
#include "base/numeric.h"
#include "base/param.h"

enum { CRT_TILE_PX = 16 };

typedef enum crt_tile_state {
    CRT_TILE_DARK,
    CRT_TILE_DYING, /* Too faint to matter from this frame on: its planes must be set to zero. */
    CRT_TILE_LIT,
} crt_tile_state;

typedef struct crt_tile {
    float fresh, older; /* Bounds on any pixel's light from this frame's marks, and from all before. */
    crt_tile_state state;
} crt_tile;

/* Pixels from `left` up to `right`, whose tiles are all in one state. An empty run ends a row's list. */
typedef struct crt_tile_run {
    int left, right;
    crt_tile_state state;
} crt_tile_run;

typedef struct crt_tiles {
    int width_px, columns, rows;
    crt_tile_run *runs;
    crt_tile *at; /* [row][column], bottom row first. */
} crt_tiles;

/* Replaces whatever was there with dark tiles. */
bool crt_tiles_reset(crt_tiles *tiles, crt_size size, crt_error *err);

void crt_tiles_release(crt_tiles *tiles);
void crt_tiles_clear(crt_tiles *tiles);
/* Lights every tile as brightly as the brightest of `other`, if that has any light. */
void crt_tiles_flood(crt_tiles *tiles, const crt_tiles *other);

static inline crt_tile_run *crt_tiles_runs(const crt_tiles *tiles, int row) {
    return tiles->runs + (ptrdiff_t)row * (tiles->columns + 1);
}

/* It may be empty. */
static inline crt_tile_run crt_run_within(crt_tile_run run, crt_tile_run bounds) {
    return (crt_tile_run){CRT_MAX(run.left, bounds.left), CRT_MIN(run.right, bounds.right), run.state};
}

/* A frame is: fade, a touch for each mark, settle. */
void crt_tiles_fade(crt_tiles *tiles, float keep);
void crt_tiles_touch(crt_tiles *tiles, const float from_px[2], const float to_px[2], const float reach_px[2],
                     float peak);
void crt_tiles_settle(crt_tiles *tiles, float faintest);
