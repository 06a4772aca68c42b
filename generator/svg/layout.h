/* Where elements are at one instant: their values, transforms, boxes and outlines. */
#pragma once

#include "generator/drawing.h"
#include "generator/svg/tree.h"

typedef struct crt_svg_style {
    crt_svg_node *node;
    const struct crt_svg_style *parent; /* NULL for the initial values, which are above the root. */
    crt_xy viewport;                    /* What percentages in its children refer to. */
    crt_affine inward;                  /* To its children's coordinates. */
    crt_bounds frame;                   /* Of an svg or symbol element. */
    const crt_svg_value *of[CRT_SVG_DRAWN_COUNT];
} crt_svg_style;

typedef struct crt_svg_instant {
    crt_arena *arena;
    double time_s;
    uint64_t number; /* From 1. */
    crt_svg_style initial;
    crt_outline outline; /* The last that was asked for. */
    crt_drawing strokes; /* Of one glyph. */
} crt_svg_instant;

typedef struct crt_svg_glyph {
    char letter[5];
    bool starts_chunk; /* Which text-anchor aligns as a whole. */
    crt_xy at;
    double advance, turn_degrees;
    const crt_svg_style *style;
} crt_svg_glyph;

typedef CRT_ARRAY(crt_svg_glyph) crt_svg_glyphs;

/* NULL if it is not displayed. */
const crt_svg_style *crt_svg_style_of(crt_svg_instant *now, crt_svg_node *node, const crt_svg_style *parent);

static inline double crt_svg_across(const crt_svg_style *style, crt_svg_property property) {
    return crt_svg_length(style->of[property], 0, style->parent->viewport.x);
}

static inline double crt_svg_down(const crt_svg_style *style, crt_svg_property property) {
    return crt_svg_length(style->of[property], 0, style->parent->viewport.y);
}

/* What percentages refer to in a length that has no direction. */
static inline double crt_svg_diagonal(const crt_svg_style *style) {
    return crt_xy_distance((crt_xy){0}, style->parent->viewport) / sqrt(2);
}

/* From its own coordinates to its parent's. */
crt_affine crt_svg_placement(crt_svg_instant *now, const crt_svg_style *style);

/* In its own coordinates. */
crt_bounds crt_svg_bounds(crt_svg_instant *now, const crt_svg_style *style);

void crt_svg_outline_shape(crt_outline *line, const crt_svg_style *style);

crt_svg_glyphs crt_svg_lay_out_text(crt_svg_instant *now, const crt_svg_style *text);
void crt_svg_outline_glyph(crt_svg_instant *now, const crt_svg_glyph *glyph);
crt_bounds crt_svg_glyph_cell(const crt_svg_glyph *glyph);
