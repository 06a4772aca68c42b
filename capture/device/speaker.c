#include "capture/device/speaker.h"

#include "base/memory.h"
#include "base/numeric.h"
#include "base/source.h"
#include "capture/ring.h"
#include "platform/clock.h"

#include <soxr.h>
#include <stdlib.h>
#include <string.h>

enum { BLOCK_SAMPLES = 4096 };
static const double RING_S = 1, FADE_S = 0.004, CLOSING_FADE_S = 0.04;
static const float SILENT = 1e-6F;

struct crt_speaker {
    crt_speaker_desc desc;
    crt_stream *stream;
    crt_stream_format format;
    crt_ring ring;
    _Atomic float volume;
    _Atomic int64_t flushed_until; /* A frame's number in the ring. */
    _Atomic double epoch_s;        /* When frame 0 would have sounded, had there been no break. */
    _Atomic double latency_s;

    /* The writer's. */
    soxr_t resampler; /* NULL if the rates are equal. */
    double resampler_latency_s;
    float held[CRT_MAX_CHANNELS];

    /* The callback's. The output is the signal times `gain`, plus the `echo` of where it last broke off. */
    float gain, echo[CRT_MAX_CHANNELS], last[CRT_MAX_CHANNELS];
};

static bool prepare(void *state, const crt_stream_format *format, crt_error *err) {
    crt_speaker *speaker = state;
    speaker->format = *format;
    if (format->rate_hz != speaker->desc.rate_hz) {
        soxr_error_t failure = NULL;
        speaker->resampler = soxr_create(speaker->desc.rate_hz, format->rate_hz, format->channel_count,
                                         &failure, NULL, NULL, NULL);
        if (failure)
            return crt_fail(err, "cannot resample for the device: %s", failure);
    }
    return crt_ring_create(&speaker->ring, RING_S, format->rate_hz, format->channel_count, err);
}

static float fade_keep(double rate_hz) {
    return (float)exp(-1 / (FADE_S * rate_hz));
}

static float decayed(float value, float keep) {
    return fabsf(value) < SILENT ? 0 : value * keep;
}

static void break_off(crt_speaker *speaker) {
    speaker->gain = 0;
    memcpy(speaker->echo, speaker->last, sizeof speaker->echo);
}

static void soften(crt_speaker *speaker, float *frames, size_t count, float volume) {
    float keep = fade_keep(speaker->format.rate_hz);
    for (size_t i = 0; i < count; i++) {
        speaker->gain = volume + decayed(speaker->gain - volume, keep);
        for (int c = 0; c < speaker->format.channel_count; c++, frames++) {
            speaker->echo[c] = decayed(speaker->echo[c], keep);
            *frames = speaker->last[c] = CRT_CLAMP(*frames * speaker->gain + speaker->echo[c], -1.0F, 1.0F);
        }
    }
}

static void play_block(void *state, const crt_stream_block *block) {
    crt_speaker *speaker = state;
    crt_ring *ring = &speaker->ring;
    int64_t flushed_until = speaker->flushed_until, first = CRT_MAX(flushed_until, ring->taken);
    if (first > ring->taken)
        break_off(speaker);
    size_t waiting = ring->written - first, count = CRT_MIN(waiting, block->count);
    double rate_hz = speaker->format.rate_hz, ahead_s = block->delay_s + (double)block->count / rate_hz;
    speaker->epoch_s = block->now_s + ahead_s - (double)(first + (int64_t)count) / rate_hz;
    speaker->latency_s = CRT_MAX(ahead_s, speaker->latency_s * 0.99);
    crt_ring_discard_until(ring, first);
    crt_ring_read(ring, block->output, count);
    float *silence = block->output + count * ring->channel_count;
    memset(silence, 0, (block->count - count) * ring->channel_count * sizeof(float));
    if (!speaker->desc.gentle)
        return;
    soften(speaker, block->output, count, speaker->volume);
    if (count < block->count) {
        break_off(speaker);
        soften(speaker, silence, block->count - count, 0);
    }
}

static void release(void *state) {
    crt_speaker *speaker = state;
    soxr_delete(speaker->resampler);
    crt_ring_destroy(&speaker->ring);
    free(speaker);
}

