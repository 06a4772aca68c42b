#include "fuzz/solid.h"

#include "fuzz/fuzzer.h"
#include "generator/solid/turntable.h"

#include <math.h>

static bool is_sound(const crt_model *model) {
    bool sound = true;
    for (size_t i = 0; i < 3 * model->vertices.count; i++)
        sound &= isfinite(model->vertices.items[i / 3][i % 3]) != 0;
    for (size_t i = 0; i < 4 * model->facets.count; i++) {
        const crt_facet *facet = &model->facets.items[i / 4];
        sound &= facet->corners[i % 4] < model->vertices.count && isfinite(facet->plane[i % 4]);
    }
    for (size_t i = 0; i < 2 * model->wires.count; i++) {
        const crt_wire *wire = &model->wires.items[i / 2];
        uint32_t facet = wire->facets[i % 2];
        sound &= wire->ends[i % 2] < model->vertices.count &&
                 (facet < model->facets.count || (facet == CRT_NO_FACET && wire->kind == CRT_WIRE_LINE));
    }
    return sound;
}

/* From outside or within, by the input's size. */
static void look_at(crt_solid *solid, size_t size) {
    crt_scene_options options = {.pose = {.yaw_deg = 45.0 * (double)(size % 8),
                                          .projection = size % 3 ? CRT_PERSPECTIVE : CRT_ORTHOGRAPHIC,
                                          .field_deg = 60,
                                          .zoom = 1,
                                          .dolly = (double)(size % 5) / 2,
                                          .crease_deg = 25},
                                 .fog = 0.5};
    crt_lens lens = crt_turntable_lens(&options, 0);
    crt_view *view = crt_view_create(NULL);
    crt_drawing drawing = {0};
    crt_solid_fit(solid);
    crt_require(view && crt_view_draw(view, solid->frames.items, &lens, &drawing, NULL));
    for (size_t i = 0; i < drawing.points.count; i++)
        crt_require(fabsf(drawing.points.items[i].x) < 1.01F && fabsf(drawing.points.items[i].y) < 1.01F);
    crt_drawing_release(&drawing);
    crt_view_destroy(view);
}

int crt_fuzz_solid(crt_solid_reader *read, const uint8_t *data, size_t size) {
    char *bytes = crt_fuzz_text(data, size);
    crt_solid solid = {.hue = CRT_WHITE_HUE};
    crt_error err = {""};
    crt_scene_options options = {.voxels_merged = (int)(size / 4 % 4)};
    if (crt_accepted(read(bytes, size, &options, &solid, &err), &err)) {
        size_t wires = 0;
        for (size_t i = 0; i < solid.frames.count; i++) {
            crt_require(is_sound(&solid.frames.items[i]));
            wires += solid.frames.items[i].wires.count;
        }
        crt_require(wires > 0);
        look_at(&solid, size);
    }
    crt_solid_release(&solid);
    free(bytes);
    return 0;
}
