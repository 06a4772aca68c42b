/* Doors, lifts and teleporters. They need no switch or key, and keep no state: a door is as open as the
 * walker is near, and a floor that can move comes to meet the walker's feet. */
#pragma once

#include "generator/doom/map.h"

/* Works out from the lines' specials how far each sector can move, and where teleporters lead. */
bool crt_doom_find_movers(crt_doom_map *map, crt_error *err);

/* Sets every floor and ceiling for a walker. */
void crt_doom_move_sectors(crt_doom_map *map, crt_point place, float feet);
