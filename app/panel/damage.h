/* Finds what changed between one draw list and the next, by hashing the shapes that touch each cell of a
 * grid. Widgets can then draw everything every frame, and only a changed readout costs any pixels. */
#pragma once

#include "app/panel/canvas.h"

typedef CRT_ARRAY(crt_rect) crt_rects;

/* All zero to begin with. The rectangles are in pixels, and those of one list never overlap. */
typedef struct crt_damage {
    crt_rects changed;
    crt_rects covered; /* Where there is anything at all. */
    crt_size size;
    int columns, rows;
    uint64_t *hashes, *before;
} crt_damage;

/* False when memory runs out. */
bool crt_damage_assess(crt_damage *damage, const crt_canvas *canvas);
void crt_damage_release(crt_damage *damage);
