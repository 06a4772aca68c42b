/* A PortAudio stream that survives its device. A worker makes every PortAudio call, since some never return
 * once a sound server is frozen or dead, and opens the device again whenever it comes back. */
#pragma once

#include "base/error.h"
#include "base/param.h"

#include <stddef.h>

typedef struct crt_stream_format {
    double rate_hz;
    int channel_count;
    double device_rate_hz; /* Differs from rate_hz where a sound server resamples. */
} crt_stream_format;

/* Such as "lacks 192 kHz, and runs at 48 kHz", or "" if the device itself runs as wished. The wish may be 0.
 */
crt_text crt_stream_rate_remark(const crt_stream_format *format, double wish_hz);

typedef struct crt_stream_block {
    const float *input;
    float *output;
    size_t count;
    bool after_break; /* This is the first block since the device was opened. */
    bool after_xrun;  /* The device lost samples. */
    double now_s;     /* By crt_clock_now_s. */
    double delay_s;   /* Until the output's first frame sounds. */
} crt_stream_block;

typedef struct crt_stream_desc {
    const char *name; /* "device", "device:NAME" or "monitor". */
    bool is_output;
    double rate_hz;    /* A wish; 0 takes the device's own. */
    int channel_count; /* Likewise. */
    double buffer_s;   /* Likewise; 0 takes one short enough for live use. */

    void *state; /* The stream takes it over, also on failure. */
    /* Called once, on the worker, before the first block. The format then never changes. */
    bool (*prepare)(void *state, const crt_stream_format *format, crt_error *err);
    /* The audio callback: no locks, allocation or I/O. */
    void (*process)(void *state, const crt_stream_block *block);
    void (*release)(void *state);
} crt_stream_desc;

typedef enum crt_stream_state {
    CRT_STREAM_OPENING,
    CRT_STREAM_REFUSED, /* The first attempt failed, and there is no other. */
    CRT_STREAM_RUNNING,
    CRT_STREAM_LOST,
} crt_stream_state;

typedef struct crt_stream crt_stream;

/* Returns at once. */
crt_stream *crt_stream_start(const crt_stream_desc *desc, crt_error *err);
/* Returns within a third of a second. */
void crt_stream_close(crt_stream *stream);

crt_stream_state crt_stream_get_state(const crt_stream *stream);

/* Waits a few seconds at most for the first attempt to end. */
bool crt_stream_await_open(const crt_stream *stream, crt_error *err);
