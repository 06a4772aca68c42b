/* The AUTO SET button: finds a steady view of an unknown signal. */
#pragma once

#include "sim/scope.h"

/* Sets the channels, time base and trigger to suit these interleaved frames. X/Y stays X/Y, with one scale
 * for both axes. Returns false on silence or if a sweep found no period; more frames may do better. */
bool crt_autoset(const float *frames, size_t count, const crt_signal *signal, crt_settings *settings);
