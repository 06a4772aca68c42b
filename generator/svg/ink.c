#include "generator/svg/ink.h"

#include "base/numeric.h"

#include <stdlib.h>

static const double farthest = 1e12; /* In full-scale units. Beyond it a float has no use. */
typedef struct pen {
    crt_drawing *drawing;
    crt_arena *arena;
    const crt_svg_canvas *canvas;
    crt_cuts cuts;
    float brightness;
    crt_hue hue, fill_hue, stroke_hue;
    bool is_down, was_clipped;
    crt_point at;
} pen;

static const crt_svg_value *colour_of(const crt_svg_style *style, crt_svg_property paint) {
    return style->of[style->of[paint]->keyword == CRT_CSS_CURRENT_COLOR ? CRT_SVG_COLOR : paint];
}

static crt_hue hue_of(const crt_svg_style *style, crt_svg_property paint) {
    const crt_svg_value *colour = colour_of(style, paint);
    if (colour->keyword || !(colour->numbers[0] > 0))
        return CRT_WHITE_HUE;
    double parts[3];
    for (int i = 0; i < 3; i++)
        parts[i] = fmin(fmax(colour->numbers[1 + i] / fmin(colour->numbers[0], 1), 0), 1);
    return crt_hue_of(parts[0], parts[1], parts[2]);
}

static double alpha_of(const crt_svg_style *style, crt_svg_property paint, crt_svg_property opacity) {
    const crt_svg_value *colour = colour_of(style, paint);
    double alpha = colour->keyword ? colour->keyword != CRT_CSS_NONE : colour->numbers[0];
    return CRT_CLAMP(alpha, 0, 1) * CRT_CLAMP(style->of[opacity]->numbers[0], 0, 1);
}

crt_svg_inks crt_svg_inks_of(const crt_svg_style *style, double opacity) {
    if (style->of[CRT_SVG_VISIBILITY]->keyword != CRT_CSS_VISIBLE)
        return (crt_svg_inks){0};
    bool has_width = crt_svg_length(style->of[CRT_SVG_STROKE_WIDTH], 0, crt_svg_diagonal(style)) > 0;
    return (crt_svg_inks){opacity * alpha_of(style, CRT_SVG_FILL, CRT_SVG_FILL_OPACITY),
                          has_width * opacity * alpha_of(style, CRT_SVG_STROKE, CRT_SVG_STROKE_OPACITY)};
}

/* The next line has the brighter of the two inks. */
static void lift(pen *nib, crt_svg_inks inks) {
    nib->is_down = false;
    nib->brightness = (float)fmax(inks.fill, inks.stroke);
    nib->hue = inks.stroke >= inks.fill ? nib->stroke_hue : nib->fill_hue;
}

static void put_line(pen *nib, crt_xy from, crt_xy to) {
    if (!(fabs(from.x) + fabs(from.y) + fabs(to.x) + fabs(to.y) < farthest))
        return;
    if (nib->drawing->points.count >= CRT_SVG_MOST_POINTS)
        crt_abandon(nib->arena->budget, "more points than the limit of %d", CRT_SVG_MOST_POINTS);
    crt_point start = {(float)from.x, (float)from.y}, end = {(float)to.x, (float)to.y};
    if (!nib->is_down || start.x != nib->at.x || start.y != nib->at.y) {
        crt_drawing_move(nib->drawing, start, nib->brightness);
        crt_drawing_colour(nib->drawing, nib->hue);
    }
    if (start.x != end.x || start.y != end.y)
        crt_drawing_line(nib->drawing, end);
    nib->is_down = true;
    nib->at = end;
}

static int by_size(const void *a, const void *b) {
    return CRT_ORDER_OF(*(const double *)a, *(const double *)b);
}

static bool shows(const crt_svg_clip *clip, crt_xy point) {
    while (clip && crt_region_holds(&clip->region, point, !clip->hides_border))
        clip = clip->outer;
    return !clip;
}

