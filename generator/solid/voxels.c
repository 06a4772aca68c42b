#include "generator/solid/voxels.h"

#include "base/numeric.h"

#include <stdlib.h>

enum { WAYS = 6, MOST_LAYERS = 258 };

/* A way is twice an axis, plus 1 if it runs backwards. A cell's bit for a way says that a facet covers it. */
enum { FILLED = 1 << WAYS, OUTLINED = 2 << WAYS };

/* A cube of cells that holds the voxels and an empty margin. */
typedef struct grid {
    int merged;       /* Voxels along a cell. */
    int bounds[3][2]; /* In voxels. */
    int side, low[3], steps[WAYS];
    uint8_t *cells;
    uint32_t *vertices;                 /* At each cell's lowest corner. Checked on use. */
    uint32_t planes[WAYS][MOST_LAYERS]; /* A facet that faces that way from that layer of cells. */
    crt_model *model;
    const int *origin;
} grid;

static void fit(grid *self, const crt_voxel *voxels, size_t count) {
    for (int axis = 0; axis < 3; axis++) {
        int low = UINT8_MAX, high = 0;
        for (size_t i = 0; i < count; i++) {
            low = CRT_MIN(low, voxels[i].place[axis]);
            high = CRT_MAX(high, voxels[i].place[axis]);
        }
        self->bounds[axis][0] = low;
        self->bounds[axis][1] = high + 1;
        self->low[axis] = low / self->merged - 1;
        self->side = CRT_MAX(self->side, high / self->merged - self->low[axis] + 2);
    }
    for (int way = 0, step = 1; way < WAYS; way += 2, step *= self->side) {
        self->steps[way] = step;
        self->steps[way + 1] = -step;
    }
}

static int cell_of(const grid *self, crt_voxel voxel) {
    int cell = 0;
    for (int axis = 0; axis < 3; axis++)
        cell += (voxel.place[axis] / self->merged - self->low[axis]) * self->steps[2 * axis];
    return cell;
}

static int layer_of(const grid *self, int cell, int way) {
    return cell / self->steps[way & ~1] % self->side;
}

/* From a cell's lowest corner to the lowest of its face. */
static int step_to_face(const grid *self, int way) {
    return way % 2 ? 0 : self->steps[way];
}

static uint32_t vertex_at(grid *self, int corner) {
    vec3 place;
    for (int axis = 0; axis < 3; axis++) {
        int along = (layer_of(self, corner, 2 * axis) + self->low[axis]) * self->merged;
        place[axis] =
            (float)(CRT_CLAMP(along, self->bounds[axis][0], self->bounds[axis][1]) - self->origin[axis]);
    }
    uint32_t *vertex = &self->vertices[corner];
    const float *known = *vertex < self->model->vertices.count ? self->model->vertices.items[*vertex] : NULL;
    if (!known || known[0] != place[0] || known[1] != place[1] || known[2] != place[2])
        *vertex = crt_model_add_vertex(self->model, place[0], place[1], place[2]);
    return *vertex;
}

static bool is_exposed(const grid *self, int cell, int way) {
    return self->cells[cell] && !self->cells[cell + self->steps[way]];
}

static bool is_bare(const grid *self, int cell, int step, int count, int way) {
    for (int i = 0; i < count; i++, cell += step)
        if (!is_exposed(self, cell, way) || self->cells[cell] & 1 << way)
            return false;
    return true;
}

