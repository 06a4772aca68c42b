#include "generator/doom/sight.h"

#include "base/numeric.h"

#include <stdlib.h>

#define LEAST_DEPTH 0.25F
/* A corner between two rays may lie further off than either reaches. */
#define SLACK 24.0F
#define SLACK_SHARE 0.02F

void crt_doom_opening(const crt_doom_map *map, const crt_doom_line *line, float *bottom, float *top) {
    const crt_doom_sector *a = &map->sectors.items[line->sectors[0]],
                          *b = &map->sectors.items[line->sectors[1]];
    *bottom = a->floor == b->floor ? -INFINITY : CRT_MAX(a->floor, b->floor);
    *top =
        a->ceiling == b->ceiling || (a->has_sky && b->has_sky) ? INFINITY : CRT_MIN(a->ceiling, b->ceiling);
}

/* X is to the right and Y is depth. */
static crt_point from_eye(const crt_doom_sight *sight, crt_point place) {
    float x = place.x - sight->eye.x, y = place.y - sight->eye.y;
    return (crt_point){x * sight->ahead.y - y * sight->ahead.x, x * sight->ahead.x + y * sight->ahead.y};
}

static float ray_through(const crt_doom_sight *sight, crt_point seen) {
    return (CRT_DOOM_RAYS - 1) / 2.0F + sight->rays_per_slope * seen.x / seen.y;
}

/* False for one that is out of the picture. */
static bool project(const crt_doom_sight *sight, crt_point left, crt_point right, crt_doom_span *span) {
    crt_point ends[2] = {left, right};
    if (left.y < LEAST_DEPTH && right.y < LEAST_DEPTH)
        return false;
    for (int i = 0; i < 2; i++) {
        if (ends[i].y < LEAST_DEPTH)
            ends[i] = (crt_point){
                crt_point_between(left, right, (LEAST_DEPTH - left.y) / (right.y - left.y)).x, LEAST_DEPTH};
        span->rays[i] = ray_through(sight, ends[i]);
        span->nearness[i] = 1 / ends[i].y;
    }
    span->rays[1] = CRT_MAX(span->rays[1], span->rays[0]);
    return span->rays[1] >= 0 && span->rays[0] <= CRT_DOOM_RAYS - 1;
}

static int ray_within(float ray) {
    return (int)CRT_CLAMP(ray, 0, CRT_DOOM_RAYS - 1);
}

static float nearness_at(const crt_doom_span *span, float ray) {
    float share = (ray - span->rays[0]) / (span->rays[1] - span->rays[0] + 1e-6F);
    share = CRT_CLAMP(share, 0, 1);
    return (1 - share) * span->nearness[0] + share * span->nearness[1];
}

static bool find_spans(crt_doom_sight *sight, const crt_doom_map *map) {
    sight->spans.count = 0;
    if (!crt_array_reserve(&sight->spans, map->lines.count))
        return false;
    for (uint32_t i = 0; i < map->lines.count; i++) {
        const crt_doom_line *line = &map->lines.items[i];
        int side = crt_doom_side_towards(line, sight->eye);
        crt_doom_span span = {.side = 2 * i + side};
        if (line->sectors[side] != CRT_DOOM_NONE &&
            project(sight, from_eye(sight, line->ends[side]), from_eye(sight, line->ends[!side]), &span))
            sight->spans.items[sight->spans.count++] = span;
    }
    return true;
}

/* Walls end the rays that meet them, and then the lines in front of those leave gaps. */
static bool meet_rays(crt_doom_sight *sight, const crt_doom_map *map, float eye_height, bool walls) {
    for (size_t i = 0; i < sight->spans.count; i++) {
        const crt_doom_span *span = &sight->spans.items[i];
        const crt_doom_line *line = &map->lines.items[span->side / 2];
        float bottom = 0, top = 0;
        if (line->sectors[1] != CRT_DOOM_NONE)
            crt_doom_opening(map, line, &bottom, &top);
        if ((bottom >= top) != walls || (isinf(bottom) && isinf(top)))
            continue;
        for (int ray = ray_within(ceilf(span->rays[0])); ray <= ray_within(span->rays[1]); ray++) {
            float nearness = nearness_at(span, (float)ray);
            crt_doom_gap gap = {nearness, (bottom - eye_height) * nearness, (top - eye_height) * nearness};
            if (walls)
                sight->closure[ray] = CRT_MAX(sight->closure[ray], nearness);
            else if (nearness > sight->closure[ray] && !crt_array_push(&sight->gaps[ray], gap))
                return false;
        }
    }
    return true;
}

