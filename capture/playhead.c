#include "capture/playhead.h"

#include "base/numeric.h"

static const double QUEUE_S = 1.5;
static const double MAX_DUE_S = 0.25, KEPT_AT_CUT_S = 0.02;
static const double STALL_S = 0.2;
static const double MAX_SYNC_ERROR_S = 0.02, SYNC_TIME_S = 0.25;
static const double WATCH_S = 1, CUSHION_S = 0.012, MAX_SPARE_S = 0.05, MAX_LAG_S = 0.6, TRIM_TIME_S = 2;

bool crt_playhead_create(crt_playhead *playhead, const crt_source *source, double now_s, crt_error *err) {
    *playhead = (crt_playhead){
        .kind = source->kind, .rate_hz = source->rate_hz, .now_s = now_s, .least_cushion_s = INFINITY};
    return crt_ring_create(&playhead->queue, QUEUE_S, source->rate_hz, source->channel_count, err);
}

void crt_playhead_destroy(crt_playhead *playhead) {
    crt_ring_destroy(&playhead->queue);
}

double crt_playhead_ahead(const crt_playhead *playhead) {
    return (double)playhead->queue.written - playhead->head;
}

bool crt_playhead_is_stalled(const crt_playhead *playhead) {
    return playhead->dry_s > STALL_S;
}

/* A small error is the callback's jitter, and is smoothed away. The head waits or leaps for a large one. */
static double follow_speakers(const crt_playhead *playhead, double step_s, double heard) {
    double error_s = (heard - playhead->head) / playhead->rate_hz - step_s;
    double share = fabs(error_s) > MAX_SYNC_ERROR_S ? 1 : CRT_MIN(step_s / SYNC_TIME_S, 1);
    return CRT_MAX(step_s + share * error_s, 0);
}

/* The source's clock is not ours: run a little fast or slow, by the cushion left at its lowest of late. */
static double follow_source(crt_playhead *playhead, double elapsed_s) {
    double step_s = elapsed_s * (1 + playhead->speed_trim);
    double cushion_s = crt_playhead_ahead(playhead) / playhead->rate_hz - step_s;
    playhead->least_cushion_s = CRT_MIN(playhead->least_cushion_s, CRT_MAX(cushion_s, 0));
    playhead->watched_s += elapsed_s;
    if (playhead->watched_s < WATCH_S && cushion_s < MAX_LAG_S)
        return step_s;
    double spare_s = (cushion_s < MAX_LAG_S ? playhead->least_cushion_s : cushion_s) - CUSHION_S;
    bool leaps = spare_s > MAX_SPARE_S;
    playhead->speed_trim = leaps ? 0 : spare_s / TRIM_TIME_S;
    playhead->watched_s = 0;
    playhead->least_cushion_s = INFINITY;
    return leaps ? step_s + spare_s : step_s;
}

static double max_due(const crt_playhead *playhead) {
    return CRT_CLAMP(MAX_DUE_S * playhead->rate_hz, 2, (double)playhead->queue.capacity / 4);
}

/* Time passes though there is nothing to show. */
static void pass_blank(crt_playhead *playhead, double frames) {
    playhead->owed += frames;
    double whole = floor(playhead->owed), room = max_due(playhead) - (double)crt_ring_count(&playhead->queue);
    playhead->owed -= whole;
    crt_ring_write_gap(&playhead->queue, (size_t)CRT_CLAMP(room, 0, whole));
    playhead->head = (double)playhead->queue.written;
}

static void drop_overdue(crt_playhead *playhead) {
    double taken = (double)playhead->queue.taken;
    if (playhead->head - CRT_MAX(taken, playhead->rushed) > max_due(playhead))
        playhead->behind = playhead->cut = true;
    if (playhead->behind) {
        double kept = CRT_MIN(KEPT_AT_CUT_S * playhead->rate_hz, max_due(playhead));
        crt_ring_discard_until(&playhead->queue, (int64_t)(playhead->head - kept));
    }
}

void crt_playhead_advance(crt_playhead *playhead, double now_s, crt_pace pace) {
    double elapsed_s = now_s - playhead->now_s, written = (double)playhead->queue.written;
    playhead->now_s = now_s;
    playhead->head = CRT_MAX(playhead->head, CRT_MIN(playhead->rushed, written));
    if (pace.speed == 0)
        return;
    if (playhead->head >= written) {
        playhead->dry_s += elapsed_s;
        playhead->least_cushion_s = 0;
        if (pace.finished || crt_playhead_is_stalled(playhead))
            pass_blank(playhead, elapsed_s * pace.speed * playhead->rate_hz);
        return;
    }
    playhead->dry_s = 0;
    double step_s = elapsed_s * pace.speed;
    if (playhead->kind == CRT_SOURCE_LIVE)
        step_s = follow_source(playhead, elapsed_s);
    else if (!isnan(pace.heard))
        step_s = follow_speakers(playhead, step_s, pace.heard);
    playhead->head = CRT_MIN(playhead->head + step_s * playhead->rate_hz, written);
    if (playhead->kind == CRT_SOURCE_PIPE)
        playhead->head = CRT_MIN(playhead->head, (double)playhead->queue.taken + max_due(playhead));
    else
        drop_overdue(playhead);
}

size_t crt_playhead_take(crt_playhead *playhead, float *frames, size_t capacity) {
    size_t due = (int64_t)playhead->head - playhead->queue.taken;
    if (due == 0 || capacity == 0)
        return 0;
    size_t blank = playhead->cut ? 1 : 0, blank_samples = blank * playhead->queue.channel_count;
    crt_fill_gap(frames, blank_samples);
    playhead->behind = playhead->cut = false;
    return blank + crt_ring_read(&playhead->queue, frames + blank_samples, CRT_MIN(due, capacity - blank));
}

void crt_playhead_restart(crt_playhead *playhead, int64_t rushed_frames) {
    crt_ring_discard_until(&playhead->queue, playhead->queue.written);
    playhead->head = (double)playhead->queue.written;
    playhead->rushed = playhead->head + (double)rushed_frames;
    playhead->cut = true;
    playhead->behind = false;
    playhead->dry_s = 0;
}

void crt_playhead_end_rush(crt_playhead *playhead) {
    playhead->rushed = CRT_MIN(playhead->rushed, (double)playhead->queue.written);
}