/* Grows a rectangle from one bare face, as far as it goes in all four directions. */
static void cover(grid *self, int cell, int way) {
    int u = self->steps[(way / 2 + 1) % 3 * 2], v = self->steps[(way / 2 + 2) % 3 * 2], width = 1, height = 1;
    for (; is_bare(self, cell - u, u, 1, way); cell -= u)
        width++;
    while (is_bare(self, cell + width * u, u, 1, way))
        width++;
    for (; is_bare(self, cell - v, u, width, way); cell -= v)
        height++;
    while (is_bare(self, cell + height * v, u, width, way))
        height++;
    for (int row = 0; row < height; row++)
        for (int column = 0; column < width; column++)
            self->cells[cell + row * v + column * u] |= (uint8_t)(1 << way);
    int first = cell + step_to_face(self, way), spans[2] = {width * u, height * v};
    uint32_t corners[4] = {vertex_at(self, first)};
    corners[1] = vertex_at(self, first + spans[way % 2]);
    corners[2] = vertex_at(self, first + spans[0] + spans[1]);
    corners[3] = vertex_at(self, first + spans[1 - way % 2]);
    self->planes[way][layer_of(self, cell, way)] = crt_model_add_facet(self->model, corners, true);
}

typedef enum bend { NO_BEND, CONVEX, CONCAVE } bend;

/* What the surface does where it leaves a cell's face by one side. */
static bend bend_at(const grid *self, int cell, int way, int side) {
    if (!is_exposed(self, cell, way))
        return NO_BEND;
    if (self->cells[cell + self->steps[side] + self->steps[way]])
        return CONCAVE;
    return self->cells[cell + self->steps[side]] ? NO_BEND : CONVEX;
}

/* Adds the crease that starts at this side of this face, if one does. */
static void outline(grid *self, int cell, int way, int side) {
    int along = self->steps[(3 - way / 2 - side / 2) * 2], length = 1;
    bend kind = bend_at(self, cell, way, side);
    if (kind == NO_BEND || bend_at(self, cell - along, way, side) == kind)
        return;
    while (bend_at(self, cell + length * along, way, side) == kind)
        length++;
    int start = cell + step_to_face(self, way) + step_to_face(self, side);
    uint32_t from = vertex_at(self, start), to = vertex_at(self, start + length * along);
    uint32_t other = kind == CONVEX ? self->planes[side][layer_of(self, cell, side)]
                                    : self->planes[side ^ 1][layer_of(self, cell + self->steps[side], side)];
    crt_model_add_wire(
        self->model,
        (crt_wire){{from, to}, {self->planes[way][layer_of(self, cell, way)], other}, 1, CRT_WIRE_LINE});
}

static void cover_cell(grid *self, int cell) {
    for (int way = 0; way < WAYS; way++)
        if (is_bare(self, cell, 0, 1, way))
            cover(self, cell, way);
    if (self->cells[cell] == FILLED)
        self->cells[cell] |= OUTLINED; /* It is buried. */
}

/* Of a crease's two faces, the one with the lower axis adds it. */
static void outline_cell(grid *self, int cell) {
    for (int way = 0; way < WAYS && !(self->cells[cell] & OUTLINED); way++)
        for (int side = (way | 1) + 1; side < WAYS && is_exposed(self, cell, way); side++)
            outline(self, cell, way, side);
    self->cells[cell] |= OUTLINED;
}

static void mesh(grid *self, const crt_voxel *voxels, size_t count, size_t most_parts) {
    for (size_t i = 0; i < count; i++)
        self->cells[cell_of(self, voxels[i])] = FILLED;
    for (int pass = 0; pass < 2; pass++)
        for (size_t i = 0; i < count && crt_model_parts(self->model) <= most_parts; i++)
            (pass ? outline_cell : cover_cell)(self, cell_of(self, voxels[i]));
}

void crt_voxels_mesh(const crt_voxel *voxels, size_t count, const int origin[3], int merged,
                     size_t most_parts, crt_model *model) {
    grid self = {.merged = merged, .side = 1, .model = model, .origin = origin};
    fit(&self, voxels, count);
    size_t cell_count = (size_t)self.side * self.side * self.side;
    self.cells = calloc(cell_count, sizeof *self.cells);
    self.vertices = calloc(cell_count, sizeof *self.vertices);
    model->out_of_memory = !self.cells || !self.vertices;
    if (!model->out_of_memory)
        mesh(&self, voxels, count, most_parts);
    free(self.cells);
    free(self.vertices);
}
