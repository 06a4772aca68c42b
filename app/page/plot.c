#include "app/page/plot.h"

#include "app/page/markup.h"
#include "base/embedded.h"

#include <math.h>
#include <string.h>

enum { LEFT_PX = 44, RIGHT_PX = 16, TOP_PX = 28, BOTTOM_PX = 42, KEY_PX = 30, LETTER_PX = 8 };

extern const crt_embedded_file crt_plot_files[];

/* An axis laid between two places on the page. */
typedef struct ruler {
    crt_plot_axis axis;
    double from_px, to_px;
    bool is_upright;
} ruler;

const char *crt_plot_style(void) {
    return crt_plot_files[0].data;
}

/* 1, 2 or 5 times a power of ten, giving at most eight steps. */
static double tick_step(const crt_plot_axis *axis) {
    double least = (axis->high - axis->low) / 8, decade = pow(10, floor(log10(least)));
    double ratio = least / decade;
    return decade * (ratio <= 1 ? 1 : ratio <= 2 ? 2 : ratio <= 5 ? 5 : 10);
}

void crt_plot_axis_include(crt_plot_axis *axis, const double *values, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (isfinite(values[i])) {
            axis->low = fmin(axis->low, values[i]);
            axis->high = fmax(axis->high, values[i]);
        }
    double step = tick_step(axis);
    axis->low = step * floor(axis->low / step + 1e-9);
    axis->high = step * ceil(axis->high / step - 1e-9);
}

static double place_px(const ruler *self, double value) {
    const crt_plot_axis *axis = &self->axis;
    double share = axis->logarithmic ? log(value / axis->low) / log(axis->high / axis->low)
                                     : (value - axis->low) / (axis->high - axis->low);
    return self->from_px + share * (self->to_px - self->from_px);
}

static void write_tick(FILE *out, const ruler *along, const ruler *across, double value, bool is_labelled) {
    double at = place_px(along, value);
    fprintf(out, "<path class=\"grid%s\" d=\"", is_labelled ? "" : " minor");
    if (along->is_upright)
        fprintf(out, "M%g %.1fH%g\"/>", across->from_px, at, across->to_px);
    else
        fprintf(out, "M%.1f %gV%g\"/>", at, across->from_px, across->to_px);
    if (!is_labelled)
        return;
    bool in_thousands = fabs(value) >= 1000;
    fprintf(out, "<text x=\"%.1f\" y=\"%.1f\" text-anchor=\"%s\">%s%g%s</text>\n",
            along->is_upright ? across->from_px - 7 : at, along->is_upright ? at + 4 : across->from_px + 17,
            along->is_upright ? "end" : "middle", value < 0 ? "−" : "",
            fabs(value) / (in_thousands ? 1000 : 1), in_thousands ? "k" : "");
}

static void write_ticks(FILE *out, const ruler *along, const ruler *across) {
    const crt_plot_axis *axis = &along->axis;
    if (!axis->logarithmic) {
        double step = tick_step(axis);
        for (long n = lround(ceil(axis->low / step - 1e-9)); (double)n <= axis->high / step + 1e-9; n++)
            write_tick(out, along, across, (double)n * step, true);
        return;
    }
    for (long power = lround(floor(log10(axis->low))); (double)power <= log10(axis->high); power++)
        for (int digit = 1; digit < 10; digit++) {
            double value = digit * pow(10, (double)power);
            if (value >= axis->low && value <= axis->high)
                write_tick(out, along, across, value, digit == 1);
        }
}

static void write_label(FILE *out, const char *attributes, double x_px, double y_px, const char *text) {
    fprintf(out, "<text %s x=\"%g\" y=\"%g\">", attributes, x_px, y_px);
    crt_markup_text(out, text);
    fputs("</text>\n", out);
}

static void write_line(FILE *out, const ruler *x, const ruler *y, const crt_plot_line *line, size_t index) {
    fprintf(out, "<path class=\"line line%zu\" d=\"", index);
    bool joined = false;
    for (size_t i = 0; i < line->count; i++) {
        double x_px = place_px(x, line->x[i]), y_px = place_px(y, line->y[i]);
        bool is_drawn = isfinite(x_px) && isfinite(y_px);
        if (is_drawn)
            fprintf(out, "%c%.1f %.1f", joined ? 'L' : 'M', x_px, y_px);
        joined = is_drawn;
    }
    fputs("\"/>\n", out);
}

static void write_keys(FILE *out, const crt_plot *plot) {
    double x_px = plot->width_px - RIGHT_PX;
    for (size_t i = plot->line_count; i-- > 0;) {
        x_px -= KEY_PX + LETTER_PX * (double)(strlen(plot->lines[i].name) + 1);
        fprintf(out, "<path class=\"line line%zu\" d=\"M%g 10h16\"/>", i, x_px + LETTER_PX);
        write_label(out, "class=\"key\"", x_px + KEY_PX, 14, plot->lines[i].name);
    }
}

void crt_plot_write(FILE *out, const crt_plot *plot) {
    ruler x = {plot->x, LEFT_PX, plot->width_px - RIGHT_PX, false};
    ruler y = {plot->y, plot->height_px - BOTTOM_PX, TOP_PX, true};
    fprintf(out, "<svg class=\"plot\" role=\"img\" viewBox=\"0 0 %d %d\">", plot->width_px, plot->height_px);
    crt_markup_element(out, "title", NULL, plot->title);
    write_ticks(out, &x, &y);
    write_ticks(out, &y, &x);
    write_label(out, "text-anchor=\"middle\"", (x.from_px + x.to_px) / 2, plot->height_px - 5, plot->x.label);
    write_label(out, "", LEFT_PX, 14, plot->y.label);
    write_keys(out, plot);
    /* A nested picture clips what it holds. */
    double width_px = x.to_px - x.from_px, height_px = y.from_px - y.to_px;
    fprintf(out, "<svg x=\"%d\" y=\"%d\" width=\"%g\" height=\"%g\" viewBox=\"%d %d %g %g\">", LEFT_PX,
            TOP_PX, width_px, height_px, LEFT_PX, TOP_PX, width_px, height_px);
    for (size_t i = 0; i < plot->line_count; i++)
        write_line(out, &x, &y, &plot->lines[i], i);
    fputs("</svg></svg>\n", out);
}
