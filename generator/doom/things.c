#include "generator/doom/things.h"

#include <stdlib.h>

#define SMALLEST_ANGLE_RAD 0.014F /* Anything that looks smaller would be a blot. */

/* Strokes are points in map units. Each begins with ':', or with '=' to be drawn with its mirror image. */
typedef struct figure {
    uint16_t types[16];
    const char *strokes;
    float scale; /* 0 stands for 1. */
    bool hangs;  /* From the ceiling, with its origin there. */
} figure;

#define SOLDIER "=0 56 4 54 4 48 2 46 10 44 13 33 7 29 8 14 10 0 4 0 0 23"
#define HORNED                                                                                               \
    "=0 52 3 52 8 58 6 49 3 44 12 44 18 34 19 22 14 31 8 35 6 26 11 15 8 6 11 0 5 0 5 13 0 22 =1 48 4 50"
#define SPIDER                                                                                               \
    "=0 52 12 49 19 40 18 30 22 26 12 16 0 15 =20 25 32 36 40 0 =16 20 25 24 27 0 =3 33 11 37 :-18 30 18 30"
#define BALL "=0 56 10 54 19 61 18 49 24 40 25 29 20 17 11 10 0 8"

// clang-format off
static const figure figures[] = {
    /* Monsters. */
    {{3004, 84}, .strokes = SOLDIER ":-9 32 9 38 17 41"},
    {{9}, .strokes = SOLDIER ":-9 31 18 41 19 38 -2 30"},
    {{65}, .strokes = SOLDIER "=0 41 5 38 5 33 0 30", .scale = 1.08F},
    {{3001}, .strokes = HORNED},
    {{3003, 69}, .strokes = HORNED "=0 33 5 39", .scale = 1.25F},
    {{16}, .strokes = HORNED ":14 22 21 22 21 15 14 15 14 22", .scale = 1.9F},
    {{3002, 58}, .strokes = "=0 51 7 50 16 56 14 47 22 41 25 24 18 30 14 20 17 0 7 0 5 14 0 13 =3 42 9 45"
                            "=0 36 3 32 6 37 10 36 7 23 3 27 0 22"},
    {{3005}, .strokes = BALL "=0 47 5 42 0 37 =0 29 5 25 9 30 16 30 9 18 0 16"},
    {{71}, .strokes = BALL "=0 47 7 42 0 37 =0 30 13 28 0 15 =24 36 33 28 29 22"},
    {{3006}, .strokes = "=0 62 4 52 10 57 11 42 7 34 6 26 0 25 =2 40 7 44 6 38 2 40 :-4 31 4 31"},
    {{66}, .strokes = "=0 72 4 69 3 61 0 59 =0 57 10 57 10 65 16 65 16 57 19 42 17 30 =0 35 6 33 8 17 7 0 12 0"
                      "=0 51 8 50 0 44 :0 59 0 35"},
    {{67}, .strokes = "=0 62 6 59 8 52 22 48 33 36 33 24 23 24 23 35 19 38 22 16 17 10 19 0 7 0 0 10 =2 54 5 56"},
    {{64}, .strokes = "=0 70 4 67 2 57 9 56 17 62 20 75 13 53 5 48 3 37 8 20 7 0 4 19 0 32"},
    {{68}, .strokes = SPIDER},
    {{7}, .strokes = SPIDER, .scale = 2.2F},
    /* Weapons: chainsaw, shotguns, chaingun, rocket launcher, and plasma gun and BFG. */
    {{2005}, .strokes = ":-8 5 22 5 26 8 22 11 -8 11 -8 2 -24 2 -24 14 -19 19 -12 19 -8 11"},
    {{2001, 82}, .strokes = ":28 10 -10 10 -28 6 -28 0 -12 6 2 6 2 4 16 4 16 7 28 7 28 10"},
    {{2002}, .strokes = ":26 13 -24 13 -24 2 -2 2 -2 5 26 5 :-2 13 -2 9 26 9 :20 15 20 3"},
    {{2003}, .strokes = ":28 16 20 14 -28 14 -28 6 -8 6 -10 0 -5 0 -2 6 20 6 28 4 28 16"},
    {{2004, 2006}, .strokes = ":26 10 14 15 10 11 6 15 2 11 -2 15 -24 15 -24 0 -16 0 -13 5 16 5 26 10"},
    /* Ammunition: clip, shells, rocket, cell, boxes and backpack. */
    {{2007}, .strokes = "=0 11 3 9 3 0 0 0"},
    {{2008}, .strokes = "=0 7 7 7 7 0 0 0 =2 0 2 7"},
    {{2010}, .strokes = "=0 26 3 20 3 6 6 0 0 2"},
    {{2047, 17}, .strokes = "=0 15 8 15 8 0 0 0 :2 13 -3 7 3 8 -2 2"},
    {{2046, 2048, 2049}, .strokes = "=0 14 14 14 14 0 0 0 =6 3 6 11 :0 3 0 11"},
    {{8}, .strokes = "=0 27 4 26 5 22 10 19 11 0 0 0 =0 11 10 16"},
    /* Health and armour: bottle, kits, helmet, vests, spheres, suit, and map and visor. */
    {{2014}, .strokes = "=0 16 2 16 2 10 6 6 4 0 0 0"},
    {{2011}, .strokes = "=0 14 7 14 7 0 0 0 :-4 7 4 7 :0 3 0 11"},
    {{2012, 2023}, .strokes = "=0 18 14 18 14 0 0 0 =0 15 2 15 2 11 6 11 6 7 2 7 2 3 0 3"},
    {{2015}, .strokes = "=0 14 5 12 7 7 7 0 3 2 3 7 0 6"},
    {{2018, 2019}, .strokes = "=0 15 5 20 15 18 14 12 9 12 7 0 0 0"},
    {{2013, 2022, 2024, 83}, .strokes = "=0 40 6 38 10 34 12 28 10 22 6 18 0 16 =0 35 2 30 7 28 2 26 0 21"},
    {{2025}, .strokes = "=0 54 5 52 5 45 11 42 12 26 7 26 7 8 2 8 0 24 :-3 49 3 49"},
    {{2026, 2045}, .strokes = "=0 22 13 22 13 2 0 2 :-9 8 -3 16 3 8 9 16"},
    /* Keys. */
    {{5, 6, 13, 38, 39, 40}, .strokes = ":0 20 -5 25 0 30 5 25 0 20 0 4 5 4 :0 9 4 9"},
    /* Furniture: barrel, burning barrel, lamp, torches, candle, candelabrum, pillars, trees and stakes. */
    {{2035}, .strokes = "=0 33 7 32 11 30 11 2 7 0 0 -1 =0 27 7 28 11 30 =0 13 7 14 11 16"},
    {{70}, .strokes = "=0 52 4 39 8 45 9 30 11 30 11 0 0 0 :-9 30 9 30"},
    {{2028, 85, 86}, .strokes = "=0 48 6 46 6 36 2 33 2 5 9 0 0 0 :-6 36 6 36"},
    {{44, 45, 46}, .strokes = "=0 88 6 72 2 65 6 64 0 56 =0 8 8 0 :0 56 0 8"},
    {{55, 56, 57}, .strokes = "=0 88 6 72 2 65 6 64 0 56 =0 8 8 0 :0 56 0 8", .scale = 0.72F},
    {{34}, .strokes = "=0 16 2 12 0 9 :0 9 0 0"},
    {{35}, .strokes = "=0 34 10 38 13 46 13 56 =0 7 8 0 :0 60 0 7"},
    {{30, 31, 32, 33, 36, 37, 41, 42}, .strokes = "=0 48 14 48 10 42 10 6 15 0 0 0"},
    {{48}, .strokes = "=0 126 17 126 11 114 11 12 17 0 0 0 :0 106 0 20"},
    {{43}, .strokes = ":-7 0 -2 10 -3 30 -17 44 -19 56 :7 0 3 10 3 32 15 46 14 58 :-3 30 2 46 -3 66"},
    {{54}, .strokes = ":-7 0 -2 10 -3 30 -17 44 -19 56 :7 0 3 10 3 32 15 46 14 58 :-3 30 2 46 -3 66", .scale = 1.8F},
    {{47}, .strokes = ":-12 0 -6 20 -1 44 5 24 12 0"},
    {{25, 26, 27, 28, 29}, .strokes = "=0 60 5 57 5 51 2 46 0 46 :0 46 0 0"},
    {{49, 50, 51, 52, 53, 59, 60, 61, 62, 63, 72, 73, 74, 75, 76},
     .strokes = "=0 -14 4 -32 7 -50 3 -52 4 -59 0 -62 :0 0 0 -14", .hangs = true},
    /* Starts, targets, corpses and pools, which are not drawn. */
    {{2, 3, 4, 11, 14, 87, 88, 89, 77, 78, 32000}, .strokes = ""},
    {{10, 12, 15, 18, 19, 20, 21, 22, 23, 24, 79, 80, 81}, .strokes = ""},
};
// clang-format on

