#include "base/memory_source.h"

#include "base/numeric.h"

#include <string.h>

static int64_t read_frames(crt_source *source, float *frames, size_t count, crt_error *err) {
    (void)err;
    crt_memory_source *self = (crt_memory_source *)source;
    count = CRT_MIN(count, (size_t)(source->length_frames - self->position));
    memcpy(frames, self->frames + self->position * source->channel_count,
           count * source->channel_count * sizeof *frames);
    self->position += (int64_t)count;
    return (int64_t)count;
}

static int64_t seek_frame(crt_source *source, int64_t frame, crt_error *err) {
    (void)err;
    return ((crt_memory_source *)source)->position = CRT_CLAMP(frame, 0, source->length_frames);
}

static void leave_alone(crt_source *source) {
    (void)source;
}

crt_memory_source crt_memory_source_of(const float *frames, size_t frame_count, int channel_count,
                                       double rate_hz) {
    return (crt_memory_source){.source = {.kind = CRT_SOURCE_FILE,
                                          .rate_hz = rate_hz,
                                          .channel_count = channel_count,
                                          .length_frames = (int64_t)frame_count,
                                          .read = read_frames,
                                          .seek = seek_frame,
                                          .close = leave_alone},
                               .frames = frames};
}
