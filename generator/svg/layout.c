#include "generator/svg/layout.h"

#include "generator/svg/transform.h"

/* A `use` element sets the size of the svg or symbol that it shows. */
static double frame_side(const crt_svg_style *style, crt_svg_property side, double whole) {
    const crt_svg_value *size = style->of[side];
    if (style->parent->node->tag == CRT_TAG_USE && !style->parent->of[side]->keyword)
        size = style->parent->of[side];
    return size->keyword ? whole : crt_svg_length(size, 0, whole);
}

/* The root fills the picture, whose shape is its viewBox's. False if the frame is empty. */
static bool set_viewport(crt_svg_style *style) {
    crt_xy corner = {0}, size = style->viewport;
    if (style->parent->node) {
        corner = (crt_xy){crt_svg_across(style, CRT_SVG_LEFT), crt_svg_down(style, CRT_SVG_TOP)};
        size = (crt_xy){frame_side(style, CRT_SVG_WIDTH, size.x), frame_side(style, CRT_SVG_HEIGHT, size.y)};
    }
    style->frame = (crt_bounds){corner, {corner.x + size.x, corner.y + size.y}};
    style->viewport = size;
    style->inward = crt_affine_shift(corner.x, corner.y);
    const double *box = style->of[CRT_SVG_VIEW_BOX]->numbers;
    if (style->of[CRT_SVG_VIEW_BOX]->count == 4 && box[2] > 0 && box[3] > 0) {
        const crt_svg_value *aspect = style->of[CRT_SVG_ASPECT];
        crt_xy scale = {size.x / box[2], size.y / box[3]};
        if (!aspect->keyword) {
            scale.x = scale.y = (aspect->numbers[2] > 0.5 ? fmax : fmin)(scale.x, scale.y);
            corner.x += aspect->numbers[0] * (size.x - box[2] * scale.x);
            corner.y += aspect->numbers[1] * (size.y - box[3] * scale.y);
        }
        style->viewport = (crt_xy){box[2], box[3]};
        style->inward =
            (crt_affine){scale.x, 0, 0, scale.y, corner.x - box[0] * scale.x, corner.y - box[1] * scale.y};
    }
    return size.x > 0 && size.y > 0;
}

const crt_svg_style *crt_svg_style_of(crt_svg_instant *now, crt_svg_node *node, const crt_svg_style *parent) {
    crt_budget_spend(now->arena->budget, 30, "drawing elements");
    crt_svg_style *style = crt_arena_copy(now->arena, &now->initial, sizeof *style);
    style->node = node;
    style->parent = parent;
    style->viewport = parent->viewport;
    for (int property = 0; property < CRT_SVG_INHERITED_COUNT; property++)
        style->of[property] = parent->of[property];
    for (const crt_svg_setting *set = node->settings; set != node->settings + node->setting_count; set++)
        style->of[set->property] =
            set->value->keyword == CRT_CSS_INHERIT ? parent->of[set->property] : set->value;
    if (node->animations.count)
        crt_animations_apply(now->arena, &node->animations, now->time_s, node->locked, parent->of, style->of);
    if (node->tag == CRT_TAG_USE)
        style->inward =
            crt_affine_shift(crt_svg_across(style, CRT_SVG_LEFT), crt_svg_down(style, CRT_SVG_TOP));
    if ((node->tag == CRT_TAG_SVG || node->tag == CRT_TAG_SYMBOL) && !set_viewport(style))
        return NULL;
    return style->of[CRT_SVG_DISPLAY]->keyword == CRT_CSS_NONE ? NULL : style;
}

static void include_mapped(crt_bounds *bounds, crt_affine map, crt_bounds part) {
    for (int corner = 0; corner < 4 && !crt_bounds_empty(part); corner++)
        crt_bounds_include(bounds, crt_affine_map(map, crt_bounds_corner(part, corner)));
}

static crt_bounds flattened_bounds(crt_outline *line, const crt_svg_style *style, double tolerance) {
    crt_outline_restart(line, tolerance, false);
    crt_svg_outline_shape(line, style);
    crt_bounds bounds = CRT_NO_BOUNDS;
    for (const crt_subpath *part = line->subpaths.items; line->subpaths.count--; part++)
        for (size_t i = 0; part->count > 1 && i < part->count; i++)
            crt_bounds_include(&bounds, line->vertices.items[part->first + i].at);
    return bounds;
}

