/* Finds routes over a grid of places, each leading through as much as it can of what the others have not. */
#pragma once

#include "generator/doom/walker.h"

typedef struct crt_doom_waypoint {
    crt_point place;
    crt_doom_footing footing;
    bool is_arrival; /* By teleporter, and not on foot. */
} crt_doom_waypoint;

typedef CRT_ARRAY(crt_doom_waypoint) crt_doom_route;
typedef struct crt_doom_explorer crt_doom_explorer;

/* The map must outlive it. */
crt_doom_explorer *crt_doom_explorer_create(const crt_doom_map *map, crt_error *err);
void crt_doom_explorer_destroy(crt_doom_explorer *explorer); /* Accepts NULL. */

/* Replaces the route with the next, which begins where the last ended or, from a dead end, arrives at the
 * map's start. It is empty when nothing is left to see. False when memory runs out. */
bool crt_doom_explore(crt_doom_explorer *explorer, crt_doom_route *route);
