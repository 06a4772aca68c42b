#include "capture/ring.h"

#include "base/memory.h"
#include "base/numeric.h"

#include <stdlib.h>
#include <string.h>

enum { MIN_FRAMES = 64, MAX_SAMPLES = 16 << 20 };

bool crt_ring_create(crt_ring *ring, double duration_s, double rate_hz, int channel_count, crt_error *err) {
    ring->capacity = (size_t)CRT_CLAMP(duration_s * rate_hz, MIN_FRAMES, (double)MAX_SAMPLES / channel_count);
    ring->channel_count = channel_count;
    ring->written = ring->taken = 0;
    ring->samples = crt_allocate(ring->capacity * channel_count, sizeof(float), err);
    return ring->samples != NULL;
}

void crt_ring_destroy(crt_ring *ring) {
    free(ring->samples);
    ring->samples = NULL;
}

size_t crt_ring_count(const crt_ring *ring) {
    return ring->written - ring->taken;
}

size_t crt_ring_room(const crt_ring *ring) {
    return ring->capacity - crt_ring_count(ring);
}

static float *slot(const crt_ring *ring, int64_t number) {
    return ring->samples + number % ring->capacity * ring->channel_count;
}

/* How many of `count` frames from `number` on lie before the wrap. */
static size_t unbroken(const crt_ring *ring, int64_t number, size_t count) {
    return CRT_MIN(count, ring->capacity - number % ring->capacity);
}

size_t crt_ring_write(crt_ring *ring, const float *frames, size_t count) {
    size_t room = crt_ring_room(ring), frame_bytes = ring->channel_count * sizeof(float);
    count = CRT_MIN(count, room);
    size_t first = unbroken(ring, ring->written, count);
    memcpy(slot(ring, ring->written), frames, first * frame_bytes);
    memcpy(ring->samples, frames + first * ring->channel_count, (count - first) * frame_bytes);
    ring->written += (int64_t)count;
    return count;
}

size_t crt_ring_write_gap(crt_ring *ring, size_t count) {
    size_t room = crt_ring_room(ring);
    count = CRT_MIN(count, room);
    size_t first = unbroken(ring, ring->written, count);
    crt_fill_gap(slot(ring, ring->written), first * ring->channel_count);
    crt_fill_gap(ring->samples, (count - first) * ring->channel_count);
    ring->written += (int64_t)count;
    return count;
}

size_t crt_ring_read(crt_ring *ring, float *frames, size_t count) {
    size_t held = crt_ring_count(ring), frame_bytes = ring->channel_count * sizeof(float);
    count = CRT_MIN(count, held);
    size_t first = unbroken(ring, ring->taken, count);
    memcpy(frames, slot(ring, ring->taken), first * frame_bytes);
    memcpy(frames + first * ring->channel_count, ring->samples, (count - first) * frame_bytes);
    ring->taken += (int64_t)count;
    return count;
}

const float *crt_ring_frame(const crt_ring *ring, int64_t number) {
    return slot(ring, number);
}

void crt_ring_discard_until(crt_ring *ring, int64_t number) {
    if (number > ring->taken)
        ring->taken = number;
}

void crt_fill_gap(float *samples, size_t count) {
    for (size_t i = 0; i < count; i++)
        samples[i] = NAN;
}
