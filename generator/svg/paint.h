/* The walk over a tree that draws it. */
#pragma once

#include "generator/svg/ink.h"

/* Something that moves, with all that its still ancestors give it. */
typedef struct crt_svg_mover {
    crt_svg_node *node;
    const crt_svg_style *parent;
    crt_svg_canvas canvas;
} crt_svg_mover;

typedef CRT_ARRAY(crt_svg_mover) crt_svg_movers;

/* With `movers`, draws only what is still and lists the rest, which then need the instant's arena kept. */
void crt_svg_paint(crt_svg_instant *now, const crt_svg_mover *start, crt_drawing *drawing,
                   crt_svg_movers *movers);
