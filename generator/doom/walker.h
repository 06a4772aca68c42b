/* Where a body can stand and go, and one that a driver steers. */
#pragma once

#include "generator/content.h"
#include "generator/doom/map.h"

#define CRT_DOOM_EYE_HEIGHT 41.0F
#define CRT_DOOM_HIGHEST_STEP 24.0F
#define CRT_DOOM_BODY_HEIGHT 56.0F
#define CRT_DOOM_BODY_RADIUS 15.0F

typedef struct crt_doom_pose {
    crt_point place;
    float feet; /* Smoothed over steps. */
    float heading_rad, pitch_rad;
} crt_doom_pose;

static inline crt_doom_pose crt_doom_pose_of(const crt_doom_map *map, const crt_doom_thing *thing) {
    return (crt_doom_pose){thing->place, map->sectors.items[thing->sector].resting_floor, thing->heading_rad,
                           0};
}

/* The heights that feet can have at a place, with every door open. */
typedef struct crt_doom_footing {
    float lowest, highest; /* They differ on a lift. */
    float headroom_limit;  /* Any higher, and the head is in the ceiling. */
    float clearance;       /* From the nearest wall or ledge, up to CRT_DOOM_REACH. */
    bool fits;
    bool is_near_teleporter;
} crt_doom_footing;

crt_doom_footing crt_doom_footing_at(const crt_doom_map *map, crt_point place);

/* False if from this height the step is too high, or the head is in the ceiling. */
bool crt_doom_can_enter(const crt_doom_footing *footing, float feet);

/* Whether a body can go from one footing to another close by, if need be after riding a lift. */
bool crt_doom_can_step(const crt_doom_footing *from, const crt_doom_footing *to);

/* Where a move of up to CRT_DOOM_REACH is teleported to, or NULL. */
const crt_doom_thing *crt_doom_teleport(const crt_doom_map *map, crt_point from, crt_point to);

/* Eases the height that is shown towards the one that is stood on. */
float crt_doom_ease_feet(float shown, float feet, float elapsed_s);

typedef struct crt_doom_walker {
    crt_doom_pose pose;
    float feet, fall_speed;
    crt_point velocity;
} crt_doom_walker;

crt_doom_walker crt_doom_walker_at(const crt_doom_map *map, crt_doom_pose pose);

/* Applies the mouse's part of the steering. */
void crt_doom_walker_look(crt_doom_walker *walker, const crt_steering *steering);

/* Applies the keys' part. */
void crt_doom_walker_advance(crt_doom_walker *walker, const crt_doom_map *map, const crt_steering *steering,
                             float elapsed_s);
