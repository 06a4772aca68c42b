#include "capture/device/duplex.h"

#include "base/numeric.h"
#include "capture/ring.h"
#include "platform/clock.h"

#include <stdlib.h>
#include <string.h>

enum { BLOCK_FRAMES = 1024 };

static const double RING_S = 8, POLL_S = 0.01, PATIENCE_S = 3;
static const double SETTLE_S = 0.4; /* A new stream may stumble while its buffers fill. */
static const double LEAD_S = 0.2;  /* The recording starts this early, to be cut once the clocks are known. */
static const double TIMED_S = 0.5; /* Short enough that the clocks do not drift apart. */

/* One direction. Its stream owns it. */
typedef struct port {
    crt_stream_format format;
    crt_ring ring;
    atomic_bool engaged;  /* Frames pass through the ring. Until then, silence is played and input ignored. */
    atomic_bool reopened; /* The device went away and came back. */
    _Atomic int64_t ticked;  /* Frames since the stream opened. */
    _Atomic int64_t passed;  /* Frames since it was engaged. */
    _Atomic int64_t missed;  /* Buffers, since then. */
    _Atomic double origin_s; /* When the first of those frames went through a callback. */
} port;

typedef struct end {
    const char *name, *role;
    crt_stream *stream;
    port *port;
    int64_t ticked; /* As last seen, */
    double moved_s; /* and when that changed. */
} end;

struct crt_duplex {
    end output, input;
    int input_channel[2];
};

static bool prepare(void *state, const crt_stream_format *format, crt_error *err) {
    port *self = state;
    self->format = *format;
    self->origin_s = INFINITY;
    return crt_ring_create(&self->ring, RING_S, format->rate_hz, format->channel_count, err);
}

/* Returns whether the block's frames are to pass. */
static bool tick(port *self, const crt_stream_block *block) {
    if (block->after_break && self->ticked > 0)
        self->reopened = true;
    self->ticked += (int64_t)block->count;
    if (!self->engaged)
        return false;
    /* A callback may be late but never early, so the earliest estimate is the true one. */
    double passed_s = (double)self->passed / self->format.rate_hz;
    if (passed_s < TIMED_S)
        self->origin_s = fmin(self->origin_s, block->now_s - passed_s);
    self->passed += (int64_t)block->count;
    self->missed += block->after_xrun;
    return true;
}

static void play(void *state, const crt_stream_block *block) {
    port *self = state;
    memset(block->output, 0, block->count * self->ring.channel_count * sizeof(float));
    if (tick(self, block))
        crt_ring_read(&self->ring, block->output, block->count);
}

static void record(void *state, const crt_stream_block *block) {
    port *self = state;
    if (tick(self, block))
        self->missed += crt_ring_write(&self->ring, block->input, block->count) < block->count;
}

static void release(void *state) {
    crt_ring_destroy(&((port *)state)->ring);
    free(state);
}

static bool open_end(end *self, crt_stream_desc desc, crt_error *err) {
    *self = (end){.name = desc.name, .role = desc.is_output ? "output" : "input"};
    desc.state = self->port = crt_allocate(1, sizeof(port), err);
    desc.prepare = prepare;
    desc.process = desc.is_output ? play : record;
    desc.release = release;
    self->stream = self->port ? crt_stream_start(&desc, err) : NULL;
    return (self->stream && crt_stream_await_open(self->stream, err)) ||
           crt_fail_in(err, "%s %s", self->role, self->name);
}

static bool open_ends(crt_duplex *self, const crt_duplex_desc *desc, crt_error *err) {
    crt_stream_desc stream = {.name = desc->output_name,
                              .is_output = true,
                              .rate_hz = desc->rate_hz,
                              .channel_count = 2,
                              .buffer_s = desc->buffer_s};
    if (!open_end(&self->output, stream, err))
        return false;
    if (self->output.port->format.channel_count < 2)
        return crt_fail(err, "output %s: it has one channel, and X and Y need two", desc->output_name);
    stream.name = desc->input_name;
    stream.is_output = false;
    stream.rate_hz = self->output.port->format.rate_hz;
    stream.channel_count = 1 + CRT_MAX(desc->input_channel[0], desc->input_channel[1]);
    return open_end(&self->input, stream, err);
}

