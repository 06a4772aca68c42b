/* A sound card's input as a source. */
#include "base/memory.h"
#include "base/numeric.h"
#include "base/text.h"
#include "capture/backend.h"
#include "capture/device/stream.h"
#include "capture/ring.h"
#include "platform/clock.h"

#include <stdlib.h>

static const double RING_S = 8, POLL_S = 0.002;

typedef struct device {
    crt_source source;
    crt_stream *stream;
    crt_stream_format format;
    crt_ring ring;
    _Atomic int64_t overruns;
    bool dropping;           /* The callback's: the ring is full. */
    _Atomic double filled_s; /* The time up to which frames, real or blank, have been given. */
    int64_t position, overruns_told;
} device;

static bool prepare(void *state, const crt_stream_format *format, crt_error *err) {
    device *self = state;
    self->format = *format;
    self->filled_s = crt_clock_now_s();
    return crt_ring_create(&self->ring, RING_S, format->rate_hz, format->channel_count, err);
}

static void copy_block(void *state, const crt_stream_block *block) {
    device *self = state;
    self->filled_s = block->now_s;
    /* After an overrun, wait for room enough that the next one does not follow at once. */
    bool fits = crt_ring_room(&self->ring) > block->count + (self->dropping ? self->ring.capacity / 8 : 0);
    if (!self->dropping && (!fits || block->after_xrun))
        self->overruns++;
    if (fits && (self->dropping || block->after_xrun || (block->after_break && self->ring.written > 0)))
        crt_ring_write_gap(&self->ring, 1);
    if (fits)
        crt_ring_write(&self->ring, block->input, block->count);
    self->dropping = !fits;
}

static void release(void *state) {
    crt_ring_destroy(&((device *)state)->ring);
    free(state);
}

/* Stands in for a lost device, at its pace. */
static size_t read_gap(device *self, float *frames, size_t count) {
    double rate_hz = self->source.rate_hz, filled_s = self->filled_s;
    count = (size_t)CRT_CLAMP((crt_clock_now_s() - filled_s) * rate_hz, 0, (double)count);
    if (!atomic_compare_exchange_strong(&self->filled_s, &filled_s, filled_s + (double)count / rate_hz))
        return 0;
    crt_fill_gap(frames, count * self->source.channel_count);
    crt_error_set(&self->source.notice, "%s: the device was lost, and the beam is blank for that time",
                  self->source.name);
    return count;
}

static int64_t read_device(crt_source *source, float *frames, size_t count, crt_error *err) {
    (void)err;
    device *self = (device *)source;
    for (size_t done = 0;; crt_clock_sleep(POLL_S)) {
        done += crt_ring_read(&self->ring, frames + done * source->channel_count, count - done);
        if (done < count && crt_stream_get_state(self->stream) == CRT_STREAM_LOST)
            done += read_gap(self, frames + done * source->channel_count, count - done);
        if (done == count)
            break;
    }
    if (self->overruns_told != self->overruns) {
        self->overruns_told = self->overruns;
        crt_error_set(&source->notice, "%s: samples were lost in %lld overrun%s", source->name,
                      (long long)self->overruns_told, crt_plural(self->overruns_told));
    }
    self->position += (int64_t)count;
    return (int64_t)count;
}

static int64_t seek_device(crt_source *source, int64_t frame, crt_error *err) {
    return crt_source_skip(source, ((device *)source)->position, frame, err);
}

static void close_device(crt_source *source) {
    crt_stream_close(((device *)source)->stream);
}

crt_source *crt_device_open(const char *name, const crt_capture_options *options, crt_error *err) {
    device *self = crt_allocate(1, sizeof *self, err);
    if (!self)
        return NULL;
    crt_stream_desc desc = {.name = name,
                            .rate_hz = options->rate_hz,
                            .channel_count = options->channel_count,
                            .state = self,
                            .prepare = prepare,
                            .process = copy_block,
                            .release = release};
    crt_stream *stream = crt_stream_start(&desc, err);
    if (!stream)
        return NULL;
    if (!crt_stream_await_open(stream, err)) {
        crt_stream_close(stream);
        return NULL;
    }
    self->stream = stream;
    self->source = (crt_source){.kind = CRT_SOURCE_LIVE,
                                .rate_hz = self->format.rate_hz,
                                .channel_count = self->format.channel_count,
                                .length_frames = CRT_UNKNOWN_LENGTH,
                                .read = read_device,
                                .seek = seek_device,
                                .close = close_device};
    crt_text remark = crt_stream_rate_remark(&self->format, options->rate_hz);
    if (remark.text[0])
        crt_error_set(&self->source.notice, "%s: the device %s", name, remark.text);
    return &self->source;
}

crt_device_health crt_device_get_health(crt_source *source) {
    source = crt_source_root(source);
    if (source->read != read_device)
        return (crt_device_health){0};
    const device *self = (const device *)source;
    return (crt_device_health){crt_stream_get_state(self->stream) == CRT_STREAM_LOST, self->overruns};
}
