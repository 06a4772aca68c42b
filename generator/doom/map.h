/* A DOOM map. Lengths are in its own units, of which a player is 56 tall. +X is east and +Y north. */
#pragma once

#include "base/numeric.h"
#include "generator/drawing.h"

#define CRT_DOOM_NONE UINT32_MAX
#define CRT_DOOM_REACH 48.0F /* See crt_doom_lines_near. */

typedef struct crt_doom_sector {
    float floor, ceiling; /* As they are now. */
    float resting_floor, resting_ceiling;
    float lowest_floor, highest_floor, highest_ceiling; /* That it can move to. */
    float light;                                        /* 0 to 1. */
    uint64_t floor_texture;
    uint16_t tag;
    bool has_sky;
} crt_doom_sector;

/* Side 0 runs from the first end to the second and side 1 back again, each with its sector on its right. A
 * side's number is twice its line's, plus 0 or 1. */
typedef struct crt_doom_line {
    crt_point ends[2];
    uint32_t sectors[2];    /* The second is CRT_DOOM_NONE behind a solid wall. */
    uint32_t in_line[2][2]; /* For each side, those that run straight into it and on from it, if any. */
    uint32_t destination;   /* The thing that it teleports to, if any. */
    uint16_t special, tag;  /* What it does, and to which sectors. */
    bool blocks, is_secret; /* A secret door looks like a wall. */
} crt_doom_line;

typedef struct crt_doom_thing {
    crt_point place;
    float heading_rad; /* Anticlockwise from east. */
    uint32_t sector;
    uint16_t type;
} crt_doom_thing;

typedef struct crt_doom_map {
    CRT_ARRAY(crt_doom_sector) sectors;
    CRT_ARRAY(crt_doom_line) lines;
    CRT_ARRAY(crt_doom_thing) things; /* Of a game for one player. */
    crt_doom_thing start;

    /* Square blocks, each with a run of `block_lines`. */
    crt_point corner;
    int columns, rows;
    uint32_t *block_starts, *block_lines;
} crt_doom_map;

typedef struct crt_doom_line_list {
    const uint32_t *first, *end;
} crt_doom_line_list;

/* Sorts the lines into blocks, and finds how they continue and the sector of each thing. */
bool crt_doom_map_index(crt_doom_map *map, crt_error *err);
void crt_doom_map_release(crt_doom_map *map);

/* Every line within CRT_DOOM_REACH, and some others. */
crt_doom_line_list crt_doom_lines_near(const crt_doom_map *map, crt_point place);

/* CRT_DOOM_NONE outside the map. */
uint32_t crt_doom_sector_at(const crt_doom_map *map, crt_point place);

/* Above 0 where `place` is to the left of the way from `from` to `to`. */
static inline float crt_doom_leftness(crt_point from, crt_point to, crt_point place) {
    return (to.x - from.x) * (place.y - from.y) - (to.y - from.y) * (place.x - from.x);
}

/* The side that faces a place. */
static inline int crt_doom_side_towards(const crt_doom_line *line, crt_point place) {
    return crt_doom_leftness(line->ends[0], line->ends[1], place) > 0;
}

static inline crt_point crt_doom_nearest_on(const crt_doom_line *line, crt_point place) {
    crt_point from = line->ends[0], to = line->ends[1];
    float share = ((place.x - from.x) * (to.x - from.x) + (place.y - from.y) * (to.y - from.y)) /
                  crt_squared_distance(from, to);
    return crt_point_between(from, to, CRT_CLAMP(share, 0, 1));
}
