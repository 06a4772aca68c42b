#include "generator/solid/polygon.h"

#include "base/numeric.h"

#include <cglm/vec3.h>
#include <stdlib.h>

enum { MOST_STEPS = 250 * 1000 * 1000 };

void crt_points_normalise(double (*points)[3], size_t count) {
    double centre[3], reach = 0;
    for (int axis = 0; axis < 3; axis++) {
        double low = INFINITY, high = -INFINITY;
        for (size_t i = 0; i < count; i++) {
            low = CRT_MIN(low, points[i][axis]);
            high = CRT_MAX(high, points[i][axis]);
        }
        centre[axis] = low / 2 + high / 2;
        reach = CRT_MAX(reach, high / 2 - low / 2);
    }
    for (size_t i = 0; i < count; i++)
        for (int axis = 0; axis < 3; axis++)
            points[i][axis] = reach > 0 ? (points[i][axis] - centre[axis]) / reach : 0;
}

void crt_polygon_extend(crt_polygon *polygon, crt_model *model, uint32_t vertex) {
    if (!polygon->corners.count || polygon->corners.items[polygon->corners.count - 1].vertex != vertex)
        model->out_of_memory |=
            !crt_array_push(&polygon->corners, (crt_polygon_corner){vertex, CRT_NO_FACET});
}

/* A corner of what is left to cut, as seen along the normal. */
typedef struct node {
    double x, y;
    struct node *before, *after;
    struct node *next_dent; /* Only a corner that is not convex can lie within an ear. */
    crt_polygon_corner *corner;
    uint32_t beyond; /* Once the edge to `after` is a diagonal, the facet on its other side. */
    bool on_diagonal, cut_off;
} node;

typedef struct cutter {
    crt_polygon *polygon;
    crt_model *model;
    vec3 normal;
    bool one_sided, flat;
    node *dents;
} cutter;

static float *place_of(const cutter *self, size_t corner) {
    return self->model->vertices.items[self->polygon->corners.items[corner].vertex];
}

static bool is_narrow(vec3 doubled_area, float squared_length) {
    return glm_vec3_norm2(doubled_area) <= CRT_MESH_TOLERANCE * CRT_MESH_TOLERANCE * squared_length;
}

/* False if the polygon has no width. */
static bool find_normal(cutter *self) {
    size_t count = self->polygon->corners.count;
    vec3 sum = {0}, largest = {0}, last = {0}, spoke, area;
    float squared_reach = 0;
    for (size_t i = 1; i < count; i++) {
        glm_vec3_sub(place_of(self, i), place_of(self, 0), spoke);
        glm_vec3_cross(last, spoke, area);
        glm_vec3_add(sum, area, sum);
        if (glm_vec3_norm2(area) > glm_vec3_norm2(largest))
            glm_vec3_copy(area, largest);
        squared_reach = fmaxf(squared_reach, fmaxf(glm_vec3_norm2(spoke), glm_vec3_distance2(spoke, last)));
        glm_vec3_copy(spoke, last);
    }
    float *normal = is_narrow(sum, squared_reach) ? largest : sum; /* The halves of a bow tie cancel. */
    if (is_narrow(normal, squared_reach))
        return false;
    glm_vec3_divs(normal, glm_vec3_norm(normal), self->normal);
    float level = glm_vec3_dot(self->normal, place_of(self, 0));
    self->flat = true;
    for (size_t i = 1; i < count; i++)
        self->flat &= fabsf(glm_vec3_dot(self->normal, place_of(self, i)) - level) <= 2 * CRT_MESH_TOLERANCE;
    return true;
}

static double turn(const node *a, const node *b, const node *c) {
    return (b->x - a->x) * (c->y - a->y) - (b->y - a->y) * (c->x - a->x);
}

static bool is_convex(const node *at) {
    return turn(at->before, at, at->after) > 0;
}

static void lay_out(cutter *self, node *ring, size_t count) {
    int axis = fabsf(self->normal[0]) > fabsf(self->normal[1]) ? 0 : 1;
    axis = fabsf(self->normal[axis]) > fabsf(self->normal[2]) ? axis : 2;
    for (size_t i = 0; i < count; i++) {
        const float *place = place_of(self, i);
        ring[i] = (node){.x = place[(axis + 1) % 3],
                         .y = self->normal[axis] > 0 ? place[(axis + 2) % 3] : -place[(axis + 2) % 3],
                         .before = &ring[(i + count - 1) % count],
                         .after = &ring[(i + 1) % count],
                         .corner = &self->polygon->corners.items[i]};
    }
    for (size_t i = 0; i < count; i++)
        if (!is_convex(&ring[i])) {
            ring[i].next_dent = self->dents;
            self->dents = &ring[i];
        }
}