struct crt_doom_things {
    const crt_doom_map *map;
    crt_drawing drawings[CRT_COUNT(figures)];
    float sizes[CRT_COUNT(figures)]; /* The furthest that each reaches from its origin. */
    uint8_t figure_of[];             /* For each of the map's things. CRT_COUNT(figures) for none. */
};

/* A stroke that begins on the axis and its mirror image are one path. Returns the text that follows. */
static const char *draw_stroke(crt_drawing *drawing, const char *text) {
    bool mirrored = *text++ == '=';
    crt_point points[32];
    int count = 0;
    for (char *end; *text && *text != ':' && *text != '='; text = end + (*end == ' ')) {
        points[count].x = (float)strtol(text, &end, 10);
        points[count++].y = CRT_DOOM_STRETCH * (float)strtol(end, &end, 10);
    }
    for (int i = count - 1; mirrored && i >= 0; i--) {
        crt_point image = {-points[i].x, points[i].y};
        if (i == count - 1)
            crt_drawing_move(drawing, image, 1);
        else
            crt_drawing_line(drawing, image);
    }
    for (int i = 0; i < count; i++) {
        if (i > 0)
            crt_drawing_line(drawing, points[i]);
        else if (!mirrored || points[0].x != 0)
            crt_drawing_move(drawing, points[0], 1);
    }
    return text;
}