static crt_bounds find_bounds(crt_svg_instant *now, const crt_svg_style *style) {
    crt_bounds bounds = CRT_NO_BOUNDS;
    if (crt_svg_is_shape(style->node->tag)) {
        bounds = flattened_bounds(&now->outline, style, INFINITY); /* Only to learn its scale. */
        return flattened_bounds(&now->outline, style, 1e-4 * crt_xy_distance(bounds.low, bounds.high));
    }
    if (style->node->tag == CRT_TAG_TEXT) {
        crt_svg_glyphs glyphs = crt_svg_lay_out_text(now, style);
        for (size_t i = 0; i < glyphs.count; i++)
            include_mapped(&bounds, style->inward, crt_svg_glyph_cell(&glyphs.items[i]));
        return bounds;
    }
    for (crt_svg_node *node = style->node->first_child; node; node = node->next) {
        crt_arena mark = *now->arena;
        const crt_svg_style *child = crt_svg_style_of(now, node, style);
        if (child)
            include_mapped(&bounds, crt_affine_join(style->inward, crt_svg_placement(now, child)),
                           crt_svg_bounds(now, child));
        crt_arena_rewind(now->arena, mark);
    }
    return bounds;
}

crt_bounds crt_svg_bounds(crt_svg_instant *now, const crt_svg_style *style) {
    crt_svg_node *node = style->node;
    if (node->bounds_instant != now->number) {
        node->bounds = find_bounds(now, style);
        node->bounds_instant = now->number;
    }
    return node->bounds;
}

static crt_bounds reference_box(crt_svg_instant *now, const crt_svg_style *style) {
    crt_css_keyword kind = style->of[CRT_SVG_BOX]->keyword;
    if (kind == CRT_CSS_VIEW_BOX || !style->parent->node)
        return (crt_bounds){.high = style->parent->viewport};
    crt_bounds box = crt_svg_bounds(now, style);
    if (crt_bounds_empty(box))
        return (crt_bounds){0};
    if (style->node->tag == CRT_TAG_USE) { /* Chromium leaves its x and y out. */
        crt_affine back = crt_affine_shift(-style->inward.e, -style->inward.f);
        box = (crt_bounds){crt_affine_map(back, box.low), crt_affine_map(back, box.high)};
    }
    if (kind == CRT_CSS_FILL_BOX || kind == CRT_CSS_CONTENT_BOX ||
        style->of[CRT_SVG_STROKE]->keyword == CRT_CSS_NONE)
        return box;
    double rim = crt_svg_length(style->of[CRT_SVG_STROKE_WIDTH], 0, crt_svg_diagonal(style)) / 2;
    return (crt_bounds){{box.low.x - rim, box.low.y - rim}, {box.high.x + rim, box.high.y + rim}};
}

crt_affine crt_svg_placement(crt_svg_instant *now, const crt_svg_style *style) {
    const crt_svg_value *const *of = style->of;
    const crt_svg_value *lists[] = {of[CRT_SVG_TRANSLATE], of[CRT_SVG_ROTATE], of[CRT_SVG_SCALE],
                                    of[CRT_SVG_TRANSFORM]};
    size_t numbers = lists[0]->count + lists[1]->count + lists[2]->count + lists[3]->count;
    crt_affine map = crt_affine_shift(0, 0);
    crt_budget_spend(now->arena->budget, 2 * numbers, "transforms");
    if (numbers) {
        crt_bounds box = reference_box(now, style);
        crt_xy size = crt_bounds_size(box);
        crt_xy origin = {box.low.x + crt_svg_length(of[CRT_SVG_ORIGIN], 0, size.x),
                         box.low.y + crt_svg_length(of[CRT_SVG_ORIGIN], 1, size.y)};
        map = crt_affine_join(crt_transform_flatten(lists, CRT_COUNT(lists), size),
                              crt_affine_shift(-origin.x, -origin.y));
        map = crt_affine_join(crt_affine_shift(origin.x, origin.y), map);
    }
    return of[CRT_SVG_MOTION]->count
               ? crt_affine_join(crt_transform_flatten(&of[CRT_SVG_MOTION], 1, (crt_xy){0}), map)
               : map;
}
