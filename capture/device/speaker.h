/* A sound card's output behind a ring. Only closing waits. One thread at a time may use a speaker. */
#pragma once

#include "capture/device/stream.h"

typedef struct crt_speaker_desc {
    const char *name; /* "device" or "device:NAME". */
    double rate_hz;   /* Of the frames written. They are resampled if the device lacks this rate. */
    int channel_count;
    /* For ears: the sound fades in and out wherever it starts or stops, and follows the volume. Otherwise
     * samples within full scale arrive unchanged. */
    bool gentle;
} crt_speaker_desc;

typedef struct crt_speaker crt_speaker;

/* The device opens in the background. */
crt_speaker *crt_speaker_open(const crt_speaker_desc *desc, crt_error *err);
/* Accepts NULL, and returns within half a second. */
void crt_speaker_close(crt_speaker *speaker);

/* For its state, or to wait for it to open. */
const crt_stream *crt_speaker_stream(const crt_speaker *speaker);

/* Returns how many frames it took: none unless the stream is running, and about a second ahead at most.
 * NaN and samples beyond full scale never reach the device. */
size_t crt_speaker_write(crt_speaker *speaker, const float *frames, size_t count);

/* Drops whatever is waiting to be played. */
void crt_speaker_flush(crt_speaker *speaker);

/* 0 to 1. It starts at 1. */
void crt_speaker_set_volume(crt_speaker *speaker, double volume);

/* When a frame written now would sound, by crt_clock_now_s. NaN while nothing is waiting to be played. */
double crt_speaker_next_heard_s(const crt_speaker *speaker);

/* How long before it sounds a frame must be written. */
double crt_speaker_latency_s(const crt_speaker *speaker);
