#include "generator/svg/paint.h"

typedef struct painter {
    crt_svg_instant *now;
    crt_drawing *drawing;
    crt_svg_movers *movers;
    crt_region *region; /* If set, shapes are added to it instead of being drawn. */
} painter;

static void paint(painter *walk, crt_svg_node *node, const crt_svg_style *parent, crt_svg_canvas canvas);

static double opacity_of(const crt_svg_style *style) {
    return CRT_CLAMP(style->of[CRT_SVG_OPACITY]->numbers[0], 0, 1);
}

static void paint_shape(painter *walk, const crt_svg_style *style, crt_svg_canvas canvas) {
    crt_svg_inks inks = crt_svg_inks_of(style, canvas.opacity);
    if (walk->region ? style->of[CRT_SVG_VISIBILITY]->keyword != CRT_CSS_VISIBLE
                     : inks.fill + inks.stroke == 0)
        return;
    crt_outline *outline = &walk->now->outline;
    crt_outline_restart(outline, CRT_FLATNESS / crt_affine_stretch(canvas.map), crt_svg_is_dashed(style));
    crt_svg_outline_shape(outline, style);
    if (walk->region)
        crt_region_add(walk->region, outline, canvas.map,
                       style->of[CRT_SVG_CLIP_RULE]->keyword == CRT_CSS_EVENODD);
    else
        crt_svg_ink(walk->now, style, canvas, true, walk->drawing);
}

static void paint_text(painter *walk, const crt_svg_style *style, crt_svg_canvas canvas) {
    crt_svg_glyphs glyphs = crt_svg_lay_out_text(walk->now, style);
    for (size_t i = 0; i < glyphs.count; i++) {
        const crt_svg_glyph *glyph = &glyphs.items[i];
        crt_svg_canvas own = canvas;
        for (const crt_svg_style *span = glyph->style; span != style; span = span->parent)
            own.opacity *= opacity_of(span);
        crt_outline_restart(&walk->now->outline, 0, crt_svg_is_dashed(glyph->style));
        crt_svg_outline_glyph(walk->now, glyph);
        crt_svg_ink(walk->now, glyph->style, own, false, walk->drawing);
    }
}

static crt_svg_clip *open_clip(painter *walk, crt_svg_canvas *canvas) {
    crt_svg_clip *clip = crt_arena_new(walk->now->arena, crt_svg_clip, .region.arena = walk->now->arena,
                                       .outer = canvas->clip);
    canvas->clip = clip;
    return clip;
}

static void clip_to_frame(painter *walk, crt_bounds frame, crt_svg_canvas *canvas) {
    crt_outline *outline = &walk->now->outline;
    crt_outline_restart(outline, 0, false);
    for (int corner = 0; corner < 4; corner++)
        (corner ? crt_outline_line : crt_outline_move)(outline, crt_bounds_corner(frame, corner));
    crt_region *region = &open_clip(walk, canvas)->region;
    crt_region_add(region, outline, canvas->map, false);
    crt_region_seal(region);
}

static crt_affine clip_units(painter *walk, const crt_svg_style *style, const crt_svg_node *clip) {
    if (!clip->fits_each_box)
        return style->node->tag == CRT_TAG_USE ? style->inward : crt_affine_shift(0, 0);
    crt_bounds box = crt_svg_bounds(walk->now, style);
    return (crt_affine){crt_bounds_size(box).x, 0, 0, crt_bounds_size(box).y, box.low.x, box.low.y};
}

/* A clip path may be clipped in its turn. */
static void clip_to_paths(painter *walk, const crt_svg_style *style, crt_svg_canvas *canvas) {
    crt_svg_style above = walk->now->initial;
    above.viewport = style->parent->viewport;
    for (crt_svg_node *node = style->node->clip; node; node = node->clip) {
        crt_svg_canvas inside = {crt_affine_join(canvas->map, clip_units(walk, style, node)), 1, NULL};
        painter collector = {.now = walk->now, .region = &open_clip(walk, canvas)->region};
        paint(&collector, node, &above, inside);
        crt_region_seal(collector.region);
    }
}

static bool clips_overflow(const crt_svg_style *style) {
    crt_css_keyword overflow = style->of[CRT_SVG_OVERFLOW]->keyword;
    return (style->node->tag == CRT_TAG_SVG || style->node->tag == CRT_TAG_SYMBOL) && style->parent->node &&
           overflow != CRT_CSS_VISIBLE && overflow != CRT_CSS_AUTO;
}

static void paint_styled(painter *walk, const crt_svg_style *style, crt_svg_canvas canvas) {
    canvas.opacity *= walk->region ? 1 : opacity_of(style);
    if (!(canvas.opacity > 0))
        return;
    canvas.map = crt_affine_join(canvas.map, crt_svg_placement(walk->now, style));
    if (!isnormal(canvas.map.a * canvas.map.d - canvas.map.b * canvas.map.c))
        return;
    if (style->node->clip && !walk->region)
        clip_to_paths(walk, style, &canvas);
    if (crt_svg_is_shape(style->node->tag)) {
        paint_shape(walk, style, canvas);
    } else if (style->node->tag != CRT_TAG_TEXT) {
        if (clips_overflow(style) && !walk->region)
            clip_to_frame(walk, style->frame, &canvas);
        canvas.map = crt_affine_join(canvas.map, style->inward);
        for (crt_svg_node *child = style->node->first_child; child; child = child->next)
            paint(walk, child, style, canvas);
    } else if (!walk->region) {
        paint_text(walk, style, canvas);
    }
}

static void paint(painter *walk, crt_svg_node *node, const crt_svg_style *parent, crt_svg_canvas canvas) {
    crt_arena *arena = walk->now->arena, mark = *arena;
    if (walk->movers && node->moves) {
        crt_arena_push(arena, walk->movers, (crt_svg_mover){node, parent, canvas});
        return;
    }
    const crt_svg_style *style = crt_svg_style_of(walk->now, node, parent);
    if (style)
        paint_styled(walk, style, canvas);
    if (!walk->region && !(walk->movers && node->holds_motion))
        crt_arena_rewind(arena, mark);
}

void crt_svg_paint(crt_svg_instant *now, const crt_svg_mover *start, crt_drawing *drawing,
                   crt_svg_movers *movers) {
    paint(&(painter){.now = now, .drawing = drawing, .movers = movers}, start->node, start->parent,
          start->canvas);
    if (drawing->out_of_memory)
        crt_abandon(now->arena->budget, "out of memory");
}
