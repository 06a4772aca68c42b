/* The figures that lie in what the linear model leaves unexplained. */
#pragma once

#include "loopback/analysis/model.h"
#include "loopback/path.h"

/* `expected` is one channel of the take's `sent` through the model. */
double crt_leftover_offset(const crt_take *take, int channel, const float *expected);

/* Fills in the offset, noise, distortion and clipping. */
void crt_leftover_describe(const crt_take *take, const crt_model *model, int channel, const float *expected,
                           crt_path_channel *out);
