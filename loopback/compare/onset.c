#include "loopback/compare/onset.h"

#include "base/numeric.h"

/* Shares of the excursion. They are high enough to ignore noise and hum. */
static const float onset_share = 0.2F, rest_share = 0.05F;

static float distance(const crt_track *track, int64_t from, int64_t to) {
    const float *x = crt_track_at(track, CRT_X, from), *y = crt_track_at(track, CRT_Y, from);
    return CRT_MAX(fabsf(x[to - from] - x[0]), fabsf(y[to - from] - y[0]));
}

static crt_onset survey(const crt_track *track, int64_t from, int64_t end) {
    crt_onset onset = {.frame = from};
    for (int axis = 0; axis < CRT_AXIS_COUNT; axis++) {
        const float *values = crt_track_at(track, axis, from);
        float low = values[0], high = values[0];
        for (int64_t i = 0; i < end - from; i++) {
            low = CRT_MIN(low, values[i]);
            high = CRT_MAX(high, values[i]);
        }
        onset.excursion = fmaxf(onset.excursion, fmaxf(high - values[0], values[0] - low));
        onset.peak = fmaxf(onset.peak, fmaxf(high, -low));
    }
    while (distance(track, from, onset.frame) < onset_share * onset.excursion)
        onset.frame++;
    return onset;
}

bool crt_onset_find(crt_track *track, float least_excursion, int64_t window, crt_onset *onset,
                    crt_error *err) {
    for (int64_t from = 0;; from += window / 2) {
        crt_track_forget(track, from);
        if (!crt_track_fill(track, from + window, err))
            return false;
        *onset = survey(track, from, track->end);
        bool moves = onset->excursion >= least_excursion;
        /* A late onset may be only the foot of the signal; the next window shows more of it. */
        if (track->ended || (moves && onset->frame < from + window * 3 / 4))
            return crt_track_fill(track, onset->frame + window, err);
    }
}

int64_t crt_rest_start(const crt_track *track, const crt_onset *onset, int64_t earliest, int64_t last) {
    int64_t frame = last;
    while (frame > earliest && distance(track, last, frame - 1) < rest_share * onset->excursion)
        frame--;
    return frame;
}
