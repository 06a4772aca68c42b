/* What is known of a signal path. NaN is a figure that could not be measured. */
#pragma once

#include "base/memory.h"

#include <stdint.h>

enum { CRT_RESPONSE_POINTS = 256, CRT_STEP_POINTS = 128 };

/* One channel as it was sent, wherever it came back. */
typedef struct crt_path_channel {
    bool heard, inverted, clipped;
    double gain_db; /* At 1 kHz. */
    double offset;
    double highpass_hz; /* 0 for a DC-coupled path. */
    double bandwidth_hz;
    double overshoot;    /* As a share of a step's height, beyond what the step had as sent. */
    double crosstalk_db; /* Into the other channel. */
    double noise_dbfs, distortion_db;

    /* At crt_path's response_hz. The phase leaves out the latency and the polarity. */
    double response_db[CRT_RESPONSE_POINTS], response_deg[CRT_RESPONSE_POINTS];
    double step[CRT_STEP_POINTS]; /* One value a sample, scaled to rise from 0 to 1. */
} crt_path_channel;

typedef enum crt_dropout_kind { CRT_LOST, CRT_INSERTED, CRT_SILENCED } crt_dropout_kind;

typedef struct crt_dropout {
    crt_dropout_kind kind;
    double time_s;   /* In the recording. */
    int64_t samples; /* Negative when lost. */
} crt_dropout;

typedef struct crt_path {
    double rate_hz; /* Of the recording. */
    bool found;     /* The stimulus is in the recording. Nothing else is known otherwise. */
    bool truncated; /* The recording lacks more than the first or last 100 ms of the stimulus. */
    bool swapped;
    double latency_s; /* At the stimulus's start. */
    double skew_s;    /* Positive when Y is later than X. */
    double drift_ppm; /* Positive when the recording holds more samples than were sent. */
    crt_path_channel channel[2];
    double response_hz[CRT_RESPONSE_POINTS];
    CRT_ARRAY(crt_dropout) dropouts; /* The owner frees its items. */
} crt_path;
