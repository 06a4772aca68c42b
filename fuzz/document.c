#include "fuzz/document.h"

#include "base/numeric.h"
#include "fuzz/fuzzer.h"
#include "generator/svg/svg.h"

/* A hash of the drawing, or 0 if it met a limit. */
static uint64_t draw(crt_svg *svg, double time_s) {
    crt_drawing drawing = {0};
    bool drawn = crt_svg_draw(svg, time_s, &drawing, NULL);
    uint64_t hash = 1;
    size_t next = 0;
    for (size_t i = 0; drawn && i < drawing.paths.count; i++) {
        crt_polyline path = drawing.paths.items[i];
        crt_require(path.first == next && path.count > 0 && path.brightness > 0 && path.brightness <= 1);
        for (; next < path.first + path.count; next++) {
            crt_point point = drawing.points.items[next];
            crt_require(isfinite(point.x) && isfinite(point.y));
            hash = crt_hash(hash + (uint64_t)(int64_t)(1e4 * point.x + 1e6 * point.y));
        }
    }
    crt_drawing_release(&drawing);
    return drawn ? hash : 0;
}

void crt_fuzz_document(const char *before, const uint8_t *data, size_t size, const char *after) {
    size_t whole = strlen(before) + size + strlen(after);
    char *text = malloc(whole + 1);
    crt_require(text);
    stpcpy((char *)memcpy(stpcpy(text, before), data, size) + size, after);
    crt_error err = {{0}};
    crt_svg *svg = crt_svg_parse(text, whole, 36517.25, &err);
    free(text);
    uint64_t first = crt_accepted(svg, &err) ? draw(svg, 0.37) : 0;
    if (first && crt_svg_is_animated(svg) && draw(svg, 2) && draw(svg, 0))
        crt_require(draw(svg, 0.37) == first);
    crt_svg_destroy(svg);
}
