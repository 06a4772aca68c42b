/* Outlines flattened to straight lines, in an element's own coordinates. */
#pragma once

#include "generator/svg/affine.h"
#include "generator/svg/value.h"

typedef struct crt_vertex {
    crt_xy at;
    double distance; /* Along the true curves, from the start of the first subpath. */
} crt_vertex;

typedef struct crt_subpath {
    size_t first, count;
} crt_subpath;

typedef struct crt_outline {
    crt_arena *arena;
    double tolerance;
    bool measures; /* Without it, distances are 0. */
    CRT_ARRAY(crt_vertex) vertices;
    CRT_ARRAY(crt_subpath) subpaths;
} crt_outline;

/* Empties it and keeps its memory. */
void crt_outline_restart(crt_outline *line, double tolerance, bool measures);

void crt_outline_move(crt_outline *line, crt_xy to);
void crt_outline_line(crt_outline *line, crt_xy to);
void crt_outline_close(crt_outline *line);

/* From the last point: an SVG arc's seven numbers. */
void crt_outline_arc(crt_outline *line, const double arc[7]);

void crt_outline_add_path(crt_outline *line, const crt_svg_value *path);

static inline double crt_outline_length(const crt_outline *line) {
    return line->vertices.count ? line->vertices.items[line->vertices.count - 1].distance : 0;
}

/* The point between two neighbouring vertices. */
static inline crt_xy crt_vertex_towards(const crt_vertex *from, double distance) {
    double span = from[1].distance - from->distance;
    return crt_xy_mix(from->at, from[1].at,
                      span > 0 ? CRT_CLAMP((distance - from->distance) / span, 0, 1) : 1);
}

/* It must have two vertices or more. */
crt_xy crt_outline_at(const crt_outline *line, double distance, crt_xy *heading);
