/* The sides of a map's lines as facets and wires. */
#pragma once

#include "generator/doom/sight.h"
#include "generator/solid/model.h"

#define CRT_DOOM_STRETCH 1.2F /* The game's pixels are taller than they are wide. */

/* The model has the walker's eye at its origin, so that single precision is enough, and north at -Z. */
static inline void crt_doom_to_model(const crt_doom_pose *pose, crt_point place, float height, vec3 result) {
    result[0] = place.x - pose->place.x;
    result[1] = CRT_DOOM_STRETCH * (height - pose->feet - CRT_DOOM_EYE_HEIGHT);
    result[2] = pose->place.y - place.y;
}

/* The darkest room stays legible. */
static inline float crt_doom_brightness(const crt_doom_sector *sector) {
    return 0.35F + 0.65F * CRT_MIN(1.15F * sector->light, 1);
}

/* Adds a side that faces the walker. */
void crt_doom_add_side(crt_model *model, const crt_doom_map *map, const crt_doom_pose *pose, uint32_t side);
