#include "generator/solid/joining.h"

#include "base/numeric.h"

#include <stdlib.h>
#include <string.h>

#define NONE UINT32_MAX

enum {
    SQUARES_ACROSS = 4095, /* Ends in one square meet. Odd, so that the axes are no borders. */
    MOST_CORNERS = 24,     /* In a path, so that a tangle can be left out in parts. */
    MOST_CHOICES = 16,     /* Looked at in one joint, where a fan may bring thousands together. */
};

/* A point goes if the line to it is this short, and the path moves this little without it. */
static const float short_line = 0.02F, unseen_bend = 8e-4F;
static const float corner_cosine = 0.8F;
static const float corners_a_jump = 4; /* In the beam's time. */

static uint32_t square_of(float coordinate) {
    return (uint32_t)(CRT_CLAMP(coordinate + 1, 0, 2) * (SQUARES_ACROSS / 2.0F));
}

static uint32_t joint_at(crt_joining *self, crt_point at) {
    uint32_t place = square_of(at.x) << 16 | square_of(at.y);
    size_t mask = self->slots.count - 1, slot = crt_hash(place) & mask;
    uint32_t *slots = self->slots.items;
    while (slots[slot] != NONE && self->joints.items[slots[slot]].place != place)
        slot = (slot + 1) & mask;
    if (slots[slot] == NONE) {
        slots[slot] = (uint32_t)self->joints.count;
        self->joints.items[self->joints.count++] = (crt_joint){at, place, NONE, 0};
    }
    return slots[slot];
}

static void link_joints(crt_joining *self, const uint32_t ends[2], float brightness) {
    crt_half_link *halves = self->halves.items;
    uint32_t twin = self->joints.items[ends[0]].first_half;
    for (int i = 0; i < MOST_CHOICES && twin != NONE; i++, twin = halves[twin].next)
        if (halves[twin ^ 1].joint == ends[1]) {
            halves[twin].brightness = halves[twin ^ 1].brightness =
                fmaxf(halves[twin].brightness, brightness);
            return;
        }
    for (int end = 0; end < 2; end++) {
        crt_joint *joint = &self->joints.items[ends[end]];
        halves[self->halves.count] = (crt_half_link){ends[end], joint->first_half, brightness};
        joint->first_half = (uint32_t)self->halves.count++;
        joint->unused++;
    }
}

static bool link_dashes(crt_joining *self) {
    size_t end_count = 2 * self->dashes.count, slot_count = 16;
    while (slot_count < end_count + end_count / 2)
        slot_count *= 2;
    self->slots.count = self->joints.count = self->halves.count = self->ranks.count = 0;
    if (!crt_array_reserve(&self->slots, slot_count) || !crt_array_reserve(&self->joints, end_count) ||
        !crt_array_reserve(&self->halves, end_count))
        return false;
    self->slots.count = slot_count;
    memset(self->slots.items, 0xFF, slot_count * sizeof *self->slots.items);
    for (size_t i = 0; i < self->dashes.count; i++) {
        const crt_dash *dash = &self->dashes.items[i];
        uint32_t ends[2] = {joint_at(self, dash->ends[0]), joint_at(self, dash->ends[1])};
        if (ends[0] != ends[1] || crt_squared_distance(dash->ends[0], dash->ends[1]) == 0)
            link_joints(self, ends, dash->brightness);
    }
    return true;
}

static float cosine_between(crt_point from, crt_point at, crt_point to) {
    float lengths = sqrtf(crt_squared_distance(from, at) * crt_squared_distance(at, to));
    return ((at.x - from.x) * (to.x - at.x) + (at.y - from.y) * (to.y - at.y)) / (lengths + 1e-20F);
}

