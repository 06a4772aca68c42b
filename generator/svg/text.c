/* Text, laid out letter by letter in the stroke font. */
#include "base/numeric.h"
#include "generator/stroke_font.h"
#include "generator/svg/layout.h"

static const double ascent_em = 0.9, descent_em = 0.22;

/* An element whose lists of positions count from one of the glyphs. */
typedef struct span {
    const crt_svg_style *style;
    size_t first_glyph;
    const struct span *outer;
} span;

typedef struct typesetter {
    crt_svg_instant *now;
    crt_svg_glyphs glyphs;
    crt_xy pen;
} typesetter;

static double font_size(const crt_svg_style *style) {
    return fmax(style->of[CRT_SVG_FONT_SIZE]->numbers[0], 0);
}

/* From the innermost list that reaches the glyph. The last of the rotations holds for all that follow. */
static bool listed(const span *within, crt_svg_property property, size_t glyph, double whole, double *value) {
    for (; within; within = within->outer) {
        size_t index = glyph - within->first_glyph, count = within->style->of[property]->count / 2;
        if (index < count || (count && property == CRT_SVG_TEXT_ROTATE)) {
            *value = crt_svg_length(within->style->of[property], CRT_MIN(index, count - 1), whole);
            return true;
        }
    }
    return false;
}

/* How far below the pen the baseline is, in ems. */
static double baseline_drop(crt_css_keyword baseline) {
    switch (baseline) {
    case CRT_CSS_MIDDLE:
        return 0.25;
    case CRT_CSS_CENTRAL:
        return (ascent_em - descent_em) / 2;
    case CRT_CSS_HANGING:
        return 0.8 * ascent_em;
    case CRT_CSS_BEFORE_EDGE:
        return ascent_em;
    case CRT_CSS_AFTER_EDGE:
        return -descent_em;
    default:
        return 0;
    }
}

static void set_letter(typesetter *setter, const span *within, crt_span *text) {
    const crt_svg_style *style = within->style;
    crt_svg_glyph glyph = {.style = style, .letter = {*text->at++}};
    for (int i = 1; i < 4 && (crt_span_first(*text) & 0xC0) == 0x80; i++)
        glyph.letter[i] = *text->at++;
    size_t index = setter->glyphs.count;
    crt_xy shift = {0}, *pen = &setter->pen;
    bool sets_x = listed(within, CRT_SVG_TEXT_X, index, style->viewport.x, &pen->x);
    glyph.starts_chunk = listed(within, CRT_SVG_TEXT_Y, index, style->viewport.y, &pen->y) || sets_x;
    listed(within, CRT_SVG_TEXT_DX, index, style->viewport.x, &shift.x);
    listed(within, CRT_SVG_TEXT_DY, index, style->viewport.y, &shift.y);
    listed(within, CRT_SVG_TEXT_ROTATE, index, 0, &glyph.turn_degrees);
    double size = font_size(style);
    glyph.at = (crt_xy){pen->x + shift.x,
                        pen->y + shift.y + size * baseline_drop(style->of[CRT_SVG_BASELINE]->keyword)};
    glyph.advance = size * crt_stroke_text_width(glyph.letter) +
                    crt_svg_length(style->of[CRT_SVG_LETTER_SPACING], 0, size);
    *pen = (crt_xy){glyph.at.x + glyph.advance, pen->y + shift.y};
    crt_budget_spend(setter->now->arena->budget, 50, "text");
    crt_arena_push(setter->now->arena, &setter->glyphs, glyph);
}

static void set_span(typesetter *setter, const crt_svg_style *style, const span *outer) {
    const span within = {style, setter->glyphs.count, outer};
    for (crt_svg_node *node = style->node->first_child; node; node = node->next) {
        for (crt_span text = node->characters; text.at != text.end;)
            set_letter(setter, &within, &text);
        const crt_svg_style *inner =
            node->tag == CRT_TAG_CHARACTERS ? NULL : crt_svg_style_of(setter->now, node, style);
        if (inner)
            set_span(setter, inner, &within);
    }
}

static void anchor(crt_svg_glyph *chunk, size_t count) {
    crt_css_keyword kind = chunk->style->of[CRT_SVG_TEXT_ANCHOR]->keyword;
    double width = chunk[count - 1].at.x + chunk[count - 1].advance - chunk->at.x;
    for (size_t i = 0; i < count; i++)
        chunk[i].at.x -= kind == CRT_CSS_MIDDLE ? width / 2 : kind == CRT_CSS_END ? width : 0;
}

crt_svg_glyphs crt_svg_lay_out_text(crt_svg_instant *now, const crt_svg_style *text) {
    typesetter setter = {.now = now};
    set_span(&setter, text, NULL);
    for (size_t first = 0, end = 1; end <= setter.glyphs.count; end++) {
        if (end == setter.glyphs.count || setter.glyphs.items[end].starts_chunk) {
            anchor(setter.glyphs.items + first, end - first);
            first = end;
        }
    }
    return setter.glyphs;
}

void crt_svg_outline_glyph(crt_svg_instant *now, const crt_svg_glyph *glyph) {
    crt_drawing *strokes = &now->strokes;
    crt_drawing_clear(strokes);
    crt_stroke_text(strokes, glyph->letter, (crt_point){0});
    if (strokes->out_of_memory)
        crt_abandon(now->arena->budget, "out of memory");
    double size = font_size(glyph->style), angle = crt_radians(glyph->turn_degrees);
    crt_affine map = {size * cos(angle),  size * sin(angle), size * sin(angle),
                      -size * cos(angle), glyph->at.x,       glyph->at.y};
    for (size_t i = 0; size > 0 && i < strokes->paths.count; i++) {
        const crt_point *points = strokes->points.items + strokes->paths.items[i].first;
        for (size_t j = 0; j < strokes->paths.items[i].count; j++)
            (j ? crt_outline_line
               : crt_outline_move)(&now->outline, crt_affine_map(map, (crt_xy){points[j].x, points[j].y}));
    }
}

crt_bounds crt_svg_glyph_cell(const crt_svg_glyph *glyph) {
    double size = font_size(glyph->style);
    return (crt_bounds){{glyph->at.x, glyph->at.y - ascent_em * size},
                        {glyph->at.x + glyph->advance, glyph->at.y + descent_em * size}};
}
