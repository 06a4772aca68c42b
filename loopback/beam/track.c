#include "loopback/beam/track.h"

#include "base/numeric.h"
#include "loopback/beam/kernel.h"

#include <stdlib.h>
#include <string.h>

enum { READ_FRAMES = 4096, MARGIN = CRT_SINC_TAPS };

static float *place(const crt_track *track, int plane, int64_t frame) {
    return track->planes[plane] + MARGIN + (frame - track->first);
}

const float *crt_track_at(const crt_track *track, int plane, int64_t frame) {
    return place(track, plane, frame);
}

void crt_track_forget(crt_track *track, int64_t frame) {
    track->wanted_from = CRT_CLAMP(frame, track->wanted_from, track->end);
}

void crt_track_release(crt_track *track) {
    for (int plane = 0; plane < CRT_PLANE_COUNT; plane++)
        free(track->planes[plane]);
    free(track->interleaved);
}

/* Frames move down only once more can go than must stay, so each moves about once. */
static bool make_room(crt_track *track, crt_error *err) {
    int64_t kept = track->end - track->wanted_from;
    if (track->wanted_from - track->first > kept) {
        for (int plane = 0; plane < CRT_PLANE_COUNT; plane++)
            memmove(track->planes[plane], place(track, plane, track->wanted_from - MARGIN),
                    (size_t)(kept + MARGIN) * sizeof(float));
        track->first = track->wanted_from;
    }
    int64_t needed = track->end - track->first + READ_FRAMES + 2 * MARGIN;
    if (needed <= track->capacity)
        return true;
    for (int plane = 0; plane < CRT_PLANE_COUNT; plane++) {
        float *grown = realloc(track->planes[plane], (size_t)(2 * needed) * sizeof(float));
        if (!grown)
            return crt_out_of_memory(err);
        track->planes[plane] = grown;
    }
    track->capacity = 2 * needed;
    return true;
}

static void separate(crt_track *track, int64_t count) {
    int stride = track->input.source->channel_count;
    for (int plane = 0; plane < CRT_PLANE_COUNT; plane++) {
        int channel = track->input.wiring.channel[CRT_ROLE_X + plane];
        float *out = place(track, plane, track->end), unwired = plane == CRT_Z ? 1 : 0;
        for (int64_t i = 0; i < count; i++)
            out[i] = channel == CRT_UNWIRED ? unwired : track->interleaved[i * stride + channel];
    }
}

static void make_safe(crt_track *track, int64_t count) {
    float *x = place(track, CRT_X, track->end), *y = place(track, CRT_Y, track->end),
          *z = place(track, CRT_Z, track->end);
    int bad_count = 0;
    for (int64_t i = 0; i < count; i++) {
        bool good = fabsf(x[i]) + fabsf(y[i]) + fabsf(z[i]) <= CRT_LARGEST_VOLTS;
        z[i] = good ? CRT_CLAMP(z[i], 0, 1) : CRT_BAD_Z;
        bad_count += !good;
    }
    for (int64_t i = 0; bad_count > 0 && i < count; i++)
        if (z[i] < 0) {
            x[i] = track->end + i > 0 ? x[i - 1] : 0;
            y[i] = track->end + i > 0 ? y[i - 1] : 0;
        }
}

/* Continues the signal level past one of its ends, where a step to zero would ring. */
static void extend(crt_track *track, int64_t edge, int direction) {
    for (int plane = 0; plane < CRT_PLANE_COUNT; plane++) {
        float *values = place(track, plane, edge);
        for (int i = 1; i <= MARGIN; i++)
            values[i * direction] = values[0];
    }
}

static bool start(crt_track *track, crt_error *err) {
    const crt_source *source = track->input.source;
    if (!crt_wiring_check(&track->input.wiring, source->channel_count, err))
        return crt_fail_in(err, "%s", source->name);
    track->interleaved = crt_allocate((size_t)READ_FRAMES * source->channel_count, sizeof(float), err);
    return track->interleaved != NULL;
}

bool crt_track_fill(crt_track *track, int64_t end, crt_error *err) {
    crt_source *source = track->input.source;
    if (!track->interleaved && !start(track, err))
        return false;
    int64_t limit = llround(CRT_CLAMP(track->input.duration_s * source->rate_hz, 1, 0x1p62));
    while (track->end < end && !track->ended) {
        int64_t wanted = CRT_MIN(READ_FRAMES, limit - track->end);
        int64_t count = make_room(track, err) ? source->read(source, track->interleaved, wanted, err) : -1;
        if (count < 0)
            return false;
        if (track->end + count == 0)
            return crt_fail(err, "%s holds no samples", source->name);
        separate(track, count);
        make_safe(track, count);
        if (track->end == 0)
            extend(track, 0, -1);
        track->end += count;
        track->ended = count < wanted || track->end == limit;
        extend(track, track->end - 1, 1);
    }
    return true;
}

void crt_track_sample(const crt_track *track, double from, double step, int count,
                      float *const planes[CRT_PLANE_COUNT]) {
    double offset = from - (double)track->first, last = (double)(track->end - 1 - track->first);
    if (step == 1 && from == floor(from) && offset >= 0 && offset + count - 1 <= last) {
        for (int plane = 0; plane < CRT_PLANE_COUNT; plane++)
            memcpy(planes[plane], place(track, plane, (int64_t)from), (size_t)count * sizeof(float));
        return;
    }
    const crt_kernel *kernels = crt_sinc_kernels();
    const float *x = place(track, CRT_X, track->first), *y = place(track, CRT_Y, track->first),
                *z = place(track, CRT_Z, track->first);
    for (int i = 0; i < count; i++) {
        double position = offset + step * i;
        uint64_t fixed = (uint64_t)(int64_t)(CRT_CLAMP(position, 0, last) * CRT_SINC_PHASES + 0.5);
        uint64_t frame = fixed / CRT_SINC_PHASES, phase = fixed % CRT_SINC_PHASES;
        planes[CRT_X][i] = crt_kernel_apply(&kernels[phase], x + frame);
        planes[CRT_Y][i] = crt_kernel_apply(&kernels[phase], y + frame);
        planes[CRT_Z][i] = z[frame + (phase >= CRT_SINC_PHASES / 2)];
    }
}
