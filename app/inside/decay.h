/* How a phosphor's light fades after a brief hit. */
#pragma once

#include "sim/phosphor.h"

/* Relative to the first instant, as an eye with this persistence sees it. 0 gives the phosphor alone. */
double crt_decay_level(const crt_phosphor_layer *layer, double persistence_s, double time_s);

/* When it has fallen to `level`. */
double crt_decay_time_s(const crt_phosphor_layer *layer, double persistence_s, double level);
