/* Points, boxes and affine maps of the plane. They are in double precision, since maps and plans put small
 * drawings at large coordinates. */
#pragma once

#include "base/numeric.h"

#include <stdbool.h>

typedef struct crt_xy {
    double x, y;
} crt_xy;

typedef struct crt_bounds {
    crt_xy low, high;
} crt_bounds;

/* As SVG's matrix(a b c d e f). */
typedef struct crt_affine {
    double a, b, c, d, e, f;
} crt_affine;

#define CRT_NO_BOUNDS ((crt_bounds){{INFINITY, INFINITY}, {-INFINITY, -INFINITY}})

static inline bool crt_xy_equal(crt_xy p, crt_xy q) {
    return p.x == q.x && p.y == q.y;
}

static inline crt_xy crt_xy_mix(crt_xy p, crt_xy q, double t) {
    return t == 1 ? q : (crt_xy){p.x + (q.x - p.x) * t, p.y + (q.y - p.y) * t};
}

static inline double crt_xy_distance(crt_xy p, crt_xy q) {
    return sqrt((q.x - p.x) * (q.x - p.x) + (q.y - p.y) * (q.y - p.y));
}

static inline bool crt_bounds_empty(crt_bounds bounds) {
    return !(bounds.low.x <= bounds.high.x);
}

static inline crt_xy crt_bounds_size(crt_bounds bounds) {
    return (crt_xy){bounds.high.x - bounds.low.x, bounds.high.y - bounds.low.y};
}

/* Corners 0 to 3 go round the box. */
static inline crt_xy crt_bounds_corner(crt_bounds bounds, int corner) {
    return (crt_xy){(corner + 1) & 2 ? bounds.high.x : bounds.low.x,
                    corner & 2 ? bounds.high.y : bounds.low.y};
}

static inline void crt_bounds_include(crt_bounds *bounds, crt_xy p) {
    *bounds = (crt_bounds){{CRT_MIN(p.x, bounds->low.x), CRT_MIN(p.y, bounds->low.y)},
                           {CRT_MAX(p.x, bounds->high.x), CRT_MAX(p.y, bounds->high.y)}};
}

static inline crt_affine crt_affine_shift(double x, double y) {
    return (crt_affine){1, 0, 0, 1, x, y};
}

static inline crt_xy crt_affine_map(crt_affine m, crt_xy p) {
    return (crt_xy){m.a * p.x + m.c * p.y + m.e, m.b * p.x + m.d * p.y + m.f};
}

/* `inner` acts on a point first. */
static inline crt_affine crt_affine_join(crt_affine outer, crt_affine inner) {
    crt_xy origin = crt_affine_map(outer, (crt_xy){inner.e, inner.f});
    return (crt_affine){outer.a * inner.a + outer.c * inner.b,
                        outer.b * inner.a + outer.d * inner.b,
                        outer.a * inner.c + outer.c * inner.d,
                        outer.b * inner.c + outer.d * inner.d,
                        origin.x,
                        origin.y};
}

/* The most that it lengthens any line: its larger singular value. */
static inline double crt_affine_stretch(crt_affine m) {
    return (crt_xy_distance((crt_xy){m.a, m.b}, (crt_xy){-m.d, m.c}) +
            crt_xy_distance((crt_xy){m.a, m.b}, (crt_xy){m.d, -m.c})) /
           2;
}
