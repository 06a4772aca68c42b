#include "generator/doom/movers.h"

#include "base/numeric.h"

#include <stdlib.h>

enum { OPENS = 1, LOWERS = 2, RAISES = 4, TELEPORTS = 8, BY_HAND = 16 };
enum { BUILDS_4 = 32, BUILDS_8 = 64, BUILDS_16 = 128, BUILDS_24 = 256 }; /* Stairs, by their rise. */
enum { TELEPORT_DESTINATION = 14, TAG_COUNT = 65536, DOOR_LIP = 4, MOST_STAIRS = 64 };

/* A door is wide open within the first distance, and at rest beyond the second. */
static const float door_reach[2] = {64, 192}, floor_reach[2] = {40, 128};

/* DOOM's numbers, and from 142 up Boom's. */
static const struct {
    int effect;
    uint16_t specials[40];
} numbered_effects[] = {
    {OPENS | BY_HAND, {1, 26, 27, 28, 31, 32, 33, 34, 117, 118}},
    {OPENS, {2,   4,   29,  40,  46,  61,  63,  86,  90,  99,  103, 105,
             106, 108, 109, 111, 112, 114, 115, 133, 134, 135, 136, 137}},
    {OPENS, {151, 166, 186}},
    {LOWERS,
     {9, 10, 19, 21, 23, 36, 37, 38, 45, 60, 62, 70, 71, 82, 83, 84, 88, 98, 102, 120, 121, 122, 123}},
    {LOWERS, {146, 155, 159, 177, 191, 219, 220, 221, 222, 231, 232, 233, 234}},
    {RAISES, {5,  14, 15, 18, 20, 22, 24, 30, 47,  55,  56,  58,  59,  64,  65,  66, 67,
              68, 69, 91, 92, 93, 94, 95, 96, 101, 119, 128, 129, 130, 131, 132, 140}},
    {RAISES, {142, 143, 144, 147, 148, 149, 158, 160, 161, 176, 178, 179, 180, 227, 228, 229, 230}},
    {LOWERS | RAISES, {53, 87, 162, 181, 235, 236, 237, 238}},
    {BUILDS_8, {7, 8, 256, 258}},
    {BUILDS_16, {100, 127, 257, 259}},
    {TELEPORTS, {39, 97, 207, 208}},
};

/* Boom's generalised specials: a range of numbers for each kind, with its choices in the lower bits. */
static int generalised_effect_of(uint16_t special) {
    enum {
        STAIRS = 0x3000,
        LIFT = 0x3400,
        LOCKED_DOOR = 0x3800,
        DOOR = 0x3C00,
        CEILING = 0x4000,
        FLOOR = 0x6000,
        END = 0x8000
    };
    enum { GOES_UP = 0x40, DOOR_CLOSES = 0x40, STAIRS_GO_UP = 0x100 };
    if (special < STAIRS || special >= END)
        return 0;
    if (special >= FLOOR)
        return special & GOES_UP ? RAISES : LOWERS;
    if (special >= CEILING)
        return special & GOES_UP ? OPENS : 0;
    if (special >= DOOR)
        return special & DOOR_CLOSES ? 0 : OPENS;
    if (special >= LIFT)
        return special >= LOCKED_DOOR ? OPENS : LOWERS;
    return special & STAIRS_GO_UP ? BUILDS_4 << (special >> 6 & 3) : 0;
}

static int effect_of(uint16_t special) {
    enum { PUSHED = 6 }; /* With both bits, the line moves the sector behind it. */
    int generalised = generalised_effect_of(special);
    if (generalised)
        return generalised | ((special & PUSHED) == PUSHED ? BY_HAND : 0);
    for (size_t i = 0; special && i < CRT_COUNT(numbered_effects); i++)
        for (const uint16_t *known = numbered_effects[i].specials; *known; known++)
            if (*known == special)
                return numbered_effects[i].effect;
    return 0;
}

typedef struct mover {
    int effect;
    float lowest_ceiling, next_floor; /* Among its neighbours. */
    uint32_t next_stair;
} mover;

typedef struct tagged {
    int effect;
    uint32_t destination; /* One more than the thing's index. */
} tagged;

static void read_specials(crt_doom_map *map, mover *movers, tagged *tags) {
    for (uint32_t i = 0; i < map->things.count; i++)
        if (map->things.items[i].type == TELEPORT_DESTINATION)
            tags[map->sectors.items[map->things.items[i].sector].tag].destination = i + 1;
    for (size_t i = 0; i < map->lines.count; i++) {
        crt_doom_line *line = &map->lines.items[i];
        int effect = effect_of(line->special);
        if (effect & BY_HAND && line->sectors[1] != CRT_DOOM_NONE)
            movers[line->sectors[1]].effect |= effect;
        if (effect & BY_HAND || !line->tag)
            continue;
        tags[line->tag].effect |= effect;
        if (effect & TELEPORTS && tags[line->tag].destination)
            line->destination = tags[line->tag].destination - 1;
    }
    /* These two move when the last of a map's bosses dies. */
    tags[666].effect |= LOWERS | OPENS;
    tags[667].effect |= RAISES;
    for (size_t i = 0; i < map->sectors.count; i++)
        movers[i] = (mover){movers[i].effect | tags[map->sectors.items[i].tag].effect, INFINITY, INFINITY,
                            CRT_DOOM_NONE};
}

