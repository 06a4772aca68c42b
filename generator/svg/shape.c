/* The basic shapes as paths, starting where SVG 2 says, since dashes depend on it. */
#include "generator/svg/layout.h"

/* Where one is `auto` it is the other. */
static crt_xy radii_of(const crt_svg_style *style) {
    crt_xy radii = {crt_svg_across(style, CRT_SVG_RX), crt_svg_down(style, CRT_SVG_RY)};
    return (crt_xy){style->of[CRT_SVG_RX]->keyword ? radii.y : radii.x,
                    style->of[CRT_SVG_RY]->keyword ? radii.x : radii.y};
}

static void add_quarter(crt_outline *line, crt_xy radii, double x, double y) {
    crt_outline_arc(line, (const double[]){radii.x, radii.y, 0, 0, 1, x, y});
}

static void add_ellipse(crt_outline *line, const crt_svg_style *style, crt_xy radii) {
    double x = crt_svg_across(style, CRT_SVG_CX), y = crt_svg_down(style, CRT_SVG_CY);
    if (!(radii.x > 0 && radii.y > 0))
        return;
    crt_outline_move(line, (crt_xy){x + radii.x, y});
    add_quarter(line, radii, x, y + radii.y);
    add_quarter(line, radii, x - radii.x, y);
    add_quarter(line, radii, x, y - radii.y);
    add_quarter(line, radii, x + radii.x, y);
}

static void add_rect(crt_outline *line, const crt_svg_style *style) {
    double left = crt_svg_across(style, CRT_SVG_LEFT), width = crt_svg_across(style, CRT_SVG_WIDTH);
    double top = crt_svg_down(style, CRT_SVG_TOP), height = crt_svg_down(style, CRT_SVG_HEIGHT);
    double right = left + width, bottom = top + height;
    if (!(width > 0 && height > 0))
        return;
    crt_xy r = radii_of(style);
    r = r.x > 0 && r.y > 0 ? (crt_xy){fmin(r.x, width / 2), fmin(r.y, height / 2)} : (crt_xy){0};
    const crt_xy corners[4][2] = {{{right - r.x, top}, {right, top + r.y}},
                                  {{right, bottom - r.y}, {right - r.x, bottom}},
                                  {{left + r.x, bottom}, {left, bottom - r.y}},
                                  {{left, top + r.y}, {left + r.x, top}}};
    crt_outline_move(line, corners[3][1]);
    for (int i = 0; i < 4; i++) {
        crt_outline_line(line, corners[i][0]);
        if (r.x > 0)
            add_quarter(line, r, corners[i][1].x, corners[i][1].y);
    }
}

static void add_points(crt_outline *line, const crt_svg_value *points, bool closed) {
    for (size_t i = 0; i + 1 < points->count; i += 2)
        (i ? crt_outline_line : crt_outline_move)(line, (crt_xy){points->numbers[i], points->numbers[i + 1]});
    if (closed && points->count >= 2)
        crt_outline_close(line);
}

void crt_svg_outline_shape(crt_outline *line, const crt_svg_style *style) {
    double radius;
    switch (style->node->tag) {
    case CRT_TAG_RECT:
        add_rect(line, style);
        break;
    case CRT_TAG_CIRCLE:
        radius = crt_svg_length(style->of[CRT_SVG_R], 0, crt_svg_diagonal(style));
        add_ellipse(line, style, (crt_xy){radius, radius});
        break;
    case CRT_TAG_ELLIPSE:
        add_ellipse(line, style, radii_of(style));
        break;
    case CRT_TAG_LINE:
        crt_outline_move(line, (crt_xy){crt_svg_across(style, CRT_SVG_X1), crt_svg_down(style, CRT_SVG_Y1)});
        crt_outline_line(line, (crt_xy){crt_svg_across(style, CRT_SVG_X2), crt_svg_down(style, CRT_SVG_Y2)});
        break;
    case CRT_TAG_PATH:
        crt_outline_add_path(line, style->of[CRT_SVG_D]);
        break;
    default:
        add_points(line, style->of[CRT_SVG_POINTS], style->node->tag == CRT_TAG_POLYGON);
    }
}
