/* Plays two channels on an output while it records an input, which may belong to another device. */
#pragma once

#include "base/source.h"
#include "capture/device/stream.h"

#include <stdint.h>

typedef struct crt_duplex_desc {
    const char *output_name, *input_name; /* As for a stream. They must outlive the duplex. */
    double rate_hz;                       /* A wish; 0 takes the output's own. */
    double buffer_s;
    int input_channel[2]; /* The two to keep. One that the input lacks is silent. */
} crt_duplex_desc;

typedef struct crt_duplex crt_duplex;

/* Waits a few seconds at most. Nothing sounds yet. */
crt_duplex *crt_duplex_open(const crt_duplex_desc *desc, crt_error *err);
/* Accepts NULL, and returns within a second. */
void crt_duplex_close(crt_duplex *duplex);

crt_stream_format crt_duplex_output_format(const crt_duplex *duplex);
crt_stream_format crt_duplex_input_format(const crt_duplex *duplex);

typedef struct crt_round_trip {
    const float *sent; /* Pairs of samples. NaN and what lies beyond full scale never reach the device. */
    size_t sent_frames;
    double tail_s; /* How long to listen on after the last frame. */
    void (*show_progress)(const char *verb, double done_s, double total_s); /* May be NULL. */

    /* Pairs of samples, from the moment when the first frame was handed to the output. So the place of the
     * sound in them is the whole round trip, buffers included. The caller frees the items, also on failure.
     */
    crt_samples heard;
    int64_t missed_buffers; /* Times when this computer fell behind either device. */
} crt_round_trip;

/* Once for each duplex. It fails within seconds if a device stops. */
bool crt_duplex_run(crt_duplex *duplex, crt_round_trip *trip, crt_error *err);
