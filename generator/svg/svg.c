#include "generator/svg/svg.h"

#include "base/text.h"
#include "generator/svg/bare_path.h"
#include "generator/svg/paint.h"
#include "generator/svg/property.h"

#include <stdlib.h>
#include <string.h>

struct crt_svg {
    crt_budget budget;
    crt_arena kept, working;
    crt_arena after_stills; /* The part of the working arena that the movers need. */
    crt_timeline timeline;
    crt_svg_instant now;
    crt_drawing stills;
    crt_svg_movers movers;
    char omissions[512];
};

typedef struct opening {
    crt_svg *svg;
    crt_span text;
    crt_arena scratch;
    crt_markup markup;
    crt_css_reader reader;
} opening;

static const crt_xy default_window = {300, 150}; /* As in browsers. */

static void try_bare_path(void *context) {
    opening *job = context;
    crt_svg_wrap_bare_path(&job->reader, job->text);
}

static const crt_svg_value *root_value(crt_css_reader *reader, crt_svg_property property, const char *name) {
    const crt_svg_value *value =
        crt_svg_read_value(reader, property, crt_xml_get(reader->markup->root, name));
    return value ? value : crt_svg_initial_value(reader, property);
}

/* The root's size in CSS pixels, trimmed to its viewBox's shape. False if the document does not say. */
static bool find_window(crt_css_reader *reader) {
    crt_xy size = {crt_svg_length(root_value(reader, CRT_SVG_WIDTH, "width"), 0, 0),
                   crt_svg_length(root_value(reader, CRT_SVG_HEIGHT, "height"), 0, 0)};
    const crt_svg_value *box = root_value(reader, CRT_SVG_VIEW_BOX, "viewBox");
    bool sized = size.x > 0 && size.y > 0;
    if (box->count != 4 || !(box->numbers[2] > 0 && box->numbers[3] > 0)) {
        reader->window = sized ? size : default_window;
        return sized;
    }
    double scale = sized ? fmin(size.x / box->numbers[2], size.y / box->numbers[3]) : 1;
    reader->window = (crt_xy){box->numbers[2] * scale, box->numbers[3] * scale};
    return true;
}

static crt_affine to_full_scale(crt_bounds view) {
    crt_xy size = crt_bounds_size(view), centre = crt_xy_mix(view.low, view.high, 0.5);
    double longer = fmax(size.x, size.y), scale = longer > 0 ? 2 / longer : 1;
    return (crt_affine){scale, 0, 0, -scale, -centre.x * scale, centre.y * scale};
}

static void move_to(crt_svg *svg, double time_s) {
    svg->now.time_s = time_s;
    svg->now.number++;
    crt_timeline_seek(&svg->timeline, time_s);
}

static void list_omissions(crt_svg *svg, unsigned omitted) {
#define AS_WORDS(name, words) words,
    static const char *const names[] = {CRT_SVG_OMISSIONS(AS_WORDS)};
    for (size_t i = 0; i < CRT_COUNT(names); i++)
        if (omitted >> i & 1)
            crt_append(svg->omissions, "%s%s", svg->omissions[0] ? ", " : "the drawing leaves out ",
                       names[i]);
}

static void build_and_paint(void *context) {
    opening *job = context;
    crt_svg *svg = job->svg;
    bool has_window = find_window(&job->reader);
    crt_svg_style *initial = &svg->now.initial;
    *initial = (crt_svg_style){.viewport = job->reader.window, .inward = crt_affine_shift(0, 0)};
    job->reader.in_attribute = false;
    for (int property = 0; property < CRT_SVG_DRAWN_COUNT; property++)
        initial->of[property] = crt_svg_initial_value(&job->reader, (crt_svg_property)property);
    crt_svg_node *root = crt_svg_build_tree(&job->reader, &svg->timeline);
    list_omissions(svg, job->markup.omissions);
    crt_arena_release(&job->scratch);

    move_to(svg, 0);
    const crt_svg_style *style = root && !has_window ? crt_svg_style_of(&svg->now, root, initial) : NULL;
    crt_bounds view = style ? crt_svg_bounds(&svg->now, style) : CRT_NO_BOUNDS;
    if (crt_bounds_empty(view))
        view = (crt_bounds){.high = initial->viewport};
    crt_arena_take(&svg->working, 1); /* So that instants start with a block in hand. */
    if (root)
        crt_svg_paint(&svg->now, &(crt_svg_mover){root, initial, {to_full_scale(view), 1, NULL}},
                      &svg->stills, &svg->movers);
    svg->after_stills = svg->working;
}