static bool is_ear(cutter *self, const node *b) {
    const node *a = b->before, *c = b->after;
    self->polygon->steps++;
    if (!is_convex(b))
        return false;
    for (node **link = &self->dents; *link;) {
        node *dent = *link;
        if (dent->cut_off) {
            *link = dent->next_dent;
            continue;
        }
        link = &dent->next_dent;
        uint32_t vertex = dent->corner->vertex;
        self->polygon->steps++;
        if (turn(c, a, dent) >= 0 && turn(a, b, dent) >= 0 && turn(b, c, dent) >= 0 &&
            vertex != a->corner->vertex && vertex != b->corner->vertex && vertex != c->corner->vertex)
            return false;
    }
    return true;
}

/* The facets of a flat polygon share its normal, since rounding can turn a sliver's own any way. */
static uint32_t add_facet(cutter *self, const node *a, const node *b, const node *c, const node *d) {
    const uint32_t corners[4] = {a->corner->vertex, b->corner->vertex, c->corner->vertex, d->corner->vertex};
    uint32_t facet = crt_model_add_facet(self->model, corners, self->one_sided);
    if (facet == CRT_NO_FACET)
        return facet;
    float *plane = self->model->facets.items[facet].plane;
    bool sliver = fabs(turn(a, b, c)) <= CRT_MESH_TOLERANCE * (fabs(c->x - a->x) + fabs(c->y - a->y));
    if (self->flat || sliver) {
        glm_vec3_scale(self->normal, turn(a, b, c) < 0 ? -1 : 1, plane);
        plane[3] = -glm_vec3_dot(plane, self->model->vertices.items[corners[0]]);
    }
    return facet;
}

static void settle_edge(cutter *self, const node *from, uint32_t facet) {
    if (!from->on_diagonal)
        from->corner->facet = facet;
    else if (!self->flat && facet != CRT_NO_FACET && from->beyond != CRT_NO_FACET)
        crt_model_add_wire(self->model, (crt_wire){{from->corner->vertex, from->after->corner->vertex},
                                                   {facet, from->beyond},
                                                   1,
                                                   CRT_WIRE_DIAGONAL});
}

static void cut_off(cutter *self, node *ear) {
    node *before = ear->before, *after = ear->after;
    uint32_t facet = add_facet(self, before, ear, after, after);
    settle_edge(self, before, facet);
    settle_edge(self, ear, facet);
    if (after->after == before)
        settle_edge(self, after, facet);
    ear->cut_off = before->on_diagonal = true;
    before->beyond = facet;
    before->after = after;
    after->before = before;
}

static void cut_ears(cutter *self, node *at, size_t left) {
    for (size_t misses = 0; left >= 3 && self->polygon->steps <= MOST_STEPS;) {
        /* An outline that crosses itself can run out of ears. */
        if (left == 3 || misses == left || is_ear(self, at)) {
            cut_off(self, at);
            left--;
            misses = 0;
            at = at->after; /* Sparing the neighbour gives plump triangles in place of a fan. */
        } else {
            misses++;
        }
        at = at->after;
    }
}

bool crt_polygon_cut(crt_polygon *polygon, crt_model *model, bool one_sided, crt_error *err) {
    crt_polygon_corner *corners = polygon->corners.items;
    if (polygon->corners.count > 1 && corners[0].vertex == corners[polygon->corners.count - 1].vertex)
        polygon->corners.count--;
    size_t count = polygon->corners.count;
    cutter self = {.polygon = polygon, .model = model, .one_sided = one_sided};
    if (count < 3 || model->out_of_memory || !find_normal(&self))
        return true;
    node few[4], *ring = count <= CRT_COUNT(few) ? few : crt_allocate(count, sizeof *ring, err);
    if (!ring)
        return false;
    lay_out(&self, ring, count);
    if (count == 4 && self.flat && !self.dents) {
        uint32_t facet = add_facet(&self, &ring[0], &ring[1], &ring[2], &ring[3]);
        for (size_t i = 0; i < count; i++)
            corners[i].facet = facet;
    } else {
        /* Splitting a quadrilateral at its shorter diagonal keeps a mirrored model symmetrical. */
        bool second = count == 4 && glm_vec3_distance2(place_of(&self, 0), place_of(&self, 2)) <
                                        glm_vec3_distance2(place_of(&self, 1), place_of(&self, 3));
        cut_ears(&self, &ring[second], count);
    }
    if (ring != few)
        free(ring);
    return polygon->steps <= MOST_STEPS ||
           crt_fail(err, "the concave faces are too intricate to cut up; export the model as triangles");
}
