/* The figures that lie in what the linear model leaves unexplained. */
#pragma once

#include "loopback/analysis/model.h"
#include "loopback/path.h"

/* `expected` is one channel of the take's `sent` through the model. */
double crt_leftover_offset(const crt_take *take, int channel, const float *expected);

/* The share of the loud tone's height at which the channel clips, or infinity. */
double crt_leftover_headroom(const crt_take *take, int channel, const float *expected);

/* Fills in the offset, noise, distortion and clipping, and withdraws a corner that overload has spoilt. */
void crt_leftover_describe(const crt_take *take, const crt_path_model *model, int channel,
                           const float *expected, crt_path_channel *out);
