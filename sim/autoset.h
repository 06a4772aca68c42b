/* The AUTO SET button: finds a steady view of an unknown signal. */
#pragma once

#include "sim/measure.h"

/* Sets the channels, time base and trigger to suit these interleaved frames. X/Y stays X/Y, with one scale
 * for both axes. Returns false on silence or if a sweep found no period; more frames may do better. */
bool crt_autoset(const float *frames, size_t count, const crt_signal *signal, crt_settings *settings);

/* The same from DC-coupled measures, for the mode that is in use. */
bool crt_autoset_measured(const crt_measures *measures, crt_mode mode, crt_settings *settings);

/* The step of the time base that it takes for this frequency, if the switch goes that far. */
double crt_autoset_time_per_div_s(double frequency_hz);
