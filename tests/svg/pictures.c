#include "tests/svg/pictures.h"

#include <stdio.h>

crt_svg *open_text(const char *text) {
    crt_error err;
    crt_svg *svg = crt_svg_parse(text, strlen(text), 0, &err);
    if (!svg)
        fail_msg("%s", err.text);
    return svg;
}

static void measure(const crt_drawing *drawing, crt_polyline path, picture *shown) {
    shown->brightest = fmax(shown->brightest, path.brightness);
    shown->dimmest = fmin(shown->dimmest, path.brightness);
    for (size_t i = path.first; i < path.first + path.count; i++) {
        crt_point at = {50 + 50 * drawing->points.items[i].x, 50 - 50 * drawing->points.items[i].y};
        shown->left = fmin(shown->left, at.x);
        shown->right = fmax(shown->right, at.x);
        shown->top = fmin(shown->top, at.y);
        shown->bottom = fmax(shown->bottom, at.y);
        if (i == 0)
            shown->start = at;
        if (i > path.first)
            shown->length += hypotf(at.x - shown->end.x, at.y - shown->end.y);
        shown->end = at;
    }
}

picture picture_of(crt_svg *svg, double time_s) {
    crt_drawing drawing = {0};
    assert_true(crt_svg_draw(svg, time_s, &drawing, NULL));
    picture shown = {INFINITY, INFINITY, -INFINITY, -INFINITY, .dimmest = 1, .paths = drawing.paths.count};
    for (size_t i = 0; i < drawing.paths.count; i++)
        measure(&drawing, drawing.paths.items[i], &shown);
    crt_drawing_release(&drawing);
    return shown;
}

picture picture_of_document(const char *text, double time_s) {
    crt_svg *svg = open_text(text);
    picture shown = picture_of(svg, time_s);
    crt_svg_destroy(svg);
    return shown;
}

picture picture_at(const char *content, double time_s) {
    char text[4096];
    snprintf(text, sizeof text, ROOT "%s</svg>", content);
    return picture_of_document(text, time_s);
}