static bool open_document(opening *job, crt_error *err) {
    crt_span text = job->text;
    if (crt_span_size(text) > CRT_LARGEST_SVG_BYTES)
        return crt_fail(err, "larger than the limit of %d MiB", CRT_LARGEST_SVG_BYTES >> 20);
    if (crt_span_strip(&text, "\x1F\x8B"))
        return crt_fail(err, "compressed with gzip, expected plain SVG: unpack it first");
    if (crt_scan_done(&text))
        return crt_fail(err, "empty, expected an SVG document or path data");
    crt_budget *budget = &job->svg->budget;
    return crt_budget_run(budget, try_bare_path, job, err) &&
           (job->markup.root || crt_markup_read(&job->markup, job->text, err)) &&
           crt_budget_run(budget, build_and_paint, job, err);
}

crt_svg *crt_svg_parse(const char *text, size_t size, double time_of_day_s, crt_error *err) {
    crt_svg *svg = crt_allocate(1, sizeof *svg, err);
    if (!svg)
        return NULL;
    svg->kept.budget = svg->working.budget = &svg->budget;
    svg->timeline.arena = svg->now.outline.arena = &svg->kept;
    svg->now.arena = &svg->working;
    opening job = {.svg = svg,
                   .text = {text, text + size},
                   .scratch.budget = &svg->budget,
                   .markup.arena = &job.scratch,
                   .reader = {.kept = &svg->kept,
                              .scratch = &job.scratch,
                              .markup = &job.markup,
                              .time_of_day_s = time_of_day_s,
                              .font_size = 16,
                              .root_font_size = 16}};
    bool opened = open_document(&job, err);
    crt_arena_release(&job.scratch);
    if (opened)
        return svg;
    crt_svg_destroy(svg);
    return NULL;
}

void crt_svg_destroy(crt_svg *svg) {
    if (!svg)
        return;
    crt_arena_release(&svg->kept);
    crt_arena_release(&svg->working);
    crt_drawing_release(&svg->now.strokes);
    crt_drawing_release(&svg->stills);
    free(svg);
}

static bool add_stills(const crt_drawing *stills, crt_drawing *drawing) {
    if (!crt_array_reserve(&drawing->points, stills->points.count) ||
        !crt_array_reserve(&drawing->paths, stills->paths.count))
        return false;
    for (size_t i = 0; i < stills->paths.count; i++) {
        crt_polyline *path = &drawing->paths.items[drawing->paths.count++];
        *path = stills->paths.items[i];
        path->first += drawing->points.count;
    }
    if (stills->points.count)
        memcpy(drawing->points.items + drawing->points.count, stills->points.items,
               stills->points.count * sizeof(crt_point));
    drawing->points.count += stills->points.count;
    return true;
}

typedef struct request {
    crt_svg *svg;
    double time_s;
    crt_drawing *drawing;
} request;

static void paint_movers(void *context) {
    const request *job = context;
    crt_svg *svg = job->svg;
    move_to(svg, job->time_s);
    for (size_t i = 0; i < svg->movers.count; i++)
        crt_svg_paint(&svg->now, &svg->movers.items[i], job->drawing, NULL);
}

bool crt_svg_draw(crt_svg *svg, double time_s, crt_drawing *drawing, crt_error *err) {
    if (!add_stills(&svg->stills, drawing))
        return crt_out_of_memory(err);
    svg->budget.steps = 0;
    bool drawn = !svg->movers.count ||
                 crt_budget_run(&svg->budget, paint_movers, &(request){svg, time_s, drawing}, err);
    crt_arena_rewind(&svg->working, svg->after_stills);
    return drawn;
}

bool crt_svg_is_animated(const crt_svg *svg) {
    return svg->movers.count > 0;
}

const char *crt_svg_omissions(const crt_svg *svg) {
    return svg->omissions;
}