crt_duplex *crt_duplex_open(const crt_duplex_desc *desc, crt_error *err) {
    crt_duplex *self = crt_allocate(1, sizeof *self, err);
    if (!self || !open_ends(self, desc, err)) {
        crt_duplex_close(self);
        return NULL;
    }
    memcpy(self->input_channel, desc->input_channel, sizeof self->input_channel);
    return self;
}

void crt_duplex_close(crt_duplex *duplex) {
    if (duplex && duplex->input.stream)
        crt_stream_close(duplex->input.stream);
    if (duplex && duplex->output.stream)
        crt_stream_close(duplex->output.stream);
    free(duplex);
}

crt_stream_format crt_duplex_output_format(const crt_duplex *duplex) {
    return duplex->output.port->format;
}

crt_stream_format crt_duplex_input_format(const crt_duplex *duplex) {
    return duplex->input.port->format;
}

static bool check_alive(end *self, crt_error *err) {
    double now_s = crt_clock_now_s();
    int64_t ticked = self->port->ticked;
    if (ticked != self->ticked || self->moved_s == 0)
        self->moved_s = now_s;
    self->ticked = ticked;
    return (!self->port->reopened && now_s - self->moved_s < PATIENCE_S) ||
           crt_fail(err, "%s %s has stopped; is it still connected, and does the sound server answer?",
                    self->role, self->name);
}

static bool nap(crt_duplex *self, crt_error *err) {
    crt_clock_sleep(POLL_S);
    return check_alive(&self->output, err) && check_alive(&self->input, err);
}

static double seconds(const port *self, int64_t frames) {
    return (double)frames / self->format.rate_hz;
}

static void fill_output(port *output, const crt_round_trip *trip) {
    float block[2 * BLOCK_FRAMES];
    size_t done = (size_t)output->ring.written;
    while (done < trip->sent_frames && crt_ring_room(&output->ring) >= BLOCK_FRAMES) {
        size_t count = CRT_MIN(trip->sent_frames - done, BLOCK_FRAMES);
        for (size_t i = 0; i < 2 * count; i++) {
            float sample = trip->sent[2 * done + i];
            block[i] = isfinite(sample) ? CRT_CLAMP(sample, -1, 1) : 0;
        }
        done += crt_ring_write(&output->ring, block, count);
    }
}

static bool drain_input(crt_duplex *self, crt_samples *heard, crt_error *err) {
    crt_ring *ring = &self->input.port->ring;
    int64_t first = ring->taken, count = (int64_t)crt_ring_count(ring);
    if (!crt_array_reserve(heard, 2 * (size_t)count))
        return crt_out_of_memory(err);
    for (int64_t number = first; number < first + count; number++)
        for (const int *channel = self->input_channel; channel < self->input_channel + 2; channel++)
            heard->items[heard->count++] =
                (size_t)*channel < ring->channel_count ? crt_ring_frame(ring, number)[*channel] : 0;
    crt_ring_discard_until(ring, first + count);
    return true;
}

static void cut_lead(const port *output, const port *input, crt_samples *heard) {
    double lead_frames = fmax(round((output->origin_s - input->origin_s) * input->format.rate_hz), 0);
    size_t cut = CRT_MIN(2 * (size_t)lead_frames, heard->count);
    heard->count -= cut;
    memmove(heard->items, heard->items + cut, heard->count * sizeof *heard->items);
}

bool crt_duplex_run(crt_duplex *duplex, crt_round_trip *trip, crt_error *err) {
    port *output = duplex->output.port, *input = duplex->input.port;
    while (fmin(seconds(output, output->ticked), seconds(input, input->ticked)) < SETTLE_S)
        if (!nap(duplex, err))
            return false;
    input->engaged = true;
    double total_s = seconds(output, (int64_t)trip->sent_frames) + trip->tail_s;
    while (seconds(output, output->passed) < total_s) {
        fill_output(output, trip);
        output->engaged = seconds(input, input->passed) >= LEAD_S;
        if (!nap(duplex, err) || !drain_input(duplex, &trip->heard, err))
            return false;
        if (trip->show_progress)
            trip->show_progress("playing", seconds(output, output->passed), total_s);
    }
    cut_lead(output, input, &trip->heard);
    trip->missed_buffers = output->missed + input->missed;
    return true;
}
