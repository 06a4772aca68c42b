/* A simulated signal path with faults of known size. It shares no code with the analysis. */
#pragma once

#include "loopback/analyse.h"

enum { MOST_EDITS = 40 };

typedef struct channel_faults {
    double gain_db, offset, highpass_hz;
    double crosstalk; /* A ratio, into the other channel. */
    double clip;      /* As a share of the peak, or 0. */
    double resonance_hz, damping;
    bool inverted;
} channel_faults;

/* All zero is a perfect path. */
typedef struct faults {
    double rate_hz, latency_frames, skew_frames, drift_ppm, noise;
    channel_faults channel[2];
    bool swapped;
    crt_dropout
        edits[MOST_EDITS]; /* In order of their time in the recording; the first with no samples ends. */
    bool repeats;          /* What is inserted repeats what came before, and is otherwise zero. */
    bool edits_before_coupling;
} faults;

typedef struct recording {
    float (*frames)[2];
    size_t count;
    double rate_hz;
} recording;

recording record_through(const faults *path);

/* Frees the recording. The result lasts until the next call. */
const crt_path *analysed(recording heard, crt_card *card);
