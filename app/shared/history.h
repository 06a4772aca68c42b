/* The latest samples, in one run of memory, for measuring and for drawing a picture again. */
#pragma once

#include "base/error.h"

#include <stddef.h>
#include <stdint.h>

typedef struct crt_history {
    float *samples;
    size_t channel_count, kept_frames; /* It holds at least `kept_frames` once that many have come. */
    int64_t first, end;                /* The numbers of the oldest frame, and of the next to come. */
} crt_history;

/* Keeps 25 s, which is the slowest sweep, or as much as fits in 16 MiB. free(samples) releases it. */
bool crt_history_create(crt_history *history, double rate_hz, int channel_count, crt_error *err);

/* Where the next frames go. Add their count to `end` afterwards. */
float *crt_history_room(crt_history *history, size_t *capacity);

/* Copies frames in. If they do not follow on from the last, the older ones are forgotten. */
void crt_history_add(crt_history *history, int64_t first, const float *frames, size_t count);

static inline const float *crt_history_at(const crt_history *history, int64_t frame) {
    return history->samples + (size_t)(frame - history->first) * history->channel_count;
}
