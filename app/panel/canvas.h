/* A draw list. Callers measure in the panel's units; the shapes come out in framebuffer pixels. */
#pragma once

#include "app/panel/font.h"
#include "app/panel/rect.h"
#include "base/memory.h"
#include "base/param.h"

#include <cglm/cglm.h>

typedef uint32_t crt_colour; /* 0xRRGGBBAA, in sRGB. */

/* Red, green, blue or alpha, for an index from 0 to 3. */
static inline uint8_t crt_colour_part(crt_colour colour, int index) {
    return (uint8_t)(colour >> (24 - 8 * index));
}

/* A glyph or a rounded box, as shaders/panel.vert reads it. It has no padding, so that it can be hashed. */
typedef struct crt_shape {
    vec2 centre_px, half_px;
    vec2 axis;
    float radius_px, softness_px;
    float stroke_px, bevel_px, relief, ribs;
    vec2 atlas_px;
    float is_glyph, grain;
    uint8_t top[4], bottom[4];
} crt_shape;

typedef CRT_ARRAY(crt_shape) crt_shapes;

typedef struct crt_canvas {
    crt_font *font;
    crt_size size;
    float scale; /* Pixels to a unit. */
    crt_shapes shapes;
    bool out_of_memory;
} crt_canvas;

/* Zero leaves each effect out. */
typedef struct crt_finish {
    crt_colour colour, lower; /* It shades to `lower` at the bottom. */
    float radius, blur;
    float stroke;        /* Only a band this wide, inside the edge. */
    float bevel, relief; /* The rim's width, and how far it stands out, or sinks if negative. */
    float ribs, grain;
    float angle; /* Clockwise, in radians. */
} crt_finish;

typedef enum crt_align { CRT_CENTRE, CRT_LEFT, CRT_RIGHT } crt_align;

typedef struct crt_type {
    float size; /* The em. */
    crt_colour colour;
    crt_align align;
    crt_typeface face;
    float tracking;  /* Extra space between letters, in ems. */
    float max_width; /* Longer text ends in an ellipsis. 0 for no limit. */
} crt_type;

void crt_canvas_begin(crt_canvas *canvas, crt_size size, float scale);

/* An upright, sharp box has its edges moved to those of the pixels. */
void crt_draw_box(crt_canvas *canvas, crt_rect rect, crt_finish finish);
void crt_draw_disc(crt_canvas *canvas, float x, float y, float radius, crt_finish finish);
void crt_draw_line(crt_canvas *canvas, vec2 from, vec2 to, float width, crt_colour colour);

/* One line, with the middle of its capitals at `y`. Returns its width. */
float crt_draw_text(crt_canvas *canvas, float x, float y, crt_type type, const char *text);
float crt_text_width(const crt_canvas *canvas, crt_type type, const char *text);

/* Breaks the text into lines of type.max_width, the first at `y`. Returns their count and the widest. A
 * transparent colour only measures. */
int crt_draw_paragraph(crt_canvas *canvas, float x, float y, crt_type type, const char *text, float *width);

static inline float crt_line_height(crt_type type) {
    return 1.35F * type.size;
}

crt_rect crt_shape_bounds(const crt_shape *shape);

/* False for an area that lies outside the shape, or within a stroke's hollow. */
bool crt_shape_touches(const crt_shape *shape, crt_rect area_px);
