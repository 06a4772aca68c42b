#include "fuzz/solid.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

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

int crt_fuzz_solid(crt_solid_reader *read, const uint8_t *data, size_t size) {
    char *bytes = calloc(size + 1, 1);
    if (!bytes)
        return 0;
    memcpy(bytes, data, size);
    crt_solid solid = {.hue = CRT_WHITE_HUE};
    crt_error err = {""};
    bool ok = read(bytes, size, &solid, &err);
    size_t wires = 0;
    for (size_t i = 0; ok && i < solid.frames.count; i++) {
        if (!is_sound(&solid.frames.items[i]))
            abort();
        wires += solid.frames.items[i].wires.count;
    }
    if (ok ? wires == 0 : !err.text[0])
        abort();
    crt_solid_release(&solid);
    free(bytes);
    return 0;
}
