#include "generator/solid/joining.h"

#include "base/numeric.h"

#include <stdlib.h>
#include <string.h>

#define NONE UINT32_MAX

enum {
    SQUARES_ACROSS = 4095,    /* Ends in one square meet. Odd, so that the axes are no borders. */
    GAP_SQUARES_ACROSS = 120, /* Three times the widest gap. */
    CROWD_SQUARES_ACROSS = 40,
    MOST_CORNERS = 24, /* In a path, so that a tangle can be left out in parts. */
    MOST_CHOICES = 16, /* Looked at in one joint, where a fan may bring thousands together. */
};

/* A point goes if the line to it is this short, and the path moves this little without it. */
static const float short_line = 0.02F, unseen_bend = 8e-4F;
static const float widest_gap = 0.005F; /* Less than a spot. */
static const float few_joints = 2;      /* In a square for crowds. */
static const float long_line = 0.25F;   /* Shows even in a crowd. */
static const float longest_path = 16;   /* So that a long smooth line can be left out in parts too. */
static const float corner_cosine = 0.8F;
static const float corners_a_jump = 4; /* In the beam's time. */

/* Along one axis, of a grid whose first line is `shift` of a square before the picture's edge. */
static uint32_t square_of(float coordinate, int squares_across, float shift) {
    return (uint32_t)(CRT_CLAMP(coordinate + 1, 0, 2) * ((float)squares_across / 2) + shift);
}

static uint32_t place_of(crt_point at, int squares_across, float shift) {
    return square_of(at.x, squares_across, shift) * (uint32_t)(squares_across + 1) +
           square_of(at.y, squares_across, shift);
}

static uint32_t joint_at(crt_joining *self, crt_point at) {
    uint32_t place = place_of(at, SQUARES_ACROSS, 0);
    size_t mask = self->slots.count - 1, slot = crt_hash(place) & mask;
    uint32_t *slots = self->slots.items;
    while (slots[slot] != NONE && self->joints.items[slots[slot]].place != place)
        slot = (slot + 1) & mask;
    if (slots[slot] == NONE) {
        slots[slot] = (uint32_t)self->joints.count;
        self->joints.items[self->joints.count++] = (crt_joint){at, place, NONE, 0, 1};
    }
    return slots[slot];
}

/* False if they were linked already. */
static bool link_joints(crt_joining *self, const uint32_t ends[2], float brightness) {
    crt_half_link *halves = self->halves.items;
    uint32_t twin = self->joints.items[ends[0]].first_half;
    for (int i = 0; i < MOST_CHOICES && twin != NONE; i++, twin = halves[twin].next)
        if (halves[twin ^ 1].joint == ends[1]) {
            halves[twin].brightness = halves[twin ^ 1].brightness =
                fmaxf(halves[twin].brightness, brightness);
            return false;
        }
    for (int end = 0; end < 2; end++) {
        crt_joint *joint = &self->joints.items[ends[end]];
        halves[self->halves.count] = (crt_half_link){ends[end], joint->first_half, brightness};
        joint->first_half = (uint32_t)self->halves.count++;
        joint->unused++;
    }
    return true;
}

static bool link_dashes(crt_joining *self) {
    size_t end_count = 2 * self->dashes.count, slot_count = 1 << 14; /* More than the squares for gaps. */
    while (slot_count < end_count + end_count / 2)
        slot_count *= 2;
    self->slots.count = self->joints.count = self->halves.count = self->ranks.count = 0;
    if (!crt_array_reserve(&self->slots, slot_count) || !crt_array_reserve(&self->joints, end_count) ||
        !crt_array_reserve(&self->halves, 2 * end_count))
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

static bool is_loose(const crt_joining *self, const crt_joint *joint) {
    if (joint->unused % 2 == 0)
        return false;
    crt_point next = self->joints.items[self->halves.items[joint->first_half ^ 1].joint].at;
    return crt_squared_distance(joint->at, next) < short_line * short_line;
}

/* The silhouette of a fine mesh zigzags and partly hides itself, which leaves it in pieces. Of three shifted
 * grids, one has any two close ends in one square. */
static void bridge_gaps(crt_joining *self) {
    uint32_t *waiting = self->slots.items;
    for (int grid = 0; grid < 3; grid++) {
        memset(waiting, 0xFF, sizeof *waiting * (GAP_SQUARES_ACROSS + 1) * (GAP_SQUARES_ACROSS + 1));
        for (uint32_t i = 0; i < self->joints.count; i++) {
            const crt_joint *joint = &self->joints.items[i];
            if (!is_loose(self, joint))
                continue;
            uint32_t *other = &waiting[place_of(joint->at, GAP_SQUARES_ACROSS, (float)grid / 3)];
            bool bridged =
                *other != NONE &&
                crt_squared_distance(joint->at, self->joints.items[*other].at) < widest_gap * widest_gap &&
                link_joints(self, (uint32_t[]){i, *other}, self->halves.items[joint->first_half].brightness);
            *other = bridged ? NONE : i;
        }
    }
}

/* A line in a crowd shows less than one beside empty space. Weighing them so keeps a picture's outline, and
 * thins the rest evenly. */
static void weigh_crowds(crt_joining *self) {
    enum { ROW = CROWD_SQUARES_ACROSS + 1 };
    float counts[ROW * (ROW + 2)] = {0}, *crowds = counts + ROW; /* With an empty row at each end. */
    crt_joint *joints = self->joints.items, *end = joints + self->joints.count;
    for (crt_joint *joint = joints; joint < end; joint++)
        crowds[place_of(joint->at, CROWD_SQUARES_ACROSS, 0)]++;
    for (crt_joint *joint = joints; joint < end; joint++) {
        const float *here = crowds + place_of(joint->at, CROWD_SQUARES_ACROSS, 0);
        float across = CRT_MIN(here[-ROW], here[ROW]), along = CRT_MIN(here[-1], here[1]);
        joint->weight = few_joints / (few_joints + CRT_MIN(across, along));
    }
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
    float light = 0, path_length = 0;
    int corner_count = 0;
    crt_drawing_move(drawing, joint->at, 1);
    shade_last(drawing, 1);
    for (bool first = true; joint->unused && corner_count < MOST_CORNERS && path_length < longest_path &&
                            !drawing->out_of_memory;
         first = false) {
        crt_point at = joint->at;
        crt_half_link link = take_link(self, joint, before);
        joint = &self->joints.items[link.joint];
        float length = crt_distance(at, joint->at);
        path_length += length;
        light += link.brightness * length * CRT_CLAMP(length / long_line, joint->weight, 1);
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
    crt_path_rank rank = {light / (corners_a_jump + (float)corner_count), (uint32_t)self->ranks.count};
    drawing->out_of_memory |= !crt_array_push(&self->ranks, rank);
}

static int worthier_first(const void *a, const void *b) {
    const crt_path_rank *first = a, *second = b;
    return first->worth != second->worth ? (first->worth > second->worth ? -1 : 1)
                                         : CRT_ORDER_OF(first->path, second->path);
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
    if (joining->dashes.count == 0)
        return true;
    if (!link_dashes(joining))
        return false;
    bridge_gaps(joining);
    weigh_crowds(joining);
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
