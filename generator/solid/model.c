#include "generator/solid/model.h"

#include "base/numeric.h"

#include <stdlib.h>

uint32_t crt_model_add_vertex(crt_model *model, float x, float y, float z) {
    if (!crt_array_reserve(&model->vertices, 1)) {
        model->out_of_memory = true;
        return 0;
    }
    float *vertex = model->vertices.items[model->vertices.count];
    vertex[0] = x;
    vertex[1] = y;
    vertex[2] = z;
    return (uint32_t)model->vertices.count++;
}

/* From the diagonals, and in double precision, since a sliver's normal is lost in single. */
static bool find_plane(const crt_model *model, crt_facet *facet) {
    double across[2][3], normal[3], length = 0, offset = 0;
    vec3 *vertices = model->vertices.items;
    for (int i = 0; i < 2; i++)
        for (int axis = 0; axis < 3; axis++)
            across[i][axis] =
                (double)vertices[facet->corners[i + 2]][axis] - vertices[facet->corners[i]][axis];
    for (int axis = 0; axis < 3; axis++) {
        int next = (axis + 1) % 3, last = (axis + 2) % 3;
        normal[axis] = across[0][next] * across[1][last] - across[0][last] * across[1][next];
        length += normal[axis] * normal[axis];
    }
    length = sqrt(length);
    for (int axis = 0; axis < 3 && length > 0; axis++) {
        facet->plane[axis] = (float)(normal[axis] / length);
        offset -= (double)facet->plane[axis] * vertices[facet->corners[0]][axis];
    }
    facet->plane[3] = (float)offset;
    return length > 0;
}

uint32_t crt_model_add_facet(crt_model *model, const uint32_t corners[4], bool one_sided) {
    crt_facet facet = {.corners = {corners[0], corners[1], corners[2], corners[3]}, .one_sided = one_sided};
    if (model->out_of_memory || !find_plane(model, &facet))
        return CRT_NO_FACET;
    model->out_of_memory = !crt_array_push(&model->facets, facet);
    return model->out_of_memory ? CRT_NO_FACET : (uint32_t)model->facets.count - 1;
}

void crt_model_add_wire(crt_model *model, crt_wire wire) {
    model->out_of_memory |= !crt_array_push(&model->wires, wire);
}

void crt_model_add_billboard(crt_model *model, crt_billboard billboard) {
    model->out_of_memory |= !crt_array_push(&model->billboards, billboard);
}

void crt_model_clear(crt_model *model) {
    model->vertices.count = model->facets.count = model->wires.count = model->billboards.count = 0;
    model->out_of_memory = false;
}

void crt_model_release(crt_model *model) {
    free(model->vertices.items);
    free(model->facets.items);
    free(model->wires.items);
    free(model->billboards.items);
    *model = (crt_model){0};
}

typedef struct extent {
    double low[3], high[3], radius;
} extent;

static void widen_box(extent *self, const vec3 vertex) {
    for (int axis = 0; axis < 3; axis++) {
        self->low[axis] = CRT_MIN(self->low[axis], vertex[axis]);
        self->high[axis] = CRT_MAX(self->high[axis], vertex[axis]);
    }
}

static double from_centre(const extent *self, const vec3 vertex, int axis) {
    return vertex[axis] - (self->low[axis] + self->high[axis]) / 2;
}

static void widen_sphere(extent *self, const vec3 vertex) {
    double x = from_centre(self, vertex, 0), y = from_centre(self, vertex, 1),
           z = from_centre(self, vertex, 2);
    self->radius = fmax(self->radius, sqrt(x * x + y * y + z * z));
}

/* A vertex that nothing uses does not count. */
static void measure(const crt_solid *solid, extent *self, void (*widen)(extent *, const vec3)) {
    for (size_t frame = 0; frame < solid->frames.count; frame++) {
        const crt_model *model = &solid->frames.items[frame];
        for (size_t i = 0; i < 4 * model->facets.count; i++)
            widen(self, model->vertices.items[model->facets.items[i / 4].corners[i % 4]]);
        for (size_t i = 0; i < 2 * model->wires.count; i++)
            widen(self, model->vertices.items[model->wires.items[i / 2].ends[i % 2]]);
    }
}

void crt_solid_fit(crt_solid *solid) {
    extent used = {{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}, 0};
    measure(solid, &used, widen_box);
    measure(solid, &used, widen_sphere);
    extent as_given = {.radius = 0}; /* A tetrahedron's middle is not its box's. */
    measure(solid, &as_given, widen_sphere);
    used = as_given.radius < used.radius ? as_given : used;
    double scale = used.radius > 0 ? 1 / used.radius : 1;
    for (size_t frame = 0; frame < solid->frames.count; frame++) {
        crt_model *model = &solid->frames.items[frame];
        for (size_t i = 0; i < model->vertices.count; i++)
            for (int axis = 0; axis < 3; axis++) {
                double moved = from_centre(&used, model->vertices.items[i], axis) * scale;
                model->vertices.items[i][axis] = (float)CRT_CLAMP(moved, -1, 1);
            }
        for (size_t i = 0; i < model->facets.count; i++) {
            float *plane = model->facets.items[i].plane;
            const float *corner = model->vertices.items[model->facets.items[i].corners[0]];
            plane[3] = -(plane[0] * corner[0] + plane[1] * corner[1] + plane[2] * corner[2]);
        }
    }
}

void crt_solid_release(crt_solid *solid) {
    for (size_t i = 0; i < solid->frames.count; i++)
        crt_model_release(&solid->frames.items[i]);
    free(solid->frames.items);
    *solid = (crt_solid){0};
}
