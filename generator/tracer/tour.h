/* The order and direction in which to draw a drawing's paths, so that the beam travels little between them.
 */
#pragma once

#include "generator/drawing.h"

#include <stdint.h>

typedef struct crt_visit {
    uint32_t path;
    float entry;   /* Where to join a closed path, as a share of its points, which may change in number. */
    bool reversed; /* For an open one. */
    bool doubled;  /* An open one is drawn there and back at twice the speed, and so joined like a closed one.
                    */
} crt_visit;

/* It suits any drawing with as many paths, so an animation can keep its order. */
typedef CRT_ARRAY(crt_visit) crt_tour;

/* Every coordinate must be finite. A beam that cannot be blanked hides its travel by doubling back along a
 * path, and does so less as the drawing's length nears `capacity`, which is 0 for never. */
bool crt_tour_plan(crt_tour *tour, const crt_drawing *drawing, double capacity, crt_error *err);

/* Copies a tour, joining each loop anew where the drawing has moved well away from the planned place. */
bool crt_tour_refit(crt_tour *fitted, const crt_tour *planned, const crt_drawing *drawing, crt_error *err);

/* The length of all its jumps, with the one back to the start. */
double crt_tour_travel(const crt_tour *tour, const crt_drawing *drawing);

/* The points of one visit, in the order drawn. */
typedef struct crt_walk {
    const crt_point *points;
    const float *shades; /* May be NULL. */
    size_t count, first;
    bool reversed, closed, doubled;
} crt_walk;

crt_walk crt_walk_of(const crt_drawing *drawing, crt_visit visit);

static inline size_t crt_walk_last_step(const crt_walk *walk) {
    return (walk->count - 1) * (walk->doubled ? 2 : 1);
}

static inline size_t crt_walk_index(const crt_walk *walk, size_t step) {
    size_t lap = crt_walk_last_step(walk), index = walk->reversed ? lap - step : walk->first + step;
    index = index <= lap ? index : index - lap;
    return index < walk->count ? index : lap - index;
}

static inline crt_point crt_walk_point(const crt_walk *walk, size_t step) {
    return walk->points[crt_walk_index(walk, step)];
}

/* Of the line that ends at this step, from 1 up. */
static inline float crt_walk_shade(const crt_walk *walk, size_t step) {
    if (!walk->shades)
        return 1;
    size_t from = crt_walk_index(walk, step - 1), to = crt_walk_index(walk, step);
    return walk->shades[from == to + 1 && !walk->closed ? from : to];
}