static void put_clipped(pen *nib, const crt_svg_clip *clip, crt_xy from, crt_xy to) {
    nib->cuts.count = 0;
    for (const crt_svg_clip *each = clip; each; each = each->outer)
        crt_region_cut(&each->region, from, to, nib->arena, &nib->cuts);
    crt_arena_push(nib->arena, &nib->cuts, 1);
    if (nib->cuts.count > 2)
        qsort(nib->cuts.items, nib->cuts.count, sizeof(double), by_size);
    for (size_t i = 0; i < nib->cuts.count; i++) {
        double start = i ? nib->cuts.items[i - 1] : 0, end = nib->cuts.items[i];
        if (end > start && shows(clip, crt_xy_mix(from, to, (start + end) / 2)))
            put_line(nib, crt_xy_mix(from, to, start), crt_xy_mix(from, to, end));
        else
            nib->was_clipped = true;
    }
}

/* In the element's coordinates. */
static void draw_line(pen *nib, crt_xy from, crt_xy to) {
    from = crt_affine_map(nib->canvas->map, from);
    to = crt_affine_map(nib->canvas->map, to);
    if (nib->canvas->clip)
        put_clipped(nib, nib->canvas->clip, from, to);
    else
        put_line(nib, from, to);
}

/* The part between two distances. Returns the vertex that the next part can start looking from. */
static const crt_vertex *draw_stretch(pen *nib, const crt_vertex *vertex, const crt_vertex *last, double from,
                                      double to) {
    while (vertex + 1 < last && vertex[1].distance <= from)
        vertex++;
    crt_xy at = crt_vertex_towards(vertex, from);
    for (; vertex + 1 < last && vertex[1].distance < to; at = (++vertex)->at)
        draw_line(nib, at, vertex[1].at);
    draw_line(nib, at, crt_vertex_towards(vertex, to));
    return vertex;
}

typedef struct dash_pattern {
    const crt_svg_value *lengths;
    size_t count; /* Even: an odd list is taken twice. */
    double diagonal, scale, period, offset;
    bool has_dots; /* A dash of no length shows, by its caps. */
} dash_pattern;

static double dash_length(const dash_pattern *pattern, size_t index) {
    size_t listed = CRT_MAX(pattern->lengths->count / 2, 1U);
    return pattern->scale * fmax(crt_svg_length(pattern->lengths, index % listed, pattern->diagonal), 0);
}

static dash_pattern pattern_of(const crt_svg_style *style, const crt_outline *outline) {
    const crt_svg_value *lengths = style->of[CRT_SVG_DASHARRAY], *claimed = style->of[CRT_SVG_PATH_LENGTH];
    dash_pattern pattern = {.lengths = lengths,
                            .count = lengths->count % 4 ? lengths->count : lengths->count / 2,
                            .diagonal = crt_svg_diagonal(style),
                            .scale = 1,
                            .has_dots = style->of[CRT_SVG_LINECAP]->keyword != CRT_CSS_BUTT};
    if (claimed->count && claimed->numbers[0] > 0)
        pattern.scale = crt_outline_length(outline) / claimed->numbers[0];
    crt_budget_spend(outline->arena->budget, pattern.count, "dashes");
    for (size_t i = 0; i < pattern.count; i++)
        pattern.period += dash_length(&pattern, i);
    if (pattern.period > 0) {
        pattern.offset =
            fmod(pattern.scale * crt_svg_length(style->of[CRT_SVG_DASHOFFSET], 0, pattern.diagonal),
                 pattern.period);
        pattern.offset += pattern.offset < 0 ? pattern.period : 0;
    }
    return pattern;
}

/* The gaps have the fill's brightness. */
static void draw_dashes(pen *nib, const dash_pattern *pattern, crt_svg_inks inks, const crt_vertex *first,
                        const crt_vertex *last) {
    const crt_vertex *vertex = first;
    double length = last->distance - first->distance, start = -pattern->offset;
    for (size_t i = 0; start < length; i++) {
        crt_budget_spend(nib->arena->budget, 10, "dashes");
        double end = start + dash_length(pattern, i), from = fmax(start, 0), to = fmin(end, length);
        bool is_gap = i % 2, is_dot = !is_gap && pattern->has_dots && start >= 0;
        lift(nib, (crt_svg_inks){inks.fill, is_gap ? 0 : inks.stroke});
        if (nib->brightness > 0 && (to - from > 1e-9 * length || is_dot))
            vertex = draw_stretch(nib, vertex, last, first->distance + from, first->distance + to);
        start = end;
    }
}

