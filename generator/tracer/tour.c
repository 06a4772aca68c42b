#include "generator/tracer/tour.h"

#include "base/numeric.h"
#include "generator/tracer/nearest.h"

#include <stdlib.h>

enum { DOORS_OF_LOOP = 8, DOOR_BUDGET = 50000, REVERSAL_REACH = 64, MOST_PASSES = 8, PASS_BUDGET = 200000 };

/* A smaller gain is rounding, and taking it would make the order of a symmetrical drawing flit about. */
static const float least_gain = 1e-4F;
static const float least_refit_gain = 0.02F;
static const float prohibitive_price = 4; /* Doubling saves no more than the length of the path. */

typedef CRT_ARRAY(crt_site) site_array;

typedef struct leg {
    crt_visit visit;
    crt_point in, out;
    float jump; /* To the next leg. */
} leg;

crt_walk crt_walk_of(const crt_drawing *drawing, crt_visit visit) {
    const crt_polyline *path = &drawing->paths.items[visit.path];
    crt_walk walk = {.points = drawing->points.items + path->first, .count = path->count};
    walk.shades = drawing->shades.count ? drawing->shades.items + path->first : NULL;
    walk.closed =
        walk.count > 2 && crt_squared_distance(walk.points[0], walk.points[walk.count - 1]) < 1e-12F;
    walk.doubled = visit.doubled && !walk.closed;
    if (walk.closed || walk.doubled)
        walk.first = CRT_MIN((size_t)lrintf(visit.entry * (float)(walk.count - 1)), walk.count - 1);
    else
        walk.reversed = visit.reversed;
    return walk;
}

static leg leg_of(const crt_drawing *drawing, crt_visit visit) {
    crt_walk walk = crt_walk_of(drawing, visit);
    return (leg){visit, crt_walk_point(&walk, 0), crt_walk_point(&walk, crt_walk_last_step(&walk)), 0};
}

/* The places where a path may be joined: both ends of an open one, and a few points round a closed one. */
static bool list_doors(const crt_drawing *drawing, site_array *doors) {
    /* Among very many loops each is tiny, so where it is joined hardly matters. */
    size_t per_loop = CRT_CLAMP(DOOR_BUDGET / drawing->paths.count, 1, DOORS_OF_LOOP);
    for (uint32_t path = 0; path < drawing->paths.count; path++) {
        crt_walk walk = crt_walk_of(drawing, (crt_visit){.path = path});
        size_t last = walk.count - 1, stride = walk.closed ? (last - 1) / per_loop + 1 : CRT_MAX(last, 1);
        for (size_t point = 0; point + walk.closed <= last; point += stride)
            if (!crt_array_push(doors,
                                (crt_site){.at = walk.points[point], .owner = path, .tag = (uint32_t)point}))
                return false;
    }
    return true;
}

static crt_visit visit_through(const crt_drawing *drawing, uint32_t path, size_t point) {
    float last = (float)CRT_MAX(drawing->paths.items[path].count - 1, 1);
    return (crt_visit){.path = path, .entry = (float)point / last, .reversed = point > 0};
}

/* From the first path, always on to the nearest door of a path not yet drawn. */
static void go_greedily(const crt_drawing *drawing, site_array *doors, bool *drawn, leg *legs) {
    crt_sites_arrange(doors->items, doors->count);
    legs[0] = leg_of(drawing, (crt_visit){0});
    drawn[0] = true;
    for (size_t count = 1; count < drawing->paths.count;) {
        const crt_site *door = crt_sites_nearest(doors->items, doors->count, legs[count - 1].out);
        crt_sites_remove(doors->items, doors->count, door);
        if (!drawn[door->owner])
            legs[count++] = leg_of(drawing, visit_through(drawing, door->owner, door->tag));
        drawn[door->owner] = true;
    }
}

static void measure_jumps(leg *legs, size_t count, size_t first, size_t last) {
    for (size_t i = first; i <= last; i++)
        legs[i].jump = crt_distance(legs[i].out, legs[i + 1 < count ? i + 1 : 0].in);
}

static leg turned(leg old) {
    old.visit.reversed = !old.visit.reversed;
    return (leg){old.visit, old.out, old.in, 0};
}

static void reverse(leg *first, leg *last) {
    for (; first <= last; first++, last--) {
        leg swapped = turned(*first);
        *first = turned(*last);
        *last = swapped;
    }
}

/* 2-opt: draws a run of legs backwards wherever that shortens the two jumps at its ends. */
static bool uncross(leg *legs, size_t count) {
    bool improved = false;
    for (size_t i = 0; i + 1 < count; i++)
        for (size_t j = i + 1; j < CRT_MIN(count, i + REVERSAL_REACH); j++) {
            float now = legs[i].jump + legs[j].jump - least_gain;
            float squared = crt_squared_distance(legs[i].out, legs[j].out);
            if (squared >= now * now ||
                sqrtf(squared) + crt_distance(legs[i + 1].in, legs[j + 1 < count ? j + 1 : 0].in) >= now)
                continue;
            reverse(&legs[i + 1], &legs[j]);
            measure_jumps(legs, count, i, j);
            improved = true;
        }
    return improved;
}

