#include "generator/solid/folds.h"

#include "base/numeric.h"

#include <cglm/vec3.h>
#include <stdlib.h>
#include <string.h>

/* No search looks at more than this, so that no file can make the time quadratic. */
enum { LONGEST_SEARCH = 64 };

/* Rounding can turn a small facet further, but so does a finely divided curve, whose silhouette matters. */
#define FLAT_ANGLE_RAD 1e-3F

/* One facet's side of an edge. Lists link by index, and since item 0 is never used, 0 ends them. */
typedef struct side {
    uint32_t ends[2]; /* In the order of the facet's winding. */
    uint32_t facet;   /* CRT_NO_FACET once it is dealt with. */
    uint32_t links[2];
} side;

struct crt_folds {
    crt_model *model;
    crt_polygon polygon;
    CRT_ARRAY(side) sides;
    size_t cell_count, key_count;
    uint32_t *cells, *cell_links;    /* Lists of vertices, counted from 1, by the hash of their place. */
    uint64_t *face_keys;             /* A hash set. */
    uint32_t *sides_from, *sides_to; /* A list for each vertex. */
};

crt_folds *crt_folds_create(crt_model *model, size_t most_vertices, size_t most_faces, crt_error *err) {
    crt_folds *self = crt_allocate(1, sizeof *self, err);
    if (!self)
        return NULL;
    *self = (crt_folds){.model = model, .cell_count = 2 * most_vertices + 1, .key_count = 2 * most_faces + 1};
    model->out_of_memory |= !crt_array_push(&self->sides, (side){.facet = CRT_NO_FACET});
    if ((self->cells = crt_allocate(self->cell_count, sizeof(uint32_t), err)) &&
        (self->cell_links = crt_allocate(most_vertices + 1, sizeof(uint32_t), err)) &&
        (self->sides_from = crt_allocate(most_vertices + 1, sizeof(uint32_t), err)) &&
        (self->sides_to = crt_allocate(most_vertices + 1, sizeof(uint32_t), err)) &&
        (self->face_keys = crt_allocate(self->key_count, sizeof(uint64_t), err)))
        return self;
    crt_folds_destroy(self);
    return NULL;
}

void crt_folds_destroy(crt_folds *folds) {
    if (!folds)
        return;
    free(folds->polygon.corners.items);
    free(folds->sides.items);
    free(folds->cells);
    free(folds->cell_links);
    free(folds->face_keys);
    free(folds->sides_from);
    free(folds->sides_to);
    free(folds);
}

static uint64_t cell_along(float coordinate) {
    return (uint64_t)((coordinate + 2) / (16 * CRT_MESH_TOLERANCE));
}

static uint32_t *cell_at(const crt_folds *self, uint64_t x, uint64_t y, uint64_t z) {
    return &self->cells[crt_hash(x << 40 | y << 20 | z) % self->cell_count];
}

/* Counted from 1, or 0. */
static uint32_t find_in_cell(const crt_folds *self, uint32_t at, vec3 place) {
    for (int tries = 0; at && tries < LONGEST_SEARCH; at = self->cell_links[at], tries++)
        if (glm_vec3_distance(self->model->vertices.items[at - 1], place) <= CRT_MESH_TOLERANCE)
            return at;
    return 0;
}

uint32_t crt_folds_weld(crt_folds *folds, vec3 place) {
    uint64_t low[3], high[3];
    for (int axis = 0; axis < 3; axis++) {
        low[axis] = cell_along(place[axis] - CRT_MESH_TOLERANCE);
        high[axis] = cell_along(place[axis] + CRT_MESH_TOLERANCE);
    }
    for (uint64_t x = low[0]; x <= high[0]; x++)
        for (uint64_t y = low[1]; y <= high[1]; y++)
            for (uint64_t z = low[2]; z <= high[2]; z++) {
                uint32_t found = find_in_cell(folds, *cell_at(folds, x, y, z), place);
                if (found)
                    return found - 1;
            }
    uint32_t vertex = crt_model_add_vertex(folds->model, place[0], place[1], place[2]);
    uint32_t *cell = cell_at(folds, cell_along(place[0]), cell_along(place[1]), cell_along(place[2]));
    if (!folds->model->out_of_memory) {
        folds->cell_links[vertex + 1] = *cell;
        *cell = vertex + 1;
    }
    return vertex;
}

