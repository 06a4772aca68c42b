#include "loopback/line_filter.h"

#include "base/memory.h"
#include "base/numeric.h"

#include <stdlib.h>
#include <string.h>

#define UNDROOP_SPAN_S                                                                                       \
    0.1                  /* Droop is corrected to 3% from 20 Hz up. Lower down it would need more headroom. */
#define LOWPASS_CYCLES 8 /* The taps reach this many cycles of the bandwidth either way. */

enum { LEAST_REACH = 32, MOST_REACH = 4096 };

/* The inverse transform of a Butterworth magnitude with linear phase, `samples` from its centre. */
static double impulse(const double *magnitudes, size_t count, double samples) {
    double sum = 0;
    for (size_t i = 0; i < count; i++)
        sum += magnitudes[i] * cos(CRT_TAU * samples * ((double)i + 0.5) / (2.0 * (double)count));
    return sum;
}

static bool design_taps(crt_line_filter *filter, size_t reach, size_t lag, crt_error *err) {
    const crt_line_desc *desc = &filter->desc;
    size_t count = 4 * reach;
    double *magnitudes = crt_allocate(count, sizeof *magnitudes, err), sum = 0;
    for (size_t i = 0; magnitudes && i < count; i++) {
        double hz = ((double)i + 0.5) / (2.0 * (double)count) * filter->rate_hz;
        magnitudes[i] =
            desc->bandwidth_hz > 0 ? 1 / sqrt(1 + pow(hz / desc->bandwidth_hz, 2 * desc->rolloff)) : 1;
    }
    for (size_t i = 0; magnitudes && i < filter->tap_count; i++) {
        double samples = (double)(filter->tap_count - 1 - i) - (double)lag - desc->delay_s * filter->rate_hz;
        double angle = CRT_TAU / 2 * samples / (double)reach;
        if (fabs(samples) < (double)reach) /* A Blackman window. */
            filter->taps[i] = (float)(impulse(magnitudes, count, samples) *
                                      (0.42 + 0.5 * cos(angle) + 0.08 * cos(2 * angle)));
        sum += filter->taps[i];
    }
    for (size_t i = 0; magnitudes && i < filter->tap_count; i++)
        filter->taps[i] *= (float)(desc->gain / sum);
    bool designed = magnitudes != NULL;
    free(magnitudes);
    return designed;
}

ptrdiff_t crt_line_filters_init(crt_line_filter filters[2], const crt_line_desc descs[2], double rate_hz,
                                crt_error *err) {
    double reach = LEAST_REACH, delay_s = 0, span_s = 0;
    for (int i = 0; i < 2; i++) {
        reach = fmax(reach, descs[i].bandwidth_hz > 0
                                ? fmin(LOWPASS_CYCLES * rate_hz / descs[i].bandwidth_hz, MOST_REACH)
                                : 0);
        delay_s = fmax(delay_s, fabs(descs[i].delay_s));
        span_s = descs[i].undroop_hz > 0 ? UNDROOP_SPAN_S : span_s;
    }
    size_t lag = (size_t)reach + (size_t)ceil(delay_s * rate_hz), span = 1 + (size_t)(span_s * rate_hz);
    for (int i = 0; i < 2; i++) {
        crt_line_filter *filter = &filters[i];
        *filter = (crt_line_filter){
            .desc = descs[i], .rate_hz = rate_hz, .tap_count = (2 * lag / CRT_DOT_LANES + 1) * CRT_DOT_LANES};
        filter->input = (crt_window_sum){crt_allocate(span, sizeof(double), err), .length = span};
        filter->mean = (crt_window_sum){crt_allocate(span, sizeof(double), err), .length = span};
        filter->taps = crt_allocate(filter->tap_count, sizeof(float), err);
        filter->recent = crt_allocate(2 * filter->tap_count, sizeof(float), err);
        if (!filter->input.values || !filter->mean.values || !filter->taps || !filter->recent ||
            !design_taps(filter, (size_t)reach, lag, err))
            return -1;
    }
    return (ptrdiff_t)(lag + span - 1);
}

void crt_line_filter_release(crt_line_filter *filter) {
    free(filter->input.values);
    free(filter->mean.values);
    free(filter->taps);
    free(filter->recent);
}

static void empty(crt_window_sum *window) {
    memset(window->values, 0, window->length * sizeof *window->values);
    window->sum = 0;
}

void crt_line_filter_restart(crt_line_filter *filter, float level) {
    empty(&filter->input);
    empty(&filter->mean);
    for (size_t i = 0; i < 2 * filter->tap_count; i++)
        filter->recent[i] = level;
    filter->integral = filter->capacitor = 0;
}

/* Returns the mean of the window with `value` in it. */
static double slide(crt_window_sum *window, double value) {
    window->sum += value - window->values[window->next];
    window->values[window->next] = value;
    window->next = window->next + 1 < window->length ? window->next + 1 : 0;
    return window->sum / (double)window->length;
}

/* A high-pass is undone by adding ω times the signal's integral. That of a steady level would grow for ever,
 * so the level is taken out first, as a mean that is centred on the sample and so shifts no phase. */
static float undroop(crt_line_filter *filter, float sample) {
    double level = slide(&filter->mean, slide(&filter->input, sample));
    double centre = filter->input.values[filter->input.next];
    double rise = (centre - level) * CRT_TAU * filter->desc.undroop_hz / filter->rate_hz;
    filter->integral += rise;
    return (float)(centre + filter->integral - rise / 2);
}

float crt_line_filter_shape(crt_line_filter *filter, float sample) {
    if (filter->input.length > 1)
        sample = undroop(filter, sample);
    filter->recent[filter->next] = filter->recent[filter->next + filter->tap_count] = sample;
    filter->next = filter->next + 1 < filter->tap_count ? filter->next + 1 : 0;
    return crt_dot_in_lanes(filter->taps, filter->recent + filter->next, filter->tap_count);
}

float crt_line_filter_finish(crt_line_filter *filter, float shaped) {
    double half_step = CRT_TAU / 2 * filter->desc.highpass_hz / filter->rate_hz; /* The trapezoid rule. */
    double coupled = (shaped - filter->capacitor) / (1 + half_step);
    filter->capacitor += 2 * half_step * coupled;
    return (float)(coupled + filter->desc.offset);
}
