#include "generator/doom/guide.h"

#include "generator/doom/explorer.h"

#include <stdlib.h>

enum { KEYS_PER_S = 30, MOST_KEYS = 20 * 60 * KEYS_PER_S, SPIN_KEYS = 12 * KEYS_PER_S };
enum { SMOOTHING_PASSES = 24, LEVELLING_PASSES = 40, LOOKS_AHEAD_BY = 7 };
#define TICK_S (1.0F / KEYS_PER_S)
#define PACE 170.0F /* Units a second. */
#define BRAKING 300.0F
#define FASTEST_TURN_RAD 1.9F
#define WANTED_CLEARANCE 36.0F
#define CREEP 0.05F /* The share of a step made during a ride or a fall, so that it still has a heading. */

typedef struct key {
    crt_doom_pose pose;
    uint32_t take; /* Counts the cuts before it. */
} key;

typedef struct footprint {
    crt_point place;
    float feet;
} footprint;

struct crt_doom_guide {
    const crt_doom_map *map;
    crt_doom_explorer *explorer;
    crt_doom_route route;
    CRT_ARRAY(float) heights; /* Of the feet at each waypoint. */
    CRT_ARRAY(footprint) track;
    CRT_ARRAY(key) keys;
    key now;
    float turn_rate_rad;
    bool is_complete;
};

/* Draws the route tight, as far as that keeps it walkable and away from the walls. */
static void smooth(const crt_doom_map *map, crt_doom_waypoint *points, size_t count) {
    for (int pass = 0; pass < SMOOTHING_PASSES; pass++)
        for (size_t i = 1; i + 1 < count; i++) {
            crt_point middle = crt_point_between(points[i - 1].place, points[i + 1].place, 0.5F);
            crt_point moved = crt_point_between(points[i].place, middle, 0.6F);
            if (crt_squared_distance(moved, points[i].place) < 0.001F)
                continue;
            crt_doom_footing footing = crt_doom_footing_at(map, moved);
            float least = CRT_MIN(points[i].footing.clearance, WANTED_CLEARANCE);
            if (footing.clearance >= least - (least > CRT_DOOM_BODY_RADIUS + 5 ? 0.7F : 0) &&
                crt_doom_can_step(&points[i - 1].footing, &footing) &&
                crt_doom_can_step(&footing, &points[i + 1].footing)) {
                points[i].place = moved;
                points[i].footing = footing;
            }
        }
}

/* A lift rises or sinks steadily while it is crossed. */
static void level(const crt_doom_waypoint *points, size_t count, float feet, float *heights) {
    for (size_t i = 0; i < count; i++)
        heights[i] = feet = CRT_CLAMP(feet, points[i].footing.lowest, points[i].footing.highest);
    for (int pass = 0; pass < LEVELLING_PASSES; pass++)
        for (size_t i = 1; i + 1 < count; i++)
            heights[i] = CRT_CLAMP((heights[i - 1] + heights[i + 1]) / 2, points[i].footing.lowest,
                                   points[i].footing.highest);
}

/* A slope from one waypoint to the next could cut through a ledge or a lintel. There the walker rides first,
 * crosses on the level, and falls or rides on afterwards. Returns the count, at most three a waypoint. */
static size_t lay_track(const crt_doom_waypoint *points, const float *heights, size_t count,
                        footprint *track) {
    size_t laid = 0;
    track[laid++] = (footprint){points[0].place, heights[0]};
    for (size_t i = 1; i < count; i++) {
        const crt_doom_waypoint *from = &points[i - 1], *to = &points[i];
        float crossing = CRT_CLAMP(heights[i - 1], to->footing.lowest, to->footing.highest);
        crossing = CRT_CLAMP(crossing, from->footing.lowest, from->footing.highest);
        if (!crt_doom_can_enter(&to->footing, heights[i - 1]) && crossing != heights[i - 1])
            track[laid++] = (footprint){crt_point_between(from->place, to->place, CREEP), crossing};
        if (!crt_doom_can_enter(&from->footing, heights[i]))
            track[laid++] = (footprint){crt_point_between(to->place, from->place, CREEP), crossing};
        track[laid++] = (footprint){to->place, heights[i]};
    }
    return laid;
}

