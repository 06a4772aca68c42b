/* The sound card's output between its samples. */
#pragma once

#include "sim/cubic.h"
#include "sim/inlet.h"

/* Four cubics to a sample follow a band-limited curve to 0.01% at 0.3 of the rate. */
enum { CRT_SINC_KNOTS = 4 };

/* The curve's value at two quarters of a sample, then its slope there, per sample. The even quarters come
 * first, since they are all that two cubics to a sample need. */
typedef float crt_knot_pair __attribute__((vector_size(16), aligned(4)));

typedef struct crt_knots {
    crt_knot_pair channel[2][2];
} crt_knots;

typedef struct crt_converter {
    crt_knot_pair taps[2][2 * CRT_SINC_REACH];
    crt_knots ahead; /* The knots of `ahead_frame`, kept from the call before. */
    int64_t ahead_frame;
} crt_converter;

/* The curve `phase` of a sample after sample n is the sum of these times samples n - 15 to n + 16. They add
 * up to 1, so a steady level stays exactly steady. */
void crt_sinc_weights(double phase, double weights[2 * CRT_SINC_REACH]);

void crt_converter_init(crt_converter *converter);

/* Gives the output from `frame` to the next as `step_count` cubics (2 or 4) for each channel, in volts. */
void crt_converter_run(crt_converter *converter, const crt_inlet *inlet, int64_t frame,
                       crt_reconstruction reconstruction, int step_count, crt_cubic volts[][2]);

static inline void crt_converter_restart(crt_converter *converter) {
    converter->ahead_frame = INT64_MIN;
}
