#include "sim/schedule.h"

#include "base/numeric.h"
#include "sim/phosphor.h"

/* The margin keeps rounding, as in 0.1 + 0.2, from adding a step. */
int64_t crt_step_at_or_after(double time_s, double rate_hz) {
    return (int64_t)fmin(ceil(time_s * rate_hz * (1 - 1e-15)), 0x1p62);
}

crt_shutter crt_shutter_for(const crt_settings *settings) {
    return (crt_shutter){.fps = settings->fps,
                         .lead_in_count = (int64_t)ceil(crt_phosphor_memory_s(settings) * settings->fps)};
}

/* A batch is never longer than it is old, so fast decays stay smooth. Those of a slow phosphor grow with
 * their age, as far as their segments fit easily in memory. */
static int64_t batch_size(const crt_shutter *shutter, int64_t left) {
    const double brief_s = 0.01, longest_s = 0.1, share_of_age = 0.025;
    double length_s = CRT_CLAMP(share_of_age * (double)left / shutter->fps, brief_s, longest_s);
    return CRT_MAX(CRT_MIN(left / 2, (int64_t)(length_s * shutter->fps)), 1);
}

crt_lead_in crt_lead_in_plan(const crt_shutter *shutter, int64_t first) {
    int64_t count =
        CRT_MIN(shutter->lead_in_count, first - (int64_t)floor(-shutter->origin_s * shutter->fps));
    crt_lead_in lead_in = {.shutter = *shutter, .first = first, .count = count, .left = CRT_MAX(count, 0)};
    for (int64_t left = count; left > 0; left -= batch_size(shutter, left))
        lead_in.batches++;
    return lead_in;
}

double crt_lead_in_from_s(const crt_lead_in *lead_in) {
    return crt_shutter_opens_s(&lead_in->shutter, lead_in->first - lead_in->left);
}

double crt_lead_in_until_s(const crt_lead_in *lead_in) {
    const crt_shutter *shutter = &lead_in->shutter;
    return crt_shutter_opens_s(shutter, lead_in->first - lead_in->left + batch_size(shutter, lead_in->left));
}

bool crt_lead_in_draw(crt_lead_in *lead_in, crt_scope *scope, crt_segments *segments, crt_error *err) {
    int64_t size = batch_size(&lead_in->shutter, lead_in->left);
    if (!crt_scope_draw_frames(scope, crt_lead_in_until_s(lead_in), size, segments, err))
        return false;
    lead_in->left -= size;
    lead_in->batches--;
    /* The planes will fade only once for each later batch, so the other frames' fading is done here. */
    for (size_t i = 0; i < segments->count; i++)
        segments->items[i].phase -= (float)(lead_in->left - lead_in->batches);
    return true;
}

size_t crt_trace_batch_rows(double row_rate_hz, double sample_rate_hz) {
    const double batch_frames = 8192;
    return (size_t)CRT_CLAMP(batch_frames * row_rate_hz / sample_rate_hz, 1, CRT_TRACE_BATCH_ROWS);
}

void crt_trace_rows(crt_scope *scope, int64_t first, double rate_hz, crt_beam_point *points, size_t count) {
    for (size_t i = 0; i < count; i++)
        points[i] = (crt_beam_point){.time_s = (double)(first + (int64_t)i) / rate_hz};
    crt_scope_trace(scope, points, count);
}
