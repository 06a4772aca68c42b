#include "tests/solid/models.h"

#include <cglm/vec3.h>

crt_solid read_bytes(crt_solid_reader *read, const char *bytes, size_t size) {
    crt_solid solid = {.hue = CRT_WHITE_HUE};
    crt_error err;
    if (!read(bytes, size, &(crt_scene_options){0}, &solid, &err))
        fail_msg("%s", err.text);
    return solid;
}

void assert_bytes_refused(crt_solid_reader *read, const char *bytes, size_t size, const char *message) {
    crt_solid solid = {.hue = CRT_WHITE_HUE};
    crt_error err;
    assert_false(read(bytes, size, &(crt_scene_options){0}, &solid, &err));
    assert_contains(err.text, message);
    crt_solid_release(&solid);
}

size_t count_wires(const crt_model *model, crt_wire_kind kind) {
    size_t count = 0;
    for (size_t i = 0; i < model->wires.count; i++)
        count += model->wires.items[i].kind == kind;
    return count;
}

double total_length(const crt_model *model) {
    double length = 0;
    for (size_t i = 0; i < model->wires.count; i++) {
        const uint32_t *ends = model->wires.items[i].ends;
        length += glm_vec3_distance(model->vertices.items[ends[0]], model->vertices.items[ends[1]]);
    }
    return length;
}

static double area_of(const crt_model *model, const crt_facet *facet) {
    vec3 *vertices = model->vertices.items, diagonals[2], across;
    for (int i = 0; i < 2; i++)
        glm_vec3_sub(vertices[facet->corners[i + 2]], vertices[facet->corners[i]], diagonals[i]);
    glm_vec3_cross(diagonals[0], diagonals[1], across);
    return glm_vec3_norm(across) / 2;
}

double total_area(const crt_model *model) {
    double area = 0;
    for (size_t i = 0; i < model->facets.count; i++)
        area += area_of(model, &model->facets.items[i]);
    return area;
}

double enclosed_volume(const crt_model *model) {
    double volume = 0;
    for (size_t i = 0; i < model->facets.count; i++)
        volume -= area_of(model, &model->facets.items[i]) * model->facets.items[i].plane[3] / 3;
    return volume;
}

void assert_wires_lie_on_facets(const crt_model *model) {
    for (size_t i = 0; i < 4 * model->wires.count; i++) {
        const crt_wire *wire = &model->wires.items[i / 4];
        if (wire->facets[i % 2] == CRT_NO_FACET)
            continue;
        float *plane = model->facets.items[wire->facets[i % 2]].plane;
        assert_near(glm_vec3_dot(plane, model->vertices.items[wire->ends[i / 2 % 2]]) + plane[3], 0, 1e-4);
    }
}
