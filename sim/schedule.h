/* When frames are exposed and rows are traced. Both lie on a grid in the source's own time, so spans that
 * meet share none and lose none. */
#pragma once

#include "sim/scope.h"

/* The first n for which n / rate is not before the time. */
int64_t crt_step_at_or_after(double time_s, double rate_hz);

typedef struct crt_shutter {
    double fps;            /* Frames to a second of the source. */
    double origin_s;       /* Where frame 0 opens. A single picture is frame -1, which closes here. */
    int64_t lead_in_count; /* How many earlier frames leave afterglow in a frame. */
} crt_shutter;

/* With its origin at 0. */
crt_shutter crt_shutter_for(const crt_settings *settings);

static inline double crt_shutter_opens_s(const crt_shutter *shutter, int64_t frame) {
    return shutter->origin_s + (double)frame / shutter->fps;
}

/* Whether a picture that ends at `at_s` lies past `end_s`. A length that was rounded for display does not. */
static inline bool crt_is_past(double at_s, double end_s, double sample_rate_hz) {
    return at_s > end_s + 0.5 / sample_rate_hz;
}

/* The steps that build up the afterglow which frame `first` would have had if every frame before it had been
 * drawn. In slow motion those are many thousands, so each step draws a batch of them. */
typedef struct crt_lead_in {
    crt_shutter shutter;
    int64_t first;
    int64_t count, left; /* Of frames. It is over when none is left. */
    int64_t batches;     /* Still to be drawn. */
} crt_lead_in;

crt_lead_in crt_lead_in_plan(const crt_shutter *shutter, int64_t first);

/* Where the next step begins, which the beam must have reached, and where it ends. */
double crt_lead_in_from_s(const crt_lead_in *lead_in);
double crt_lead_in_until_s(const crt_lead_in *lead_in);

/* Takes that step. A renderer then exposes `segments` as one frame. */
bool crt_lead_in_draw(crt_lead_in *lead_in, crt_scope *scope, crt_segments *segments, crt_error *err);

enum { CRT_TRACE_BATCH_ROWS = 512 };

/* How many rows to trace at once. Sparse ones come in smaller batches, or the samples between would pile up.
 */
size_t crt_trace_batch_rows(double row_rate_hz, double sample_rate_hz);

/* crt_scope_trace for `count` rows from row `first` on. */
void crt_trace_rows(crt_scope *scope, int64_t first, double rate_hz, crt_beam_point *points, size_t count);