/* Whichever corner it starts from, and whichever way it runs. */
static bool is_repeat(crt_folds *self, const uint32_t *vertices, size_t count) {
    uint64_t key = 0;
    for (size_t i = 0; i < count; i++) {
        uint64_t a = vertices[i], b = vertices[(i + 1) % count];
        key += a == b ? 0 : crt_hash(CRT_MIN(a, b) << 32 | CRT_MAX(a, b));
    }
    for (uint64_t tries = 0; tries < LONGEST_SEARCH; tries++) {
        uint64_t *slot = &self->face_keys[(key + tries) % self->key_count];
        if (*slot == key)
            return true;
        if (!*slot) {
            *slot = key;
            break;
        }
    }
    return false;
}

bool crt_folds_add_face(crt_folds *folds, const uint32_t *vertices, size_t count, crt_error *err) {
    if (is_repeat(folds, vertices, count))
        return true;
    crt_polygon *polygon = &folds->polygon;
    polygon->corners.count = 0;
    for (size_t i = 0; i < count; i++)
        crt_polygon_extend(polygon, folds->model, vertices[i]);
    if (!crt_polygon_cut(polygon, folds->model, false, err))
        return false;
    const crt_polygon_corner *corners = polygon->corners.items;
    for (size_t i = 0; i < polygon->corners.count; i++) {
        uint32_t from = corners[i].vertex, to = corners[(i + 1) % polygon->corners.count].vertex;
        uint32_t *list = &folds->sides_from[CRT_MIN(from, to)];
        if (corners[i].facet == CRT_NO_FACET)
            continue;
        if (crt_array_push(&folds->sides, (side){{from, to}, corners[i].facet, {*list}}))
            *list = (uint32_t)folds->sides.count - 1;
        else
            folds->model->out_of_memory = true;
    }
    return true;
}

static bool lies_in_plane(const crt_model *model, const crt_facet *facet, vec4 plane) {
    bool within = true;
    for (int i = 0; i < 4; i++)
        within &= fabsf(glm_vec3_dot(plane, model->vertices.items[facet->corners[i]]) + plane[3]) <=
                  4 * CRT_MESH_TOLERANCE;
    return within;
}

static float sine_between(crt_facet *a, crt_facet *b) {
    vec3 across;
    glm_vec3_cross(a->plane, b->plane, across);
    return glm_vec3_norm(across);
}

static void add_fold(crt_model *model, const side *edge, uint32_t other_facet, bool twisted) {
    crt_facet *a = &model->facets.items[edge->facet], *b = &model->facets.items[other_facet];
    float cosine = glm_vec3_dot(a->plane, b->plane) * (twisted ? -1.0F : 1.0F);
    bool within_rounding =
        cosine > 0.9F && (lies_in_plane(model, a, b->plane) || lies_in_plane(model, b, a->plane));
    if (within_rounding && sine_between(a, b) < FLAT_ANGLE_RAD)
        return;
    crt_wire_kind kind = within_rounding ? CRT_WIRE_DIAGONAL : CRT_WIRE_FOLD;
    crt_model_add_wire(model, (crt_wire){{edge->ends[0], edge->ends[1]},
                                         {edge->facet, other_facet},
                                         1,
                                         twisted ? CRT_WIRE_TWISTED_FOLD : kind});
}

static void add_line(crt_model *model, const side *edge, uint32_t other_facet) {
    crt_model_add_wire(
        model, (crt_wire){{edge->ends[0], edge->ends[1]}, {edge->facet, other_facet}, 1, CRT_WIRE_LINE});
}

/* Whether a flat surface that is there more than once runs on across the edge. */
static bool is_doubled_diagonal(const crt_folds *self, const side *first) {
    crt_facet *facets = self->model->facets.items;
    bool runs_on = false;
    for (const side *at = first; at != self->sides.items; at = &self->sides.items[at->links[1]]) {
        if (sine_between(&facets[first->facet], &facets[at->facet]) >= FLAT_ANGLE_RAD)
            return false;
        runs_on |= (glm_vec3_dot(facets[first->facet].plane, facets[at->facet].plane) > 0) !=
                   (at->ends[0] == first->ends[0]);
    }
    return runs_on;
}