static float length_of(const crt_drawing *drawing, size_t path) {
    const crt_point *points = drawing->points.items + drawing->paths.items[path].first;
    float length = 0;
    for (size_t i = 1; i < drawing->paths.items[path].count; i++)
        length += crt_distance(points[i - 1], points[i]);
    return length;
}

/* Takes the way through a path that best suits its neighbours. Doubling costs `price` for each unit of
 * length. */
static bool rejoin(const crt_drawing *drawing, leg *self, const leg *before, const leg *after, float price) {
    uint32_t path = self->visit.path;
    crt_walk walk = crt_walk_of(drawing, self->visit);
    float toll = walk.closed ? 0 : price * length_of(drawing, path);
    float now =
        crt_distance(before->out, self->in) + crt_distance(self->out, after->in) + (walk.doubled ? toll : 0);
    float best = now - least_gain;
    crt_point from = before->out, to = after->in;
    bool alone = before == self, improved = false;
    for (size_t point = 0; point < walk.count && toll < best; point++) {
        float travel =
            alone ? toll
                  : toll + crt_distance(from, walk.points[point]) + crt_distance(walk.points[point], to);
        if (travel < best) {
            best = travel - least_gain;
            crt_visit visit = visit_through(drawing, path, point);
            visit.doubled = true;
            *self = leg_of(drawing, visit);
            improved = true;
        }
    }
    for (int reversed = 0; walk.doubled && !alone && reversed <= 1; reversed++) {
        leg once = leg_of(drawing, (crt_visit){.path = path, .reversed = reversed});
        float travel = crt_distance(from, once.in) + crt_distance(once.out, to);
        if (travel < best) {
            best = travel;
            *self = once;
            improved = true;
        }
    }
    return improved;
}

static float doubling_price(const crt_drawing *drawing, double capacity) {
    double length = 0;
    for (size_t path = 0; path < drawing->paths.count; path++)
        length += length_of(drawing, path);
    return length < capacity ? (float)(2 * pow(length / capacity, 3)) : prohibitive_price;
}

static void improve(const crt_drawing *drawing, leg *legs, double capacity) {
    size_t count = drawing->paths.count;
    float price = doubling_price(drawing, capacity);
    bool improved = true;
    for (size_t pass = 0; improved && pass < CRT_CLAMP(PASS_BUDGET / count, 1, MOST_PASSES); pass++) {
        measure_jumps(legs, count, 0, count - 1);
        improved = uncross(legs, count);
        for (size_t i = 0; i < count; i++)
            improved |= rejoin(drawing, &legs[i], &legs[i > 0 ? i - 1 : count - 1],
                               &legs[i + 1 < count ? i + 1 : 0], price);
    }
}

bool crt_tour_plan(crt_tour *tour, const crt_drawing *drawing, double capacity, crt_error *err) {
    size_t count = drawing->paths.count;
    tour->count = 0;
    if (count == 0)
        return true;
    site_array doors = {0};
    leg *legs = crt_allocate(count, sizeof *legs, err);
    bool *drawn = crt_allocate(count, sizeof *drawn, err);
    bool allocated = legs && drawn && crt_array_reserve(tour, count) && list_doors(drawing, &doors);
    if (allocated) {
        go_greedily(drawing, &doors, drawn, legs);
        improve(drawing, legs, capacity);
        for (; tour->count < count; tour->count++)
            tour->items[tour->count] = legs[tour->count].visit;
    }
    free(doors.items);
    free(drawn);
    free(legs);
    return allocated || crt_out_of_memory(err);
}

bool crt_tour_refit(crt_tour *fitted, const crt_tour *planned, const crt_drawing *drawing, crt_error *err) {
    size_t count = planned->count;
    fitted->count = 0;
    if (!crt_array_reserve(fitted, count))
        return crt_out_of_memory(err);
    for (; fitted->count < count; fitted->count++)
        fitted->items[fitted->count] = planned->items[fitted->count];
    for (size_t i = 0; i < count && count > 1; i++) {
        if (!crt_walk_of(drawing, fitted->items[i]).closed)
            continue;
        leg loop = leg_of(drawing, fitted->items[i]),
            before = leg_of(drawing, fitted->items[(i + count - 1) % count]),
            after = leg_of(drawing, fitted->items[(i + 1) % count]);
        float travel = crt_distance(before.out, loop.in) + crt_distance(loop.out, after.in);
        if (rejoin(drawing, &loop, &before, &after, 0) &&
            crt_distance(before.out, loop.in) + crt_distance(loop.out, after.in) < travel - least_refit_gain)
            fitted->items[i] = loop.visit;
    }
    return true;
}

double crt_tour_travel(const crt_tour *tour, const crt_drawing *drawing) {
    if (tour->count == 0)
        return 0;
    double travel = 0;
    crt_point beam = leg_of(drawing, tour->items[tour->count - 1]).out;
    for (size_t i = 0; i < tour->count; i++) {
        leg next = leg_of(drawing, tour->items[i]);
        travel += crt_distance(beam, next.in);
        beam = next.out;
    }
    return travel;
}
