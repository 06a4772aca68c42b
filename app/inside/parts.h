/* The pieces of the inside view. */
#pragma once

#include "app/inside/inside.h"
#include "app/panel/theme.h"
#include "base/quantity.h"
#include "sim/phosphor.h"

#define CRT_BEAM_COLOUR 0x7FD6FFFFU
#define CRT_GRID_LINE 0xFFF0D81CU
#define CRT_AXIS_LINE 0xFFF0D848U

/* Brighter than the channels' caps, since they stand on black. */
#define CRT_AXIS_COLOUR(axis) ((axis) == CRT_X ? 0xF2C14EFFU : 0x74B6E8FFU)

/* decay_plot.c */
crt_colour crt_layer_colour(const crt_phosphor_layer *layer);

/* labels.c */
void crt_draw_tube_labels(const crt_inside *inside, crt_canvas *canvas);

/* One file each. */
void crt_draw_wave_plot(const crt_inside *inside, crt_canvas *canvas, int axis);
void crt_draw_step_plot(const crt_inside *inside, crt_canvas *canvas);
void crt_draw_decay_plot(const crt_inside *inside, crt_canvas *canvas);

/* plot.c: what the plots share. Their curves go in the paper of their area. */
crt_rect crt_plot_paper(crt_rect area);
/* Returns where the title ends. */
float crt_plot_frame(crt_canvas *canvas, crt_rect area, const char *title, crt_colour colour);
/* `share` runs from 0 at the paper's left or bottom to 1. The text may be empty. */
void crt_plot_rule(crt_canvas *canvas, crt_rect area, int axis, double share, const char *text);
/* Rules at round times, on a paper that spans `from_s` to `to_s`. */
void crt_plot_times(crt_canvas *canvas, crt_rect area, double from_s, double to_s);
/* Levels, as shares of the paper's height, spread evenly across it. They are cut off at its edges. */
void crt_plot_curve(crt_canvas *canvas, crt_rect area, const float *shares, int count, float width,
                    crt_colour colour);
/* A stroke and a name that end at `right` in the title's line. Returns where the next one ends. */
float crt_plot_key(crt_canvas *canvas, crt_rect area, float right, const char *name, crt_colour colour);

static inline float crt_paper_x(crt_rect paper, double share) {
    return paper.x + paper.width * (float)share;
}

static inline float crt_paper_y(crt_rect paper, double share) {
    return crt_rect_bottom(paper) - paper.height * glm_clamp_zo((float)share);
}

static inline crt_type crt_note_type(crt_colour colour, crt_align align) {
    return (crt_type){.size = CRT_LEGEND_SIZE, .colour = colour, .align = align};
}

static inline crt_type crt_caption_type(crt_colour colour, crt_align align) {
    return (crt_type){CRT_LEGEND_SIZE, colour, align, CRT_TYPE_LEGEND, .tracking = 0.07F};
}

crt_short_text crt_phrase(const char *format, ...) CRT_PRINTF(1);
