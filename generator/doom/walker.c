#include "generator/doom/walker.h"

/* Speeds are in units a second. */
#define WALKING_SPEED 280.0F
#define LIFT_SPEED 140.0F
#define GRAVITY 1200.0F
#define TURN_RATE_RAD 2.4F
#define STEEPEST_PITCH_RAD 0.5F
#define RESPONSE_S 0.1F
#define LONGEST_TICK_S 0.0125F
#define RAD_PER_DEG (float)(CRT_TAU / 360)

static bool is_wall(const crt_doom_line *line) {
    return line->blocks || line->sectors[1] == CRT_DOOM_NONE;
}

static void touch(crt_doom_footing *footing, const crt_doom_sector *sector) {
    footing->lowest = CRT_MAX(footing->lowest, sector->lowest_floor);
    footing->headroom_limit =
        CRT_MIN(footing->headroom_limit, sector->highest_ceiling - CRT_DOOM_BODY_HEIGHT);
}

/* What a body that lies across a line has underfoot and overhead. */
static crt_doom_footing opening_of(const crt_doom_map *map, const crt_doom_line *line) {
    crt_doom_footing opening = {.lowest = -INFINITY, .headroom_limit = INFINITY};
    for (int side = 0; side < 2 && !is_wall(line); side++)
        touch(&opening, &map->sectors.items[line->sectors[side]]);
    opening.fits = !is_wall(line) && opening.lowest <= opening.headroom_limit;
    return opening;
}

static bool is_ledge(const crt_doom_map *map, const crt_doom_line *line) {
    const crt_doom_sector *a = &map->sectors.items[line->sectors[0]],
                          *b = &map->sectors.items[line->sectors[1]];
    return CRT_MAX(a->lowest_floor - b->highest_floor, b->lowest_floor - a->highest_floor) >
           CRT_DOOM_HIGHEST_STEP;
}

crt_doom_footing crt_doom_footing_at(const crt_doom_map *map, crt_point place) {
    uint32_t sector = crt_doom_sector_at(map, place);
    if (sector == CRT_DOOM_NONE)
        return (crt_doom_footing){0};
    crt_doom_footing footing = {-INFINITY, 0, INFINITY, CRT_DOOM_REACH, true, false};
    touch(&footing, &map->sectors.items[sector]);
    crt_doom_line_list near = crt_doom_lines_near(map, place);
    for (const uint32_t *index = near.first; index < near.end; index++) {
        const crt_doom_line *line = &map->lines.items[*index];
        float distance = crt_distance(place, crt_doom_nearest_on(line, place));
        if (distance >= CRT_DOOM_REACH)
            continue;
        footing.is_near_teleporter |= line->destination != CRT_DOOM_NONE;
        if (!opening_of(map, line).fits || is_ledge(map, line))
            footing.clearance = CRT_MIN(footing.clearance, distance);
        if (distance >= CRT_DOOM_BODY_RADIUS)
            continue;
        footing.fits &= !is_wall(line);
        for (int side = 0; side < 2 && !is_wall(line); side++)
            touch(&footing, &map->sectors.items[line->sectors[side]]);
    }
    footing.fits &= footing.lowest <= footing.headroom_limit;
    footing.highest =
        CRT_MAX(footing.lowest, CRT_MIN(map->sectors.items[sector].highest_floor, footing.headroom_limit));
    return footing;
}

/* The height nearest to `feet` from which a footing can be entered. */
static float height_to_enter(const crt_doom_footing *footing, float feet) {
    return CRT_CLAMP(feet, footing->lowest - CRT_DOOM_HIGHEST_STEP, footing->headroom_limit);
}

bool crt_doom_can_enter(const crt_doom_footing *footing, float feet) {
    return height_to_enter(footing, feet) == feet;
}

bool crt_doom_can_step(const crt_doom_footing *from, const crt_doom_footing *to) {
    float feet = height_to_enter(to, from->lowest);
    return to->fits && feet >= from->lowest && feet <= from->highest;
}

const crt_doom_thing *crt_doom_teleport(const crt_doom_map *map, crt_point from, crt_point to) {
    crt_doom_line_list near = crt_doom_lines_near(map, from);
    for (const uint32_t *index = near.first; index < near.end; index++) {
        const crt_doom_line *line = &map->lines.items[*index];
        if (line->destination != CRT_DOOM_NONE && !crt_doom_side_towards(line, from) &&
            crt_doom_side_towards(line, to) &&
            crt_doom_leftness(from, to, line->ends[0]) * crt_doom_leftness(from, to, line->ends[1]) <= 0)
            return &map->things.items[line->destination];
    }
    return NULL;
}

