/* The tour of a map: a smooth walk along the explorer's routes, which begins again when they run out. It is
 * planned as far as it is asked for, and is the same whatever was asked before. */
#pragma once

#include "generator/doom/walker.h"

typedef struct crt_doom_guide crt_doom_guide;

/* The map must outlive it. */
crt_doom_guide *crt_doom_guide_create(const crt_doom_map *map, crt_error *err);
void crt_doom_guide_destroy(crt_doom_guide *guide); /* Accepts NULL. */

bool crt_doom_guide_pose(crt_doom_guide *guide, double time_s, crt_doom_pose *pose, crt_error *err);