/* `progress` counts footprints. */
static crt_point place_along(const footprint *points, size_t count, float progress) {
    size_t i = CRT_MIN((size_t)progress, count - 2);
    return crt_point_between(points[i].place, points[i + 1].place, CRT_MIN(progress - (float)i, 1));
}

static float heading_along(const footprint *points, size_t count, float progress) {
    crt_point from = place_along(points, count, CRT_CLAMP(progress, 0, (float)count - 2));
    crt_point to = place_along(points, count, progress + LOOKS_AHEAD_BY);
    return atan2f(to.y - from.y, to.x - from.x);
}

/* How far the walker could see from where it stands, up to a modest distance. */
static float room_towards(const crt_doom_guide *self, float heading_rad) {
    const crt_doom_pose *pose = &self->now.pose;
    int paces = 1;
    for (; paces < 24; paces++) {
        crt_point place = {pose->place.x + 16 * (float)paces * cosf(heading_rad),
                           pose->place.y + 16 * (float)paces * sinf(heading_rad)};
        uint32_t sector = crt_doom_sector_at(self->map, place);
        if (sector == CRT_DOOM_NONE ||
            self->map->sectors.items[sector].resting_floor > pose->feet + CRT_DOOM_EYE_HEIGHT ||
            self->map->sectors.items[sector].resting_ceiling < pose->feet + CRT_DOOM_EYE_HEIGHT)
            break;
    }
    return (float)paces;
}

static float shortest_turn(float from_rad, float to_rad) {
    return remainderf(to_rad - from_rad, (float)CRT_TAU);
}

/* A walker that must turn back does so by the side where there is more to see. */
static float choose_turn(const crt_doom_guide *self, float to_rad) {
    float from_rad = self->now.pose.heading_rad, turn = shortest_turn(from_rad, to_rad);
    float other = turn - copysignf((float)CRT_TAU, turn), lead = 0;
    for (int i = 1; i < 4; i++)
        lead += room_towards(self, from_rad + other * (float)i / 4) -
                room_towards(self, from_rad + turn * (float)i / 4);
    return fabsf(turn) > 2.6F && lead > 0 ? other : turn;
}

static void turn_by(crt_doom_guide *self, float error_rad) {
    float wanted = FASTEST_TURN_RAD * tanhf(2.6F * error_rad / FASTEST_TURN_RAD);
    self->turn_rate_rad += (wanted - self->turn_rate_rad) * 7 * TICK_S;
    self->now.pose.heading_rad += self->turn_rate_rad * TICK_S;
}

/* Riding a lift and falling take time too. */
static float length_of_step(const footprint *points, size_t i) {
    float rise = points[i + 1].feet - points[i].feet;
    return hypotf(crt_distance(points[i].place, points[i + 1].place), rise > 0 ? rise : rise / 2) + 0.01F;
}

static float advance(const footprint *points, size_t count, float progress, float distance) {
    for (size_t i = (size_t)progress; i + 1 < count; i++) {
        float length = length_of_step(points, i), left = ((float)i + 1 - progress) * length;
        if (distance < left)
            return progress + distance / length;
        distance -= left;
        progress = (float)i + 1;
    }
    return (float)count - 1;
}

/* The walker keeps exactly to the track, looks ahead along it, and slows down until it faces that way. */
static bool walk(crt_doom_guide *self, bool arrives, bool stops) {
    const footprint *points = self->track.items;
    size_t count = self->track.count;
    crt_doom_pose *pose = &self->now.pose;
    float end = (float)count - 1, progress = 0, speed = arrives ? PACE / 2 : 0;
    float aim_rad = pose->heading_rad + choose_turn(self, heading_along(points, count, 0));
    while (progress < end && self->keys.count < MOST_KEYS) {
        aim_rad += shortest_turn(aim_rad, heading_along(points, count, progress));
        float error_rad = aim_rad - pose->heading_rad;
        turn_by(self, error_rad);
        speed += (PACE * expf(-1.2F * error_rad * error_rad) - speed) * 4 * TICK_S;
        if (stops)
            speed = CRT_MIN(speed, 8 + sqrtf(2 * BRAKING * 16 * (end - progress)));
        progress = advance(points, count, progress, speed * TICK_S);
        size_t i = CRT_MIN((size_t)progress, count - 2);
        pose->place = place_along(points, count, progress);
        pose->feet = crt_doom_ease_feet(
            pose->feet, points[i].feet + (progress - (float)i) * (points[i + 1].feet - points[i].feet),
            TICK_S);
        if (!crt_array_push(&self->keys, self->now))
            return false;
    }
    return true;
}

