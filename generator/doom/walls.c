#include "generator/doom/walls.h"

#define DOOR_MARK 10.0F /* Half the width of the arrowhead on a door. */

/* A strip of wall that the side shows. It is not there unless its top is above its bottom. */
typedef struct band {
    float bottom, top;
} band;

typedef struct face {
    band bands[2]; /* Below the opening, and above it. */
    bool is_door;
} face;

typedef struct builder {
    crt_model *model;
    const crt_doom_map *map;
    const crt_doom_pose *pose;
    crt_point ends[2];
    const crt_doom_sector *front;
} builder;

static face face_of(const crt_doom_map *map, uint32_t side) {
    const crt_doom_line *line = &map->lines.items[side / 2];
    const crt_doom_sector *front = &map->sectors.items[line->sectors[side % 2]];
    if (line->sectors[1] == CRT_DOOM_NONE)
        return (face){.bands = {{front->floor, front->ceiling}}};
    const crt_doom_sector *back = &map->sectors.items[line->sectors[!(side % 2)]];
    if (front->has_sky && back->has_sky)
        return (face){.bands = {{front->floor, back->floor}}};
    return (face){{{front->floor, CRT_MIN(back->floor, front->ceiling)},
                   {CRT_MAX(back->ceiling, front->floor), front->ceiling}},
                  back->highest_ceiling > back->resting_ceiling && !line->is_secret};
}

static uint32_t add_vertex(const builder *self, crt_point place, float height) {
    vec3 vertex;
    crt_doom_to_model(self->pose, place, height, vertex);
    return crt_model_add_vertex(self->model, vertex[0], vertex[1], vertex[2]);
}

static void add_wire(const builder *self, crt_point from, float from_height, crt_point to, float to_height) {
    uint32_t first = add_vertex(self, from, from_height);
    crt_model_add_line(self->model, first, add_vertex(self, to, to_height), crt_doom_brightness(self->front));
}

static void add_level(const builder *self, float height) {
    add_wire(self, self->ends[0], height, self->ends[1], height);
}

/* A facet runs on into the floor or ceiling, to beyond the picture's edge, and so hides all that they would.
 * An infinite height stands for that. */
static void add_screen(const builder *self, float bottom, float top) {
    float eye = self->pose->feet + CRT_DOOM_EYE_HEIGHT;
    float reach = 4 * fmaxf(crt_distance(self->ends[0], self->pose->place),
                            crt_distance(self->ends[1], self->pose->place));
    bottom = CRT_MAX(bottom, eye - reach);
    top = CRT_MIN(top, eye + reach);
    if (bottom >= top)
        return;
    uint32_t corners[4];
    for (int i = 0; i < 4; i++)
        corners[i] = add_vertex(self, self->ends[i == 1 || i == 2], i < 2 ? bottom : top);
    crt_model_add_facet(self->model, corners, false);
}

static void add_screens(const builder *self, const crt_doom_line *line) {
    float bottom = 0, top = 0;
    if (line->sectors[1] != CRT_DOOM_NONE)
        crt_doom_opening(self->map, line, &bottom, &top);
    if (bottom >= top) {
        add_screen(self, -INFINITY, INFINITY);
    } else {
        add_screen(self, -INFINITY, bottom);
        add_screen(self, top, INFINITY);
    }
}

/* The tops and bottoms of the bands, and the edges beyond which the floor drops or the ceiling rises. */
static void add_levels(const builder *self, const face *own) {
    band lower = own->bands[0], upper = own->bands[1];
    if (lower.top > lower.bottom && upper.top > upper.bottom && lower.top >= upper.bottom && !own->is_door) {
        add_level(self, lower.bottom);
        add_level(self, upper.top);
        return;
    }
    if (lower.top != lower.bottom)
        add_level(self, lower.bottom);
    if (lower.top > lower.bottom)
        add_level(self, lower.top);
    if (upper.top != upper.bottom)
        add_level(self, upper.top);
    if (upper.top > upper.bottom)
        add_level(self, upper.bottom);
}

/* The upright edge of a band, less the parts where the next side's bands carry it on. */
static void add_upright(const builder *self, crt_point place, band own, const face *next) {
    for (int i = 0; i < 2; i++) {
        band other = next->bands[i];
        if (other.top <= other.bottom)
            continue;
        if (other.bottom > own.bottom && own.top > own.bottom)
            add_wire(self, place, own.bottom, place, CRT_MIN(other.bottom, own.top));
        own.bottom = CRT_MAX(own.bottom, other.top);
    }
    if (own.top > own.bottom)
        add_wire(self, place, own.bottom, place, own.top);
}

/* The floor and ceiling just in front of a corner hide the rest of it, which no facet does. */
static band room_before(const builder *self, crt_point corner) {
    float share = 0.25F / (1 + crt_distance(corner, self->pose->place));
    uint32_t index = crt_doom_sector_at(self->map, crt_point_between(corner, self->pose->place, share));
    if (index == CRT_DOOM_NONE)
        return (band){-INFINITY, INFINITY};
    const crt_doom_sector *sector = &self->map->sectors.items[index];
    return (band){sector->floor, sector->has_sky && self->front->has_sky ? INFINITY : sector->ceiling};
}

static void add_uprights(const builder *self, const face *own, int end, uint32_t next_side) {
    if (own->bands[0].top <= own->bands[0].bottom && own->bands[1].top <= own->bands[1].bottom)
        return;
    face next = {0};
    if (next_side != CRT_DOOM_NONE && crt_doom_side_towards(&self->map->lines.items[next_side / 2],
                                                            self->pose->place) == (int)(next_side % 2))
        next = face_of(self->map, next_side);
    if (next.is_door != own->is_door)
        next = (face){0};
    band room = room_before(self, self->ends[end]);
    for (int i = 0; i < 2; i++)
        add_upright(self, self->ends[end],
                    (band){CRT_MAX(own->bands[i].bottom, room.bottom), CRT_MIN(own->bands[i].top, room.top)},
                    &next);
}

/* An arrowhead, which rises with the door. */
static void mark_door(const builder *self, band door) {
    float share = DOOR_MARK / crt_distance(self->ends[0], self->ends[1]), height = door.bottom + 36;
    if (share > 0.25F || height + DOOR_MARK > door.top)
        return;
    crt_point tip = crt_point_between(self->ends[0], self->ends[1], 0.5F);
    for (int side = -1; side <= 1; side += 2)
        add_wire(self, crt_point_between(self->ends[0], self->ends[1], 0.5F + (float)side * share), height,
                 tip, height + DOOR_MARK);
}

void crt_doom_add_side(crt_model *model, const crt_doom_map *map, const crt_doom_pose *pose, uint32_t side) {
    const crt_doom_line *line = &map->lines.items[side / 2];
    uint32_t which = side % 2;
    builder self = {
        model, map, pose, {line->ends[which], line->ends[!which]}, &map->sectors.items[line->sectors[which]]};
    face own = face_of(map, side);
    add_screens(&self, line);
    add_levels(&self, &own);
    for (int end = 0; end < 2; end++)
        add_uprights(&self, &own, end, line->in_line[which][end]);
    if (own.is_door && line->special)
        mark_door(&self, own.bands[1]);
}
