/* An area of the picture, as a union of polygons in full-scale units. */
#pragma once

#include "generator/svg/outline.h"

typedef struct crt_edge {
    crt_xy from, to;
    uint32_t polygon;
    bool even_odd;
} crt_edge;

typedef CRT_ARRAY(double) crt_cuts;

/* Starts as {.arena = ...}, and is sealed before it is asked anything. */
typedef struct crt_region {
    crt_arena *arena;
    CRT_ARRAY(crt_edge) edges;
    crt_bounds bounds;
    size_t band_count;
    struct crt_region_band *bands; /* Horizontal strips, each with the edges that cross it. */
} crt_region;

/* Each subpath is closed, as for filling. */
void crt_region_add(crt_region *region, const crt_outline *outline, crt_affine map, bool even_odd);
void crt_region_seal(crt_region *region);

/* `with_border` says whether points on the border count, give or take the rounding of exported numbers. */
bool crt_region_holds(const crt_region *region, crt_xy point, bool with_border);

/* Adds the fractions of the way at which the line crosses an edge. */
void crt_region_cut(const crt_region *region, crt_xy from, crt_xy to, crt_arena *arena, crt_cuts *cuts);