/* Takes the link that leads on most nearly straight, and returns its far half. */
static crt_half_link take_link(crt_joining *self, crt_joint *joint, crt_point from) {
    crt_half_link *halves = self->halves.items;
    uint32_t best = NONE, *half = &joint->first_half;
    float best_cosine = -INFINITY;
    for (int tried = 0; *half != NONE && tried < MOST_CHOICES;) {
        if (halves[*half].brightness < 0) {
            *half = halves[*half].next;
            continue;
        }
        float cosine = cosine_between(from, joint->at, self->joints.items[halves[*half ^ 1].joint].at);
        best = cosine > best_cosine ? *half : best;
        best_cosine = CRT_MAX(best_cosine, cosine);
        half = &halves[*half].next;
        tried++;
    }
    crt_half_link far = halves[best ^ 1];
    halves[best].brightness = halves[best ^ 1].brightness = -1;
    joint->unused--;
    self->joints.items[far.joint].unused--;
    return far;
}

static bool is_needless(crt_point from, crt_point at, crt_point to) {
    float aside = (at.x - from.x) * (to.y - from.y) - (at.y - from.y) * (to.x - from.x);
    float reach = crt_squared_distance(from, to);
    return reach < short_line * short_line && crt_squared_distance(from, at) < reach &&
           aside * aside <= unseen_bend * unseen_bend * reach;
}

static void shade_last(crt_drawing *drawing, float shade) {
    drawing->out_of_memory |= !crt_array_push(&drawing->shades, shade);
}

/* A path is worth its light for the time that the beam must wait on it. */
static void follow_path(crt_joining *self, crt_joint *joint, crt_drawing *drawing) {
    crt_point before = joint->at;
    float light = 0;
    int corner_count = 0;
    crt_drawing_move(drawing, joint->at, 1);
    shade_last(drawing, 1);
    for (bool first = true; joint->unused && corner_count < MOST_CORNERS && !drawing->out_of_memory;
         first = false) {
        crt_point at = joint->at;
        crt_half_link link = take_link(self, joint, before);
        joint = &self->joints.items[link.joint];
        light += link.brightness * sqrtf(crt_squared_distance(at, joint->at));
        if (!first && is_needless(before, at, joint->at)) {
            drawing->points.count--;
            drawing->shades.count--;
            drawing->paths.items[drawing->paths.count - 1].count--;
        } else {
            corner_count += !first && cosine_between(before, at, joint->at) < corner_cosine;
            before = at;
        }
        crt_drawing_line(drawing, joint->at);
        shade_last(drawing, link.brightness);
    }
    crt_rank rank = {light / (corners_a_jump + (float)corner_count), (uint32_t)self->ranks.count};
    drawing->out_of_memory |= !crt_array_push(&self->ranks, rank);
}

static int worthier_first(const void *a, const void *b) {
    const crt_rank *first = a, *second = b;
    return first->worth != second->worth ? (first->worth > second->worth ? -1 : 1)
                                         : (first->path > second->path) - (first->path < second->path);
}

static bool rank_paths(crt_joining *self, crt_polyline *paths) {
    size_t count = self->ranks.count;
    if (!crt_array_reserve(&self->unranked, count))
        return false;
    memcpy(self->unranked.items, paths, count * sizeof *paths);
    qsort(self->ranks.items, count, sizeof *self->ranks.items, worthier_first);
    for (size_t i = 0; i < count; i++)
        paths[i] = self->unranked.items[self->ranks.items[i].path];
    return true;
}

/* Paths start where an odd number of links meet, since some path must end there. What is left is loops. */
bool crt_join(crt_joining *joining, crt_drawing *drawing) {
    if (!link_dashes(joining))
        return false;
    size_t first_path = drawing->paths.count;
    while (drawing->shades.count < drawing->points.count && !drawing->out_of_memory)
        shade_last(drawing, 1);
    for (int loops = 0; loops < 2; loops++)
        for (size_t i = 0; i < joining->joints.count; i++) {
            crt_joint *joint = &joining->joints.items[i];
            while ((loops ? joint->unused : joint->unused % 2) && !drawing->out_of_memory)
                follow_path(joining, joint, drawing);
        }
    return !drawing->out_of_memory &&
           (joining->ranks.count == 0 || rank_paths(joining, drawing->paths.items + first_path));
}

void crt_joining_release(crt_joining *joining) {
    free(joining->dashes.items);
    free(joining->slots.items);
    free(joining->joints.items);
    free(joining->halves.items);
    free(joining->ranks.items);
    free(joining->unranked.items);
}