static void meet_neighbour(crt_doom_map *map, mover *movers, const crt_doom_line *line, int side) {
    crt_doom_sector *sector = &map->sectors.items[line->sectors[side]];
    const crt_doom_sector *other = &map->sectors.items[line->sectors[!side]];
    mover *self = &movers[line->sectors[side]];
    self->lowest_ceiling = CRT_MIN(self->lowest_ceiling, other->ceiling);
    if (other->floor > sector->floor)
        self->next_floor = CRT_MIN(self->next_floor, other->floor);
    if (self->effect & LOWERS)
        sector->lowest_floor = CRT_MIN(sector->lowest_floor, other->floor);
    if (side == 0 && self->next_stair == CRT_DOOM_NONE && other->floor_texture == sector->floor_texture)
        self->next_stair = line->sectors[1];
}

/* Several lines may build the same stairs. 0 if none does. */
static float least_rise(int effect) {
    static const float rises[] = {4, 8, 16, 24};
    for (size_t i = 0; i < CRT_COUNT(rises); i++)
        if (effect & BUILDS_4 << i)
            return rises[i];
    return 0;
}

/* Stairs lie flat until they are built, and here they are built from the start. */
static void build_stairs(crt_doom_map *map, mover *movers, uint32_t stair, float rise) {
    float height = map->sectors.items[stair].floor;
    for (int i = 0; i < MOST_STAIRS && stair != CRT_DOOM_NONE; i++) {
        crt_doom_sector *sector = &map->sectors.items[stair];
        height += rise;
        if (height > sector->floor && height < sector->ceiling)
            sector->floor = sector->resting_floor = sector->lowest_floor = sector->highest_floor = height;
        stair = movers[stair].next_stair;
    }
}

static void set_travel(crt_doom_map *map, mover *movers) {
    for (size_t i = 0; i < 2 * map->lines.count; i++) {
        const crt_doom_line *line = &map->lines.items[i / 2];
        if (line->sectors[1] != CRT_DOOM_NONE && line->sectors[0] != line->sectors[1])
            meet_neighbour(map, movers, line, (int)(i % 2));
    }
    for (uint32_t i = 0; i < map->sectors.count; i++) {
        crt_doom_sector *sector = &map->sectors.items[i];
        if (movers[i].effect & OPENS && isfinite(movers[i].lowest_ceiling))
            sector->highest_ceiling = CRT_MAX(sector->ceiling, movers[i].lowest_ceiling - DOOR_LIP);
        if (movers[i].effect & RAISES && movers[i].next_floor < sector->ceiling)
            sector->highest_floor = CRT_MAX(sector->floor, movers[i].next_floor);
        float rise = least_rise(movers[i].effect);
        if (rise > 0)
            build_stairs(map, movers, i, rise);
    }
}

bool crt_doom_find_movers(crt_doom_map *map, crt_error *err) {
    mover *movers = crt_allocate(map->sectors.count, sizeof *movers, err);
    tagged *tags = crt_allocate(TAG_COUNT, sizeof *tags, err);
    bool has_room = movers && tags;
    if (has_room) {
        read_specials(map, movers, tags);
        set_travel(map, movers);
    }
    free(movers);
    free(tags);
    return has_room;
}

static float nearness(float distance, const float reach[2]) {
    float share = CRT_CLAMP((reach[1] - distance) / (reach[1] - reach[0]), 0, 1);
    return crt_smoothstep(share);
}

/* The nearest of a sector's lines moves it furthest. */
static void approach(crt_doom_sector *sector, float distance, float feet) {
    float opened = nearness(distance, door_reach) * (sector->highest_ceiling - sector->resting_ceiling);
    sector->ceiling = CRT_MAX(sector->ceiling, sector->resting_ceiling + opened);
    float moved = nearness(distance, floor_reach) *
                  (CRT_CLAMP(feet, sector->lowest_floor, sector->highest_floor) - sector->resting_floor);
    if (fabsf(moved) > fabsf(sector->floor - sector->resting_floor))
        sector->floor = sector->resting_floor + moved;
}

void crt_doom_move_sectors(crt_doom_map *map, crt_point place, float feet) {
    crt_doom_sector *sectors = map->sectors.items;
    for (size_t i = 0; i < map->sectors.count; i++) {
        sectors[i].floor = sectors[i].resting_floor;
        sectors[i].ceiling = sectors[i].resting_ceiling;
    }
    for (size_t i = 0; i < map->lines.count; i++) {
        const crt_doom_line *line = &map->lines.items[i];
        if (line->sectors[1] == CRT_DOOM_NONE)
            continue;
        float distance = crt_distance(place, crt_doom_nearest_on(line, place));
        for (int side = 0; side < 2 && distance < door_reach[1]; side++)
            approach(&sectors[line->sectors[side]], distance, feet);
    }
    uint32_t underfoot = crt_doom_sector_at(map, place);
    if (underfoot != CRT_DOOM_NONE)
        approach(&sectors[underfoot], 0, feet);
}