crt_speaker *crt_speaker_open(const crt_speaker_desc *desc, crt_error *err) {
    crt_speaker *speaker = crt_allocate(1, sizeof *speaker, err);
    if (!speaker)
        return NULL;
    speaker->desc = *desc;
    speaker->volume = 1;
    speaker->epoch_s = NAN;
    crt_stream *stream = crt_stream_start(&(crt_stream_desc){.name = desc->name,
                                                             .is_output = true,
                                                             .rate_hz = desc->rate_hz,
                                                             .channel_count = desc->channel_count,
                                                             .state = speaker,
                                                             .prepare = prepare,
                                                             .process = play_block,
                                                             .release = release},
                                          err);
    if (!stream)
        return NULL;
    speaker->stream = stream;
    return speaker;
}

static bool is_running(const crt_speaker *speaker) {
    return crt_stream_get_state(speaker->stream) == CRT_STREAM_RUNNING;
}

void crt_speaker_close(crt_speaker *speaker) {
    if (!speaker)
        return;
    if (speaker->desc.gentle && is_running(speaker) && crt_ring_count(&speaker->ring) > 0) {
        crt_speaker_flush(speaker);
        crt_clock_sleep(CRT_MIN(speaker->latency_s, 2 * CLOSING_FADE_S) + CLOSING_FADE_S);
    }
    crt_stream_close(speaker->stream);
}

const crt_stream *crt_speaker_stream(const crt_speaker *speaker) {
    return speaker->stream;
}

static void limit(float *samples, size_t count) {
    for (size_t i = 0; i < count; i++)
        samples[i] = CRT_CLAMP(samples[i], -1.0F, 1.0F);
}

/* Gives frames of the device's channels. Across a gap the last value dies away, where 0 would click. */
static void make_safe(crt_speaker *speaker, const float *frames, float *safe, size_t count) {
    float keep = fade_keep(speaker->desc.rate_hz), *held = speaker->held;
    for (size_t i = 0; i < count; i++, frames += speaker->desc.channel_count)
        for (int c = 0; c < speaker->format.channel_count; c++)
            *safe++ = held[c] =
                isfinite(frames[c]) ? CRT_CLAMP(frames[c], -1.0F, 1.0F) : decayed(held[c], keep);
}

static void resample(crt_speaker *speaker, const float *frames, size_t count) {
    float converted[BLOCK_SAMPLES];
    size_t channel_count = speaker->ring.channel_count, made = 0;
    do {
        soxr_process(speaker->resampler, frames, count, NULL, converted, BLOCK_SAMPLES / channel_count,
                     &made);
        limit(converted, made * channel_count); /* The filter overshoots. */
        crt_ring_write(&speaker->ring, converted, made);
        count = 0;
    } while (made > 0);
    double holding_s = soxr_delay(speaker->resampler) / speaker->format.rate_hz;
    speaker->resampler_latency_s = CRT_MAX(speaker->resampler_latency_s, holding_s);
}

size_t crt_speaker_write(crt_speaker *speaker, const float *frames, size_t count) {
    if (!is_running(speaker))
        return 0;
    double room = (double)crt_ring_room(&speaker->ring);
    if (speaker->resampler)
        room = (room - soxr_delay(speaker->resampler) - 1) * speaker->desc.rate_hz / speaker->format.rate_hz;
    count = (size_t)CRT_CLAMP(room, 0, (double)count);
    for (size_t done = 0, part = 0; done < count; done += part) {
        float safe[BLOCK_SAMPLES];
        part = CRT_MIN(count - done, BLOCK_SAMPLES / speaker->ring.channel_count);
        make_safe(speaker, frames + done * speaker->desc.channel_count, safe, part);
        if (speaker->resampler)
            resample(speaker, safe, part);
        else
            crt_ring_write(&speaker->ring, safe, part);
    }
    return count;
}

void crt_speaker_flush(crt_speaker *speaker) {
    crt_stream_state state = crt_stream_get_state(speaker->stream);
    if (state == CRT_STREAM_OPENING || state == CRT_STREAM_REFUSED)
        return;
    speaker->flushed_until = speaker->ring.written;
    if (speaker->resampler)
        soxr_clear(speaker->resampler);
}

void crt_speaker_set_volume(crt_speaker *speaker, double volume) {
    speaker->volume = (float)CRT_CLAMP(volume, 0, 1);
}

double crt_speaker_next_heard_s(const crt_speaker *speaker) {
    if (!is_running(speaker) || speaker->flushed_until > speaker->ring.taken ||
        crt_ring_count(&speaker->ring) == 0)
        return NAN;
    double frame = (double)speaker->ring.written + (speaker->resampler ? soxr_delay(speaker->resampler) : 0);
    return speaker->epoch_s + frame / speaker->format.rate_hz;
}

double crt_speaker_latency_s(const crt_speaker *speaker) {
    return speaker->latency_s + speaker->resampler_latency_s;
}