static uint8_t find_figure(uint16_t type) {
    for (size_t i = 0; i < CRT_COUNT(figures); i++)
        for (const uint16_t *known = figures[i].types; *known; known++)
            if (*known == type)
                return (uint8_t)i;
    return CRT_COUNT(figures);
}

static float scale_of(size_t index) {
    return figures[index].scale > 0 ? figures[index].scale : 1;
}

crt_doom_things *crt_doom_things_create(const crt_doom_map *map, crt_error *omissions, crt_error *err) {
    crt_doom_things *self = crt_allocate(1, sizeof *self + map->things.count, err);
    if (!self)
        return NULL;
    self->map = map;
    for (size_t i = 0; i < CRT_COUNT(figures); i++) {
        crt_drawing *drawing = &self->drawings[i];
        for (const char *text = figures[i].strokes; *text;)
            text = draw_stroke(drawing, text);
        if (drawing->out_of_memory) {
            crt_out_of_memory(err);
            crt_doom_things_destroy(self);
            return NULL;
        }
        for (size_t k = 0; k < drawing->points.count; k++)
            self->sizes[i] =
                fmaxf(self->sizes[i], scale_of(i) * crt_distance(drawing->points.items[k], (crt_point){0}));
    }
    size_t unknown = 0;
    for (size_t i = 0; i < map->things.count; i++)
        unknown += (self->figure_of[i] = find_figure(map->things.items[i].type)) == CRT_COUNT(figures);
    if (unknown > 0)
        crt_error_set(omissions, "things of unknown types are not drawn (%zu)", unknown);
    return self;
}

void crt_doom_things_destroy(crt_doom_things *things) {
    for (size_t i = 0; things && i < CRT_COUNT(figures); i++)
        crt_drawing_release(&things->drawings[i]);
    free(things);
}

/* A thing fades out in the distance, and as the walker comes to pass through it. */
static float presence(float size, float distance) {
    float far = size / (distance * SMALLEST_ANGLE_RAD) - 1, near = distance / (2 * CRT_DOOM_BODY_RADIUS) - 1;
    return distance > 0 ? fminf(2 * fminf(far, near), 1) : 0;
}

void crt_doom_add_things(const crt_doom_things *things, const crt_doom_sight *sight,
                         const crt_doom_pose *pose, crt_model *model) {
    const crt_doom_map *map = things->map;
    for (size_t i = 0; i < map->things.count; i++) {
        const crt_doom_thing *thing = &map->things.items[i];
        size_t index = things->figure_of[i];
        if (index == CRT_COUNT(figures))
            continue;
        float size = things->sizes[index], share = presence(size, crt_distance(thing->place, pose->place));
        if (share <= 0 || !crt_doom_may_see(sight, thing->place, size))
            continue;
        const crt_doom_sector *sector = &map->sectors.items[thing->sector];
        crt_billboard billboard = {.figure = &things->drawings[index],
                                   .scale = scale_of(index),
                                   .brightness = share * crt_doom_brightness(sector)};
        crt_doom_to_model(pose, thing->place, figures[index].hangs ? sector->ceiling : sector->floor,
                          billboard.foot);
        crt_model_add_billboard(model, billboard);
    }
}
