/* Builds WADs from plans in text. Each character is a cell of 64 units, with north at the top:
 *   #  rock         .  floor at 0, ceiling at 128     S  the same, with the player facing east
 *   ,  the same heights in a dark sector              i  floor with an imp    m  with one for deathmatches
 *   1 to 4  floors at 24, 48, 72 and 96               h  floor at 25          c  a ceiling at 55
 *   D  a door       L  a lift, raised to 96           T  a teleporter         t  where it leads
 *   o  sky at 128   O  sky at 256
 * Every edge of a cell is a line of its own. */
#pragma once

#include "generator/doom/map.h"

enum { CELL = 64 };
enum { THINGS = 1, LINEDEFS, SIDEDEFS, VERTEXES, SECTORS, LUMPS_IN_MAP };

typedef struct test_wad {
    char bytes[1 << 17];
    size_t size, directory;
} test_wad;

/* Rows end with '/'. The maps are named E1M1, E1M2 and so on, and NULL follows the last plan. The result
 * lasts until the next call. */
test_wad *wad_of(const char *const *plans);

/* The first map of a plan, with its movers found. */
crt_doom_map map_of(const char *plan);

void put_word(char *at, int value);
void put_long(char *at, size_t value);

/* The directory's entry for a lump, and the lump itself. */
char *entry_of(test_wad *wad, int which);
char *lump_of(test_wad *wad, int which);

/* The character of the plan at a place. The top left cell has its top left corner at the origin. */
char cell_at(const char *plan, crt_point place);