/* Part of a route with no teleporter in it. */
static bool follow(crt_doom_guide *self, crt_doom_waypoint *points, size_t count, bool stops) {
    self->track.count = 0;
    if (!crt_array_reserve(&self->heights, count) || !crt_array_reserve(&self->track, 3 * count))
        return false;
    smooth(self->map, points, count);
    crt_doom_pose *pose = &self->now.pose;
    level(points, count, points[0].is_arrival ? points[0].footing.lowest : pose->feet, self->heights.items);
    self->track.count = lay_track(points, self->heights.items, count, self->track.items);
    if (points[0].is_arrival) {
        *pose = (crt_doom_pose){points[0].place, self->heights.items[0],
                                count > 1 ? heading_along(self->track.items, self->track.count, 0) : 0, 0};
        self->now.take++;
        self->turn_rate_rad = 0;
    }
    return count < 2 || walk(self, points[0].is_arrival, stops);
}

/* Where there is nowhere to go. */
static bool look_round(crt_doom_guide *self) {
    for (int i = 0; i < SPIN_KEYS; i++) {
        if (!crt_array_push(&self->keys, self->now))
            return false;
        self->now.pose.heading_rad -= (float)CRT_TAU / SPIN_KEYS;
    }
    return true;
}

static bool extend(crt_doom_guide *self) {
    if (!crt_doom_explore(self->explorer, &self->route))
        return false;
    crt_doom_waypoint *points = self->route.items;
    size_t count = self->route.count;
    for (size_t first = 0, end = 1; end <= count; end++) {
        if (end < count && !points[end].is_arrival)
            continue;
        if (!follow(self, points + first, end - first, end == count))
            return false;
        first = end;
    }
    self->is_complete = count == 0 || self->keys.count >= MOST_KEYS;
    return !self->is_complete || self->keys.count > 0 || look_round(self);
}

static void add_share(crt_doom_pose *sum, const crt_doom_pose *from, const crt_doom_pose *to, float share) {
    sum->place.x += share * (to->place.x - from->place.x);
    sum->place.y += share * (to->place.y - from->place.y);
    sum->feet += share * (to->feet - from->feet);
    sum->heading_rad += share * (to->heading_rad - from->heading_rad);
}

bool crt_doom_guide_pose(crt_doom_guide *guide, double time_s, crt_doom_pose *pose, crt_error *err) {
    double at = fmax(time_s, 0) * KEYS_PER_S;
    while (!guide->is_complete && at + 2 >= (double)guide->keys.count)
        if (!extend(guide))
            return crt_out_of_memory(err);
    at = fmod(at, (double)guide->keys.count);
    /* A quadratic B-spline through the keys of one take. */
    size_t i = (size_t)at;
    float share = (float)(at - (double)i);
    const key *middle = &guide->keys.items[i];
    *pose = middle->pose;
    if (i > 0 && middle[-1].take == middle->take)
        add_share(pose, &middle->pose, &middle[-1].pose, (1 - share) * (1 - share) / 2);
    if (i + 1 < guide->keys.count && middle[1].take == middle->take)
        add_share(pose, &middle->pose, &middle[1].pose, share * share / 2);
    return true;
}

crt_doom_guide *crt_doom_guide_create(const crt_doom_map *map, crt_error *err) {
    crt_doom_guide *self = crt_allocate(1, sizeof *self, err);
    if (!self || !(self->explorer = crt_doom_explorer_create(map, err))) {
        free(self);
        return NULL;
    }
    self->map = map;
    self->now.pose = crt_doom_pose_of(map, &map->start);
    return self;
}

void crt_doom_guide_destroy(crt_doom_guide *guide) {
    if (!guide)
        return;
    crt_doom_explorer_destroy(guide->explorer);
    free(guide->route.items);
    free(guide->heights.items);
    free(guide->track.items);
    free(guide->keys.items);
    free(guide);
}