float crt_doom_ease_feet(float shown, float feet, float elapsed_s) {
    shown += (feet - shown) * (1 - expf(-elapsed_s / RESPONSE_S));
    /* The eye stays above the floor and below the top of the head. */
    return CRT_CLAMP(shown, feet - CRT_DOOM_EYE_HEIGHT + 8,
                     feet + CRT_DOOM_BODY_HEIGHT - CRT_DOOM_EYE_HEIGHT - 2);
}

crt_doom_walker crt_doom_walker_at(const crt_doom_map *map, crt_doom_pose pose) {
    return (crt_doom_walker){.pose = pose,
                             .feet = CRT_MAX(pose.feet, crt_doom_footing_at(map, pose.place).lowest)};
}

void crt_doom_walker_look(crt_doom_walker *walker, const crt_steering *steering) {
    crt_doom_pose *pose = &walker->pose;
    pose->heading_rad -= steering->turned_deg * RAD_PER_DEG;
    pose->pitch_rad = CRT_CLAMP(pose->pitch_rad + steering->raised_deg * RAD_PER_DEG, -STEEPEST_PITCH_RAD,
                                STEEPEST_PITCH_RAD);
}

/* Pushes a place out of what is in the way, which slides the walker along it. *ride becomes the height to
 * which a lift could carry the walker to get past. */
static crt_point push_clear(const crt_doom_walker *walker, const crt_doom_map *map,
                            const crt_doom_footing *here, crt_point place, float *ride) {
    crt_doom_line_list near = crt_doom_lines_near(map, place);
    for (const uint32_t *index = near.first; index < near.end; index++) {
        const crt_doom_line *line = &map->lines.items[*index];
        crt_point nearest = crt_doom_nearest_on(line, place);
        float distance = crt_distance(place, nearest);
        if (distance >= CRT_DOOM_BODY_RADIUS || distance == 0)
            continue;
        crt_doom_footing opening = opening_of(map, line);
        float needed = height_to_enter(&opening, walker->feet);
        if (opening.fits && needed == walker->feet)
            continue;
        if (crt_doom_can_step(here, &opening))
            *ride = needed;
        place = crt_point_between(nearest, place, (CRT_DOOM_BODY_RADIUS + 0.05F) / distance);
    }
    return place;
}

static void rise_or_fall(crt_doom_walker *walker, const crt_doom_footing *footing, float ride, float tick_s) {
    walker->fall_speed = walker->feet > footing->highest ? walker->fall_speed + GRAVITY * tick_s : 0;
    if (walker->fall_speed > 0)
        walker->feet = CRT_MAX(walker->feet - walker->fall_speed * tick_s, footing->highest);
    else if (fabsf(ride - walker->feet) <= LIFT_SPEED * tick_s)
        walker->feet = ride;
    else
        walker->feet += copysignf(LIFT_SPEED * tick_s, ride - walker->feet);
    walker->feet = CRT_MAX(walker->feet, footing->lowest);
    walker->pose.feet = crt_doom_ease_feet(walker->pose.feet, walker->feet, tick_s);
}

static void move(crt_doom_walker *walker, const crt_doom_map *map, float tick_s) {
    crt_point from = walker->pose.place;
    crt_point to = {from.x + walker->velocity.x * tick_s, from.y + walker->velocity.y * tick_s};
    crt_doom_footing here = crt_doom_footing_at(map, from);
    float ride = walker->feet;
    for (int pass = 0; pass < 3; pass++)
        to = push_clear(walker, map, &here, to, &ride);
    crt_doom_footing there = crt_doom_footing_at(map, to);
    /* A map may start or teleport its player partly into a wall, and any way out of that is allowed. */
    bool goes = there.fits ? crt_doom_can_enter(&there, walker->feet)
                           : !here.fits && there.clearance > here.clearance;
    if (goes)
        walker->pose.place = to;
    rise_or_fall(walker, goes ? &there : &here, ride, tick_s);
    const crt_doom_thing *arrival = goes ? crt_doom_teleport(map, from, to) : NULL;
    if (arrival)
        *walker = crt_doom_walker_at(map, crt_doom_pose_of(map, arrival));
}

void crt_doom_walker_advance(crt_doom_walker *walker, const crt_doom_map *map, const crt_steering *steering,
                             float elapsed_s) {
    int ticks = (int)ceilf(elapsed_s / LONGEST_TICK_S);
    float speed = WALKING_SPEED / fmaxf(1, hypotf(steering->forward, steering->sideways));
    for (int i = 0; i < ticks; i++) {
        float tick_s = elapsed_s / (float)ticks;
        walker->pose.heading_rad -= steering->turn * TURN_RATE_RAD * tick_s;
        float east = cosf(walker->pose.heading_rad), north = sinf(walker->pose.heading_rad);
        crt_point wanted = {speed * (steering->forward * east + steering->sideways * north),
                            speed * (steering->forward * north - steering->sideways * east)};
        walker->velocity = crt_point_between(walker->velocity, wanted, tick_s / RESPONSE_S);
        move(walker, map, tick_s);
    }
}