/* Deals with all the sides of one edge, unless there is only one. */
static void join(crt_folds *self, side *first) {
    side *sides = self->sides.items, *second = &sides[first->links[1]];
    if (second == sides)
        return;
    if (!second->links[1])
        add_fold(self->model, first, second->facet, first->ends[0] == second->ends[0]);
    else if (!is_doubled_diagonal(self, first))
        add_line(self->model, first, second->facet);
    for (side *at = first; at != sides; at = &sides[at->links[1]])
        at->facet = CRT_NO_FACET;
}

/* The first links list the sides by their lower vertex. The second sort each list by the higher. */
static void join_from(crt_folds *self, uint32_t vertex) {
    side *sides = self->sides.items;
    for (uint32_t at = self->sides_from[vertex]; at; at = sides[at].links[0]) {
        uint32_t *list = &self->sides_to[CRT_MAX(sides[at].ends[0], sides[at].ends[1])];
        sides[at].links[1] = *list;
        *list = at;
    }
    for (uint32_t at = self->sides_from[vertex]; at; at = sides[at].links[0]) {
        uint32_t *list = &self->sides_to[CRT_MAX(sides[at].ends[0], sides[at].ends[1])];
        if (*list)
            join(self, &sides[*list]);
        *list = 0;
    }
}

/* A tip is one end of a side: twice the side's index, plus 0 or 1. */
static uint32_t *vertex_of(const crt_folds *self, uint32_t tip) {
    return &self->sides.items[tip / 2].ends[tip % 2];
}

static uint32_t *link_of(const crt_folds *self, uint32_t tip) {
    return &self->sides.items[tip / 2].links[tip % 2];
}

/* Whether two tips at one vertex lead the same way. If so, tips[0] becomes that of the shorter side. */
static bool overlap(const crt_folds *self, uint32_t tips[2]) {
    vec3 *vertices = self->model->vertices.items, ways[2], across;
    for (int i = 0; i < 2; i++)
        glm_vec3_sub(vertices[*vertex_of(self, tips[i] ^ 1)], vertices[*vertex_of(self, tips[i])], ways[i]);
    int longer = glm_vec3_norm2(ways[1]) > glm_vec3_norm2(ways[0]);
    glm_vec3_cross(ways[0], ways[1], across);
    if (glm_vec3_dot(ways[0], ways[1]) <= 0 ||
        glm_vec3_norm(across) > 2 * CRT_MESH_TOLERANCE * glm_vec3_norm(ways[longer]))
        return false;
    uint32_t ordered[2] = {tips[!longer], tips[longer]};
    memcpy(tips, ordered, sizeof ordered);
    return true;
}

/* Lists a tip of a lone side at its vertex, unless one there overlaps it, as at a T-junction or where a face
 * with no area was left out. Those two make a fold, and the tip of what is left over is returned. */
static uint32_t zip(crt_folds *self, uint32_t tip) {
    side *sides = self->sides.items;
    uint32_t *list = &self->sides_to[*vertex_of(self, tip)], *link = list;
    for (int tries = 0; *link && tries < LONGEST_SEARCH; link = link_of(self, *link), tries++) {
        uint32_t tips[2] = {tip, *link};
        if (sides[*link / 2].facet == CRT_NO_FACET || !overlap(self, tips))
            continue;
        *link = *link_of(self, *link);
        side *shorter = &sides[tips[0] / 2], *longer = &sides[tips[1] / 2];
        add_fold(self->model, shorter, longer->facet, tips[0] % 2 == tips[1] % 2);
        shorter->facet = CRT_NO_FACET;
        *vertex_of(self, tips[1]) = *vertex_of(self, tips[0] ^ 1);
        if (longer->ends[0] == longer->ends[1])
            longer->facet = CRT_NO_FACET;
        return tips[1];
    }
    *link_of(self, tip) = *list;
    *list = tip;
    return 0;
}

void crt_folds_finish(crt_folds *folds) {
    if (folds->model->out_of_memory)
        return;
    const side *sides = folds->sides.items;
    for (uint32_t vertex = 0; vertex < folds->model->vertices.count; vertex++)
        join_from(folds, vertex);
    for (uint32_t first = 0; first < 2 * folds->sides.count; first++)
        for (uint32_t tip = first; sides[tip / 2].facet != CRT_NO_FACET;)
            tip = zip(folds, tip);
    for (size_t i = 0; i < folds->sides.count; i++)
        if (sides[i].facet != CRT_NO_FACET)
            add_line(folds->model, &sides[i], CRT_NO_FACET);
}
