#include "generator/svg_content.h"

#include "generator/svg/svg.h"

#include <math.h>
#include <stdlib.h>

typedef struct svg_content {
    crt_content content;
    crt_svg *svg;
} svg_content;

static bool draw(crt_content *content, const crt_scene_options *options, double time_s, crt_drawing *drawing,
                 crt_error *err) {
    (void)options;
    return crt_svg_draw(((svg_content *)content)->svg, time_s, drawing, err);
}

static bool moves(const crt_content *content, const crt_scene_options *options) {
    (void)options;
    return crt_svg_is_animated(((const svg_content *)content)->svg);
}

static void destroy(crt_content *content) {
    crt_svg_destroy(((svg_content *)content)->svg);
    free(content);
}

crt_content *crt_svg_content_read(const char *bytes, size_t size, const crt_scene_options *options,
                                  crt_error *err) {
    double time_of_day_s;
    if (!crt_scene_clock_time(options, &time_of_day_s, err))
        return NULL;
    crt_svg *svg =
        crt_svg_parse(bytes, size, isnan(time_of_day_s) ? options->opened_at_s : time_of_day_s, err);
    svg_content *self = svg ? crt_allocate(1, sizeof *self, err) : NULL;
    if (!self) {
        crt_svg_destroy(svg);
        return NULL;
    }
    *self = (svg_content){{.draw = draw, .moves = moves, .destroy = destroy}, svg};
    crt_error_set(&self->content.omissions, "%s", crt_svg_omissions(svg));
    return &self->content;
}
