/* Monsters, items and furniture as stroke figures. */
#pragma once

#include "generator/doom/walls.h"

typedef struct crt_doom_things crt_doom_things;

/* The map must outlive it. `omissions` is set if the map has things of unknown types. */
crt_doom_things *crt_doom_things_create(const crt_doom_map *map, crt_error *omissions, crt_error *err);
void crt_doom_things_destroy(crt_doom_things *things); /* Accepts NULL. */

/* Adds a billboard for each that may be visible. */
void crt_doom_add_things(const crt_doom_things *things, const crt_doom_sight *sight,
                         const crt_doom_pose *pose, crt_model *model);
