/* One channel of a signal path, or of its inverse, a sample at a time. */
#pragma once

#include "base/error.h"

#include <stddef.h>

typedef struct crt_line_desc {
    double gain, offset, delay_s;
    double highpass_hz;
    double undroop_hz; /* Pre-corrects a high-pass with this corner. */
    double bandwidth_hz, rolloff;
} crt_line_desc;

/* The last `length` values, with their sum. */
typedef struct crt_window_sum {
    double *values, sum;
    size_t length, next;
} crt_window_sum;

typedef struct crt_line_filter {
    crt_line_desc desc;
    double rate_hz;
    crt_window_sum input, mean;
    double integral, capacitor;
    float *taps, *recent; /* `recent` holds its samples twice over, so that the taps see them in one piece. */
    size_t tap_count, next;
} crt_line_filter;

/* The two filters of a path are made together, so that they look equally far ahead. Release them even if this
 * fails. Returns by how many samples their output lags, or -1. */
ptrdiff_t crt_line_filters_init(crt_line_filter filters[2], const crt_line_desc descs[2], double rate_hz,
                                crt_error *err);
void crt_line_filter_release(crt_line_filter *filter);

/* The taps start as if the input had always been `level`, and the coupling capacitor starts empty. */
void crt_line_filter_restart(crt_line_filter *filter, float level);

/* Each input goes through shape(). Once the lag has passed, each of its results goes through finish(). */
float crt_line_filter_shape(crt_line_filter *filter, float sample);
float crt_line_filter_finish(crt_line_filter *filter, float shaped);
