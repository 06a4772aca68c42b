#include "app/inside/parts.h"

#include <stdarg.h>
#include <stdio.h>

static const float TITLE_HEIGHT = 19, SCALE_WIDTH = 24, SCALE_HEIGHT = 16, TIME_PITCH = 58;

crt_short_text crt_phrase(const char *format, ...) {
    crt_short_text phrase;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(phrase.text, sizeof phrase.text, format, arguments);
    va_end(arguments);
    return phrase;
}

crt_rect crt_plot_paper(crt_rect area) {
    return (crt_rect){area.x + SCALE_WIDTH, area.y + TITLE_HEIGHT, area.width - SCALE_WIDTH,
                      area.height - TITLE_HEIGHT - SCALE_HEIGHT};
}

static float title_y(crt_rect area) {
    return area.y + 8;
}

float crt_plot_frame(crt_canvas *canvas, crt_rect area, const char *title, crt_colour colour) {
    crt_rect paper = crt_plot_paper(area);
    crt_draw_box(canvas, paper, (crt_finish){.colour = CRT_AXIS_LINE, .stroke = 1});
    return paper.x + crt_draw_text(canvas, paper.x, title_y(area), crt_caption_type(colour, CRT_LEFT), title);
}

void crt_plot_rule(crt_canvas *canvas, crt_rect area, int axis, double share, const char *text) {
    crt_rect paper = crt_plot_paper(area);
    crt_type type = crt_note_type(CRT_CARD_DIM, axis == CRT_X ? CRT_CENTRE : CRT_RIGHT);
    type.size = 10.5F;
    if (axis == CRT_Y) {
        float y = crt_paper_y(paper, share);
        crt_draw_box(canvas, (crt_rect){paper.x, y - 0.5F, paper.width, 1},
                     (crt_finish){.colour = CRT_GRID_LINE});
        crt_draw_text(canvas, paper.x - 5, y, type, text);
        return;
    }
    float x = crt_paper_x(paper, share),
          last_x = crt_rect_right(paper) - crt_text_width(canvas, type, text) / 2;
    crt_draw_box(canvas, (crt_rect){x - 0.5F, paper.y, 1, paper.height},
                 (crt_finish){.colour = CRT_GRID_LINE});
    crt_draw_text(canvas, fminf(x, last_x + 4), crt_rect_bottom(paper) + 9, type, text);
}

void crt_plot_times(crt_canvas *canvas, crt_rect area, double from_s, double to_s) {
    double least_s = (to_s - from_s) * TIME_PITCH / crt_plot_paper(area).width;
    if (!(least_s > 0))
        return;
    double decade_s = pow(10, floor(log10(least_s))), ratio = least_s / decade_s;
    double step_s = decade_s * (ratio <= 2 ? 2 : ratio <= 5 ? 5 : 10);
    for (int i = (int)ceil(from_s / step_s); i * step_s <= to_s; i++)
        crt_plot_rule(
            canvas, area, CRT_X, (i * step_s - from_s) / (to_s - from_s),
            i == 0 ? "0"
                   : crt_phrase("%s%s", i < 0 ? "−" : "", crt_quantity_format(fabs(i * step_s), "s", 3).text)
                         .text);
}

void crt_plot_curve(crt_canvas *canvas, crt_rect area, const float *shares, int count, float width,
                    crt_colour colour) {
    crt_rect paper = crt_plot_paper(area);
    for (int i = 1; i < count; i++) {
        float from = shares[i - 1], to = shares[i];
        if (fminf(from, to) > 1 || fmaxf(from, to) < 0)
            continue;
        crt_draw_line(canvas, (vec2){crt_paper_x(paper, (i - 1.0) / (count - 1)), crt_paper_y(paper, from)},
                      (vec2){crt_paper_x(paper, i / (count - 1.0)), crt_paper_y(paper, to)}, width, colour);
    }
}

float crt_plot_key(crt_canvas *canvas, crt_rect area, float right, const char *name, crt_colour colour) {
    float y = title_y(area);
    right -= crt_draw_text(canvas, right, y, crt_note_type(CRT_CARD_DIM, CRT_RIGHT), name) + 5;
    crt_draw_line(canvas, (vec2){right - 9, y}, (vec2){right, y}, 2, colour);
    return right - 18;
}
