/* Line plots as inline SVG. The page's style sheet colours them, by the classes that plot.css defines. */
#pragma once

#include <stdbool.h>
#include <stdio.h>

typedef struct crt_plot_axis {
    const char *label; /* With its unit. */
    double low, high;
    bool logarithmic;
} crt_plot_axis;

typedef struct crt_plot_line {
    const char *name;
    const double *x, *y; /* A NaN breaks the line. */
    size_t count;
} crt_plot_line;

typedef struct crt_plot {
    const char *title; /* For those who cannot see it. */
    int width_px, height_px;
    crt_plot_axis x, y;
    const crt_plot_line *lines;
    size_t line_count;
} crt_plot;

/* Widens a linear axis to hold every finite value, and then to the next tick. */
void crt_plot_axis_include(crt_plot_axis *axis, const double *values, size_t count);

/* What lies beyond the axes is cut off. The caller checks the stream for errors. */
void crt_plot_write(FILE *out, const crt_plot *plot);

/* The style rules for plots. They use --ink, --faint, --rule, and --line0 and --line1. */
const char *crt_plot_style(void);
