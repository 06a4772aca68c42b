/* Cuts any polygon into facets: flat or warped, convex or concave, with or without a keyhole. */
#pragma once

#include "generator/solid/model.h"

/* For a model that just fits the cube from -1 to 1: how far six-digit coordinates may be out. */
#define CRT_MESH_TOLERANCE 1e-5F

/* Moves and scales the points to just fit that cube. Doing so in double precision keeps the shape of a model
 * that lies far from the origin. */
void crt_points_normalise(double (*points)[3], size_t count);

typedef struct crt_polygon_corner {
    uint32_t vertex;
    uint32_t facet; /* The result: where the edge to the next corner lies, or CRT_NO_FACET. */
} crt_polygon_corner;

/* All zero is empty. One serves a whole file, whose time it bounds. */
typedef struct crt_polygon {
    CRT_ARRAY(crt_polygon_corner) corners;
    uint64_t steps;
} crt_polygon;

/* Appends a corner, unless it repeats the last. */
void crt_polygon_extend(crt_polygon *polygon, crt_model *model, uint32_t vertex);

/* Drops a last corner that repeats the first, then adds the facets, and the diagonals if it is warped. A
 * polygon with no width adds nothing. Fails if the file's polygons have taken too long. */
bool crt_polygon_cut(crt_polygon *polygon, crt_model *model, bool one_sided, crt_error *err);