static int nearest_first(const void *a, const void *b) {
    float first = ((const crt_doom_gap *)a)->nearness, second = ((const crt_doom_gap *)b)->nearness;
    return CRT_ORDER_OF(second, first);
}

/* Where one gap behind another leaves nothing to see, or 0. */
static float closure_by_gaps(crt_doom_gap *gaps, size_t count) {
    if (count > 1)
        qsort(gaps, count, sizeof *gaps, nearest_first);
    float bottom = -INFINITY, top = INFINITY;
    for (size_t i = 0; i < count; i++) {
        bottom = CRT_MAX(bottom, gaps[i].bottom);
        top = CRT_MIN(top, gaps[i].top);
        if (bottom >= top)
            return gaps[i].nearness;
    }
    return 0;
}

/* Each stretch between two rays is judged by its nearer end and the longer ray. */
static bool is_within_reach(const crt_doom_sight *sight, const crt_doom_span *span) {
    for (int ray = ray_within(span->rays[0]); ray <= ray_within(span->rays[1]); ray++) {
        float here = nearness_at(span, (float)ray), next = nearness_at(span, (float)ray + 1);
        if (CRT_MAX(here, next) >=
            CRT_MIN(sight->closure[ray], sight->closure[CRT_MIN(ray + 1, CRT_DOOM_RAYS - 1)]))
            return true;
    }
    return false;
}

bool crt_doom_look(crt_doom_sight *sight, const crt_doom_map *map, const crt_doom_pose *pose,
                   float half_width, float open_to) {
    sight->eye = pose->place;
    sight->ahead = (crt_point){cosf(pose->heading_rad), sinf(pose->heading_rad)};
    sight->rays_per_slope = (CRT_DOOM_RAYS - 1) / (2 * half_width);
    for (int ray = 0; ray < CRT_DOOM_RAYS; ray++) {
        sight->closure[ray] = 0;
        sight->gaps[ray].count = 0;
    }
    float eye_height = pose->feet + CRT_DOOM_EYE_HEIGHT;
    if (!find_spans(sight, map) || !meet_rays(sight, map, eye_height, true) ||
        !meet_rays(sight, map, eye_height, false))
        return false;
    for (int ray = 0; ray < CRT_DOOM_RAYS; ray++) {
        float closure =
            fmaxf(sight->closure[ray], closure_by_gaps(sight->gaps[ray].items, sight->gaps[ray].count));
        sight->closure[ray] = closure > 0 ? 1 / fmaxf((1 + SLACK_SHARE) / closure + SLACK, open_to) : 0;
    }
    size_t kept = 0;
    for (size_t i = 0; i < sight->spans.count; i++)
        if (is_within_reach(sight, &sight->spans.items[i]))
            sight->spans.items[kept++] = sight->spans.items[i];
    sight->spans.count = kept;
    return true;
}

bool crt_doom_may_see(const crt_doom_sight *sight, crt_point place, float radius) {
    crt_point seen = from_eye(sight, place);
    crt_doom_span span;
    return project(sight, (crt_point){seen.x - radius, seen.y}, (crt_point){seen.x + radius, seen.y},
                   &span) &&
           is_within_reach(sight, &span);
}

void crt_doom_sight_release(crt_doom_sight *sight) {
    free(sight->spans.items);
    for (int ray = 0; ray < CRT_DOOM_RAYS; ray++)
        free(sight->gaps[ray].items);
}
