/* Putting an outline into a drawing: its fill's border, its stroke's dashes, and what clips them. */
#pragma once

#include "generator/svg/layout.h"
#include "generator/svg/region.h"

typedef struct crt_svg_clip {
    crt_region region;
    bool hides_border;
    const struct crt_svg_clip *outer;
} crt_svg_clip;

/* What an element's ancestors do to it. */
typedef struct crt_svg_canvas {
    crt_affine map; /* To full-scale units. */
    double opacity;
    const crt_svg_clip *clip;
} crt_svg_canvas;

/* How bright an outline's two paints are, from 0 to 1. */
typedef struct crt_svg_inks {
    double fill, stroke;
} crt_svg_inks;

crt_svg_inks crt_svg_inks_of(const crt_svg_style *style, double opacity);

/* Whether the outline needs its distances. */
static inline bool crt_svg_is_dashed(const crt_svg_style *style) {
    return style->of[CRT_SVG_DASHARRAY]->count > 0;
}

/* Draws the instant's outline. `encloses` is false for glyphs, whose strokes are lit by their fill. */
void crt_svg_ink(crt_svg_instant *now, const crt_svg_style *style, crt_svg_canvas canvas, bool encloses,
                 crt_drawing *drawing);
