#include "generator/solid/voxels.h"

/* A margin of empty cells surrounds the 256 that a voxel can name. */
enum { SIDE = 258, CELLS = SIDE * SIDE * SIDE, WAYS = 6 };

/* A way is twice an axis, plus 1 if it runs backwards. A cell's bit for a way says that a facet covers it. */
enum { FILLED = 1 << WAYS, OUTLINED = 2 << WAYS };
static const int steps[WAYS] = {1, -1, SIDE, -SIDE, (SIDE * SIDE), -(SIDE *SIDE)};

struct crt_voxel_grid {
    uint8_t cells[CELLS];
    uint32_t vertices[CELLS];    /* At each cell's lowest corner. Checked on use, so never cleared. */
    uint32_t planes[WAYS][SIDE]; /* A facet that faces that way from that layer of cells. */
    crt_model *model;
    const int *origin;
};

crt_voxel_grid *crt_voxel_grid_create(crt_error *err) {
    return crt_allocate(1, sizeof(crt_voxel_grid), err);
}

static int cell_of(crt_voxel voxel) {
    return ((voxel.place[2] + 1) * SIDE + voxel.place[1] + 1) * SIDE + voxel.place[0] + 1;
}

static int layer_of(int cell, int way) {
    return cell / steps[way & ~1] % SIDE;
}

/* From a cell's lowest corner to the lowest of its face. */
static int step_to_face(int way) {
    return way % 2 ? 0 : steps[way];
}

static uint32_t vertex_at(crt_voxel_grid *self, int corner) {
    vec3 place;
    for (int axis = 0; axis < 3; axis++)
        place[axis] = (float)(layer_of(corner, 2 * axis) - 1 - self->origin[axis]);
    uint32_t *vertex = &self->vertices[corner];
    const float *known = *vertex < self->model->vertices.count ? self->model->vertices.items[*vertex] : NULL;
    if (!known || known[0] != place[0] || known[1] != place[1] || known[2] != place[2])
        *vertex = crt_model_add_vertex(self->model, place[0], place[1], place[2]);
    return *vertex;
}

static bool is_exposed(const crt_voxel_grid *self, int cell, int way) {
    return self->cells[cell] && !self->cells[cell + steps[way]];
}

static bool is_bare(const crt_voxel_grid *self, int cell, int step, int count, int way) {
    for (int i = 0; i < count; i++, cell += step)
        if (!is_exposed(self, cell, way) || self->cells[cell] & 1 << way)
            return false;
    return true;
}

/* Grows a rectangle from one bare face, as far as it goes in all four directions. */
static void cover(crt_voxel_grid *self, int cell, int way) {
    int u = steps[(way / 2 + 1) % 3 * 2], v = steps[(way / 2 + 2) % 3 * 2], width = 1, height = 1;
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
    int first = cell + step_to_face(way), spans[2] = {width * u, height * v};
    uint32_t corners[4] = {vertex_at(self, first)};
    corners[1] = vertex_at(self, first + spans[way % 2]);
    corners[2] = vertex_at(self, first + spans[0] + spans[1]);
    corners[3] = vertex_at(self, first + spans[1 - way % 2]);
    self->planes[way][layer_of(cell, way)] = crt_model_add_facet(self->model, corners, true);
}

typedef enum bend { NO_BEND, CONVEX, CONCAVE } bend;

/* What the surface does where it leaves a cell's face by one side. */
static bend bend_at(const crt_voxel_grid *self, int cell, int way, int side) {
    if (!is_exposed(self, cell, way))
        return NO_BEND;
    if (self->cells[cell + steps[side] + steps[way]])
        return CONCAVE;
    return self->cells[cell + steps[side]] ? NO_BEND : CONVEX;
}

/* Adds the crease that starts at this side of this face, if one does. */
static void outline(crt_voxel_grid *self, int cell, int way, int side) {
    int along = steps[(3 - way / 2 - side / 2) * 2], length = 1;
    bend kind = bend_at(self, cell, way, side);
    if (kind == NO_BEND || bend_at(self, cell - along, way, side) == kind)
        return;
    while (bend_at(self, cell + length * along, way, side) == kind)
        length++;
    int start = cell + step_to_face(way) + step_to_face(side);
    uint32_t from = vertex_at(self, start), to = vertex_at(self, start + length * along);
    uint32_t other = kind == CONVEX ? self->planes[side][layer_of(cell, side)]
                                    : self->planes[side ^ 1][layer_of(cell + steps[side], side)];
    crt_model_add_wire(
        self->model,
        (crt_wire){{from, to}, {self->planes[way][layer_of(cell, way)], other}, 1, CRT_WIRE_LINE});
}

static void cover_cell(crt_voxel_grid *self, int cell) {
    for (int way = 0; way < WAYS; way++)
        if (is_bare(self, cell, 0, 1, way))
            cover(self, cell, way);
    if (self->cells[cell] == FILLED)
        self->cells[cell] |= OUTLINED; /* It is buried. */
}

/* Of a crease's two faces, the one with the lower axis adds it. */
static void outline_cell(crt_voxel_grid *self, int cell) {
    for (int way = 0; way < WAYS && !(self->cells[cell] & OUTLINED); way++)
        for (int side = (way | 1) + 1; side < WAYS && is_exposed(self, cell, way); side++)
            outline(self, cell, way, side);
    self->cells[cell] |= OUTLINED;
}

bool crt_voxels_mesh(crt_voxel_grid *grid, const crt_voxel *voxels, size_t count, const int origin[3],
                     size_t *parts_left, crt_model *model) {
    grid->model = model;
    grid->origin = origin;
    for (size_t i = 0; i < count; i++)
        grid->cells[cell_of(voxels[i])] = FILLED;
    for (int pass = 0; pass < 2; pass++)
        for (size_t i = 0; i < count; i++) {
            (pass ? outline_cell : cover_cell)(grid, cell_of(voxels[i]));
            if (model->facets.count + model->wires.count > *parts_left)
                return false;
        }
    for (size_t i = 0; i < count; i++)
        grid->cells[cell_of(voxels[i])] = 0;
    *parts_left -= model->facets.count + model->wires.count;
    return true;
}
