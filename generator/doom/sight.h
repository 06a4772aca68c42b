/* What might be seen from a pose. A fan of rays finds how far the view reaches in each direction before
 * walls, floors and ceilings close it, and whatever begins nearer than that may be visible.
 * Only what shows through a slit between two rays is missed. */
#pragma once

#include "generator/doom/walker.h"

enum { CRT_DOOM_RAYS = 384 };

/* A line's side that faces the eye, as the rays meet it. */
typedef struct crt_doom_span {
    uint32_t side;
    float rays[2];     /* Where it begins and ends, from left to right. */
    float nearness[2]; /* The inverse of its depth there, which changes evenly from ray to ray. */
} crt_doom_span;

/* A gap through a line, as slopes from the eye. */
typedef struct crt_doom_gap {
    float nearness, bottom, top;
} crt_doom_gap;

/* All zero is ready for use. */
typedef struct crt_doom_sight {
    CRT_ARRAY(crt_doom_span) spans; /* Those that may be visible. */

    crt_point eye, ahead;
    float rays_per_slope;
    float closure[CRT_DOOM_RAYS]; /* The nearness at which each ray ends. */
    CRT_ARRAY(crt_doom_gap) gaps[CRT_DOOM_RAYS];
} crt_doom_sight;

/* The view spreads `half_width` to either side at a depth of 1, and sees through everything up to the depth
 * `open_to`. False when memory runs out. */
bool crt_doom_look(crt_doom_sight *sight, const crt_doom_map *map, const crt_doom_pose *pose,
                   float half_width, float open_to);

/* Whether something that faces the eye may be visible. */
bool crt_doom_may_see(const crt_doom_sight *sight, crt_point place, float radius);

void crt_doom_sight_release(crt_doom_sight *sight);

/* What can be seen through a line lies between these heights. Where the sky meets the sky, nothing hangs. */
void crt_doom_opening(const crt_doom_map *map, const crt_doom_line *line, float *bottom, float *top);
