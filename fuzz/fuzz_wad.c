/* A DOOM WAD: its first map is read, toured and driven through. */
#include "fuzz/fuzzer.h"
#include "generator/doom/doom.h"

#include <math.h>
#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    crt_scene_options options = {.map = {"first"}, .shows_things = true, .shows_hidden = size % 2};
    crt_error err = {""};
    crt_content *content = crt_doom_read((const char *)data, size, &options, &err);
    if (!crt_accepted(content, &err))
        return 0;
    crt_drawing drawing = {0};
    for (int step = 0; step < 6; step++) {
        if (step >= 3)
            content->steer(content, &(crt_steering){.forward = 1, .turned_deg = 20, .raised_deg = 15});
        if (!content->draw(content, &options, 4 * step, &drawing, &err))
            abort();
    }
    for (size_t i = 0; i < drawing.points.count; i++)
        if (!(fabsf(drawing.points.items[i].x) < 1.01F && fabsf(drawing.points.items[i].y) < 1.01F))
            abort();
    crt_drawing_release(&drawing);
    content->destroy(content);
    return 0;
}
