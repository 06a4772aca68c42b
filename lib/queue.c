#include "lib/queue.h"

#include "base/numeric.h"

#include <string.h>

enum { SKIP_FRAMES = 8192 };

/* How many floats lie from `frame` to the end. */
static size_t tail_size(const crt_queue *queue, int64_t frame) {
    return (size_t)CRT_MAX(queue->end_frame - frame, 0) * queue->signal.channel_count;
}

static const float *tail(const crt_queue *queue, int64_t frame) {
    return queue->samples.items + queue->samples.count - tail_size(queue, frame);
}

bool crt_queue_push(crt_queue *queue, const float *frames, size_t count, int64_t oldest_wanted,
                    crt_error *err) {
    size_t width = (size_t)queue->signal.channel_count, kept = tail_size(queue, oldest_wanted);
    if (count > PTRDIFF_MAX / sizeof(float) / width)
        return crt_fail(err, "%zu samples are more than memory can hold", count);
    if (kept < queue->samples.count / 2) {
        memmove(queue->samples.items, tail(queue, oldest_wanted), kept * sizeof(float));
        queue->samples.count = kept;
    }
    size_t unwanted = (size_t)CRT_CLAMP(oldest_wanted - queue->end_frame, 0, (int64_t)count);
    size_t size = (count - unwanted) * width;
    if (!crt_array_reserve(&queue->samples, size))
        return crt_fail(err, "out of memory for %zu more samples; read between pushes", count);
    if (size > 0)
        memcpy(queue->samples.items + queue->samples.count, frames + unwanted * width, size * sizeof(float));
    queue->samples.count += size;
    queue->end_frame += (int64_t)count;
    return true;
}

double crt_queue_end_s(const crt_queue *queue) {
    return queue->finished ? (double)queue->end_frame / queue->signal.rate_hz : INFINITY;
}

bool crt_queue_tap_open(crt_queue_tap *tap, const crt_queue *queue, const crt_settings *settings,
                        double from_s, crt_error *err) {
    *tap = (crt_queue_tap){
        .queue = queue, .scope = crt_scope_create(settings, &queue->signal, err), .from_s = from_s};
    if (!tap->scope)
        return false;
    tap->next_frame = crt_scope_lead_in_frame(tap->scope, from_s);
    crt_scope_restart(tap->scope, tap->next_frame);
    return true;
}

bool crt_queue_tap_copy(crt_queue_tap *copy, const crt_queue_tap *tap) {
    *copy = (crt_queue_tap){tap->queue, copy->scope, tap->next_frame, tap->from_s};
    return crt_scope_copy(copy->scope, tap->scope);
}

static int64_t frames_held(const crt_queue_tap *tap) {
    return CRT_MAX(tap->queue->end_frame - tap->next_frame, 0);
}

bool crt_queue_tap_reaches(const crt_queue_tap *tap, double until_s) {
    return tap->queue->finished || crt_scope_frames_wanted(tap->scope, until_s) <= frames_held(tap);
}

static crt_progress supply(crt_queue_tap *tap, double until_s, crt_error *err) {
    if (!crt_queue_tap_reaches(tap, until_s))
        return CRT_STARVED;
    int64_t wanted = crt_scope_frames_wanted(tap->scope, until_s), count = CRT_MIN(wanted, frames_held(tap));
    if (count > 0 && !crt_scope_push(tap->scope, tail(tap->queue, tap->next_frame), (size_t)count, err))
        return CRT_BROKEN;
    tap->next_frame += count;
    if (count < wanted)
        crt_scope_finish(tap->scope);
    return CRT_DONE;
}

crt_progress crt_queue_tap_fill(crt_queue_tap *tap, double until_s, crt_error *err) {
    for (double reached_s = crt_scope_time_s(tap->scope); reached_s < tap->from_s;) {
        reached_s = fmin(reached_s + SKIP_FRAMES / tap->queue->signal.rate_hz, tap->from_s);
        crt_progress progress = supply(tap, reached_s, err);
        if (progress != CRT_DONE)
            return progress;
        crt_scope_skip(tap->scope, reached_s);
    }
    return supply(tap, until_s, err);
}
