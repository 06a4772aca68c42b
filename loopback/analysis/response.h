/* The figures that follow from a path's linear model. */
#pragma once

#include "loopback/analysis/model.h"
#include "loopback/path.h"

/* Fills in whether a channel was heard and, if so, its polarity, gain, corner, bandwidth, crosstalk, step and
 * response at path->response_hz. Returns how much later it is than the timeline says, or NaN. */
double crt_response_describe(const crt_path_model *model, int channel, crt_path *path);