/* 0 for a point, 1 for a straight line, 2 for anything with an inside. */
static int dimensions_of(const crt_vertex *first, const crt_vertex *last) {
    crt_xy direction = {0};
    for (const crt_vertex *vertex = first; vertex <= last; vertex++) {
        crt_xy step = {vertex->at.x - first->at.x, vertex->at.y - first->at.y};
        if (crt_xy_equal(direction, (crt_xy){0}))
            direction = step;
        else if (fabs(direction.x * step.y - direction.y * step.x) >
                 1e-9 * fabs(direction.x * step.x + direction.y * step.y))
            return 2;
    }
    return !crt_xy_equal(direction, (crt_xy){0});
}

/* A fill closes an open subpath, but a stroke, where there is one, says what was meant to be seen. */
static void draw_subpath(pen *nib, const dash_pattern *pattern, crt_svg_inks inks, bool encloses,
                         const crt_vertex *first, const crt_vertex *last) {
    int dimensions = dimensions_of(first, last);
    if (encloses && dimensions < 2)
        inks.fill = 0;
    if (dimensions == 0 && !pattern->has_dots)
        inks.stroke = 0;
    double length = last->distance - first->distance;
    if (inks.stroke > inks.fill && pattern->period > 0 && isfinite(pattern->period) && length > 0 &&
        length / pattern->period * (double)pattern->count <= 2 * CRT_SVG_MOST_DASHES) {
        draw_dashes(nib, pattern, inks, first, last);
        return;
    }
    lift(nib, inks);
    if (nib->brightness == 0)
        return;
    for (const crt_vertex *vertex = first; vertex < last; vertex++)
        draw_line(nib, vertex->at, vertex[1].at);
    if (encloses && inks.stroke == 0)
        draw_line(nib, last->at, first->at);
}

/* Where a clip cuts through a fill, its edge is the border of what shows. */
static void draw_cut_borders(pen *nib, const crt_svg_style *style, const crt_outline *outline,
                             double brightness) {
    crt_svg_clip fill = {.region.arena = nib->arena, .hides_border = true, .outer = nib->canvas->clip};
    crt_region_add(&fill.region, outline, nib->canvas->map,
                   style->of[CRT_SVG_FILL_RULE]->keyword == CRT_CSS_EVENODD);
    crt_region_seal(&fill.region);
    crt_bounds reach = fill.region.bounds;
    lift(nib, (crt_svg_inks){.fill = brightness});
    for (const crt_svg_clip *clip = fill.outer; clip; clip = clip->outer) {
        crt_budget_spend(nib->arena->budget, clip->region.edges.count, "clip paths");
        for (size_t i = 0; i < clip->region.edges.count; i++) {
            crt_xy from = clip->region.edges.items[i].from, to = clip->region.edges.items[i].to;
            if (CRT_MAX(from.x, to.x) > reach.low.x && CRT_MIN(from.x, to.x) < reach.high.x &&
                CRT_MAX(from.y, to.y) > reach.low.y && CRT_MIN(from.y, to.y) < reach.high.y)
                put_clipped(nib, &fill, from, to);
        }
    }
}

void crt_svg_ink(crt_svg_instant *now, const crt_svg_style *style, crt_svg_canvas canvas, bool encloses,
                 crt_drawing *drawing) {
    const crt_outline *outline = &now->outline;
    crt_svg_inks inks = crt_svg_inks_of(style, canvas.opacity);
    dash_pattern pattern = pattern_of(style, outline);
    crt_arena mark = *now->arena;
    pen nib = {.drawing = drawing,
               .arena = now->arena,
               .canvas = &canvas,
               .fill_hue = hue_of(style, CRT_SVG_FILL),
               .stroke_hue = hue_of(style, CRT_SVG_STROKE)};
    for (size_t i = 0; i < outline->subpaths.count; i++) {
        const crt_vertex *first = outline->vertices.items + outline->subpaths.items[i].first;
        if (outline->subpaths.items[i].count > 1)
            draw_subpath(&nib, &pattern, inks, encloses, first, first + outline->subpaths.items[i].count - 1);
    }
    if (nib.was_clipped && encloses && (float)inks.fill > 0)
        draw_cut_borders(&nib, style, outline, inks.fill);
    crt_arena_rewind(now->arena, mark);
}
