#include "app/loopback/clip.h"

#include "app/measure/measurement.h"
#include "base/numeric.h"

#include <stdio.h>

enum { BLOCK_SAMPLES = 16384 };

static bool append(crt_clip *clip, const crt_signal *signal, const float *frames, size_t count,
                   crt_error *err) {
    crt_samples *samples = &clip->samples;
    if (!crt_array_reserve(samples, 2 * count))
        return crt_out_of_memory(err);
    for (size_t i = 0; i < count; i++)
        for (int role = CRT_ROLE_X; role <= CRT_ROLE_Y; role++) {
            int channel = signal->wiring.channel[role];
            samples->items[samples->count++] =
                channel == CRT_UNWIRED ? 0 : frames[i * (size_t)signal->channel_count + channel];
        }
    return true;
}

bool crt_clip_fill(crt_clip *clip, const crt_wired_source *input, double duration_s, crt_error *err) {
    crt_source *source = input->source;
    if (!crt_wiring_check(&input->signal.wiring, source->channel_count, err))
        return crt_fail_in(err, "%s", source->name);
    clip->rate_hz = source->rate_hz;
    clip->samples.count = 0;
    float block[BLOCK_SAMPLES];
    for (int64_t left = llround(duration_s * source->rate_hz); left > 0;) {
        int64_t wanted = CRT_MIN(left, BLOCK_SAMPLES / source->channel_count);
        int64_t count = source->read(source, block, (size_t)wanted, err);
        if (count < 0 || !append(clip, &input->signal, block, (size_t)count, err))
            return false;
        left = count < wanted ? 0 : left - count;
    }
    return clip->samples.count > 0 || crt_fail(err, "%s has no samples in the span asked for", source->name);
}

bool crt_clip_read(const char *name, const crt_request *request, double longest_s, crt_clip *clip,
                   crt_error *err) {
    crt_wired_source input;
    if (!crt_measured_source_open(name, request, &input, err))
        return false;
    double duration_s = crt_measured_duration_s(request, crt_source_is_endless(input.source));
    bool read = crt_clip_fill(clip, &input, fmin(duration_s, longest_s), err);
    crt_measured_source_close(&input);
    return read;
}

crt_wired_source crt_clip_source_start(crt_memory_source *reader, const crt_clip *clip, const char *name) {
    *reader = crt_memory_source_of(clip->samples.items, crt_clip_frames(clip), 2, clip->rate_hz);
    snprintf(reader->source.name, sizeof reader->source.name, "%s", name);
    return (crt_wired_source){.source = &reader->source, .signal = {clip->rate_hz, 2, crt_wiring_default(2)}};
}
