/* A stretch of X and Y held in memory. */
#pragma once

#include "app/shared/input.h"
#include "base/memory_source.h"

typedef struct crt_clip {
    double rate_hz;
    crt_samples samples; /* X, Y pairs. The owner frees the items. */
} crt_clip;

static inline size_t crt_clip_frames(const crt_clip *clip) {
    return clip->samples.count / 2;
}

/* Replaces the clip with the next `duration_s` of the input. An axis with no channel is silent. */
bool crt_clip_fill(crt_clip *clip, const crt_wired_source *input, double duration_s, crt_error *err);

/* The same for the request's span of the source `name`, but no more than `longest_s`. */
bool crt_clip_read(const char *name, const crt_request *request, double longest_s, crt_clip *clip,
                   crt_error *err);

/* The clip as a source, which lasts as long as `reader` and the clip do. Closing it frees nothing. */
crt_wired_source crt_clip_source_start(crt_memory_source *reader, const crt_clip *clip, const char *name);
