/* What a scene shows at one instant: polylines in full-scale units, with +X right and +Y up. */
#pragma once

#include "base/memory.h"

#include <math.h>

/* Scenes flatten their curves to within this of the true ones. */
#define CRT_FLATNESS 3e-4F

typedef struct crt_point {
    float x, y;
} crt_point;

static inline float crt_squared_distance(crt_point a, crt_point b) {
    return (a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y);
}

static inline float crt_distance(crt_point a, crt_point b) {
    return sqrtf(crt_squared_distance(a, b));
}

static inline crt_point crt_point_between(crt_point from, crt_point to, float share) {
    return (crt_point){from.x + share * (to.x - from.x), from.y + share * (to.y - from.y)};
}

/* A colour as shares of power, the largest of which is 1. */
typedef struct crt_hue {
    float red, green, blue;
} crt_hue;

#define CRT_WHITE_HUE ((crt_hue){1, 1, 1})

/* From a screen's colour. A beam cannot draw black, so each is raised to full strength, and the darkest turn
 * white. */
crt_hue crt_hue_of(double red, double green, double blue);

/* A path whose last point equals its first is closed, and one of a single point is a dot. */
typedef struct crt_polyline {
    size_t first, count; /* In the drawing's points. */
    float brightness;    /* 0 to 1. */
    crt_hue hue;
} crt_polyline;

typedef struct crt_drawing {
    CRT_ARRAY(crt_point) points;
    CRT_ARRAY(crt_polyline) paths;
    /* Empty, or one for each point: the share of its path's brightness that the line to that point has. */
    CRT_ARRAY(float) shades;
    bool out_of_memory; /* Set by any call that could not add its point, so that callers check once. */
} crt_drawing;

/* Starts a white path. */
void crt_drawing_move(crt_drawing *drawing, crt_point to, float brightness);

/* Extends the last path. */
void crt_drawing_line(crt_drawing *drawing, crt_point to);

/* Colours the last path. */
void crt_drawing_colour(crt_drawing *drawing, crt_hue hue);

/* Empties the drawing and keeps its memory. */
void crt_drawing_clear(crt_drawing *drawing);
void crt_drawing_release(crt_drawing *drawing);
