/* Frames that are already in memory, as a source. */
#pragma once

#include "base/source.h"

typedef struct crt_memory_source {
    crt_source source;
    const float *frames;
    int64_t position;
} crt_memory_source;

/* The frames must outlive it. Closing it frees nothing, unless the caller replaces `close`. */
crt_memory_source crt_memory_source_of(const float *frames, size_t frame_count, int channel_count,
                                       double rate_hz);
