/* What a bench scope's readouts say about a block of samples. */
#pragma once

#include "sim/scope.h"

typedef struct crt_channel_measure {
    bool valid; /* The channel is wired, and has samples. */
    double min_v, max_v, mean_v, rms_v;
    double frequency_hz; /* At which the whole waveform repeats. 0 if it does not, or not within the block. */
    int edges_per_period; /* Rising crossings of the level halfway between the peaks. */
    double longest_gap_s; /* Between two of them. */
} crt_channel_measure;

typedef struct crt_measures {
    crt_channel_measure channel[2];
    double phase_deg; /* By which B leads A, from -180 to 180. NaN unless they have one frequency. */
} crt_measures;

/* A crossing counts once the signal has been this share of its peak-to-peak below the level. */
#define CRT_MEASURE_HYSTERESIS 0.2

/* Turns a DC-coupled measure into what it is after this coupling. */
void crt_measure_couple(crt_channel_measure *measure, crt_coupling coupling);

/* Measures the longest stretch of the interleaved frames that has no gap, as it is after each channel's
 * coupling and with the peaks that the reconstruction adds. */
crt_measures crt_measure(const float *frames, size_t count, const crt_signal *signal,
                         const crt_settings *settings);
