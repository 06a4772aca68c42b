/* A lock-free queue of frames between one writing thread and one reading thread. */
#pragma once

#include "base/error.h"

#include <stdatomic.h>
#include <stddef.h>
#include <stdint.h>

typedef struct crt_ring {
    float *samples;
    size_t capacity, channel_count;
    _Atomic int64_t written, taken; /* Frames since the start; they number the frames, and only grow. */
} crt_ring;

/* Holds `duration_s` of frames, or as many as fit in 64 MiB. */
bool crt_ring_create(crt_ring *ring, double duration_s, double rate_hz, int channel_count, crt_error *err);
void crt_ring_destroy(crt_ring *ring);

/* The other thread may change these at any moment, but only in the caller's favour. */
size_t crt_ring_count(const crt_ring *ring);
size_t crt_ring_room(const crt_ring *ring);

/* The writer's calls. Each returns how many frames fitted. A gap is frames of NaN. */
size_t crt_ring_write(crt_ring *ring, const float *frames, size_t count);
size_t crt_ring_write_gap(crt_ring *ring, size_t count);

/* The reader's calls. */
size_t crt_ring_read(crt_ring *ring, float *frames, size_t count);
const float *crt_ring_frame(const crt_ring *ring, int64_t number); /* One that is written and not taken. */
void crt_ring_discard_until(crt_ring *ring, int64_t number);

void crt_fill_gap(float *samples, size_t count);
