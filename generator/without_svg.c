/* Stands in for the SVG reader where it is absent: files are refused, and the clock is a plain one. */
#include "base/numeric.h"
#include "generator/svg/svg.h"

#include <stdlib.h>
#include <string.h>

struct crt_svg {
    double time_of_day_s;
};

crt_svg *crt_svg_parse(const char *text, size_t size, double time_of_day_s, crt_error *err) {
    (void)size;
    crt_error_set(err, "this build cannot read SVG");
    crt_svg *svg = strcmp(text, "clock") == 0 ? crt_allocate(1, sizeof *svg, err) : NULL;
    if (svg)
        svg->time_of_day_s = time_of_day_s;
    return svg;
}

void crt_svg_destroy(crt_svg *svg) {
    free(svg);
}

static crt_point on_dial(double turns, double radius) {
    return (crt_point){(float)(radius * sin(CRT_TAU * turns)), (float)(radius * cos(CRT_TAU * turns))};
}

bool crt_svg_draw(crt_svg *svg, double time_s, crt_drawing *drawing, crt_error *err) {
    (void)err;
    static const double hands[][2] = {{43200, 0.5}, {3600, 0.78}, {60, 1}};
    crt_drawing_move(drawing, on_dial(0, 1), 1);
    for (int step = 1; step <= 180; step++) {
        crt_drawing_line(drawing, on_dial(step / 180.0, 1));
        for (int back = 0; back <= 1 && step % 15 == 0; back++)
            crt_drawing_line(drawing, on_dial(step / 180.0, back ? 1 : 0.88));
    }
    for (size_t i = 0; i < CRT_COUNT(hands); i++) {
        crt_drawing_move(drawing, (crt_point){0, 0}, 1);
        crt_drawing_line(drawing, on_dial((svg->time_of_day_s + time_s) / hands[i][0], hands[i][1]));
    }
    return true;
}

bool crt_svg_is_animated(const crt_svg *svg) {
    return svg != NULL;
}

const char *crt_svg_omissions(const crt_svg *svg) {
    (void)svg;
    return "";
}
