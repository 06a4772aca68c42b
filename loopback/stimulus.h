/* The loopback test signal. It is one function of time whatever the rate, cut off just below half the rate,
 * so a recording may be analysed at another rate than the signal was written at. */
#pragma once

#include "base/error.h"

#include <stddef.h>

enum { CRT_STIMULUS_S = 4, CRT_STIMULUS_LOWEST_HZ = 8000, CRT_STIMULUS_HIGHEST_HZ = 384000 };

/* Interleaved X and Y for free(), or NULL with err set, as for a rate out of range. */
float *crt_stimulus_make(double rate_hz, size_t *frame_count, crt_error *err);
