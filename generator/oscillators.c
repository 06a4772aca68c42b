#include "generator/oscillators.h"

#include "base/quantity.h"

#include <math.h>

static const double slip_decay_s = 0.1, negligible_turns = 1e-9;

bool crt_oscillators_check(const crt_wave waves[2], double rate_hz, crt_error *err) {
    for (int axis = 0; axis < 2; axis++) {
        const crt_wave *wave = &waves[axis];
        double top_hz = fmax(fabs(wave->frequency_hz), wave->shape == CRT_CHIRP ? wave->chirp_end_hz : 0);
        if (wave->shape != CRT_NOISE && top_hz >= rate_hz / 2)
            return crt_fail(err, "%c reaches %s, which needs a --rate above %s, not %s", "XY"[axis],
                            crt_quantity_format(top_hz, "Hz", 6).text,
                            crt_quantity_format(2 * top_hz, "Hz", 6).text,
                            crt_quantity_format(rate_hz, "Hz", 6).text);
    }
    return true;
}

void crt_oscillators_tune(crt_oscillators *self, const crt_wave waves[2], int64_t frame,
                          int64_t fade_frames) {
    double time_s = (double)frame / self->rate_hz;
    for (int axis = 0; axis < 2; axis++) {
        double slip = self->slip_turns[axis] + crt_wave_turns(&self->waves[axis], time_s) -
                      crt_wave_turns(&waves[axis], time_s);
        self->slip_turns[axis] = fade_frames > 0 ? remainder(slip, 1) : 0;
        self->old_waves[axis] = self->waves[axis];
        self->waves[axis] = waves[axis];
    }
    self->fade_frames = self->fade_left = fade_frames;
}

static float next_value(crt_oscillators *self, int axis, int64_t frame, double slip_kept) {
    double *slip = &self->slip_turns[axis];
    double turns = crt_wave_turns(&self->waves[axis], (double)frame / self->rate_hz) + *slip;
    *slip = fabs(*slip) < negligible_turns ? 0 : *slip * slip_kept;
    uint64_t key = 2 * (uint64_t)frame + axis;
    double value = crt_wave_value(&self->waves[axis], self->rate_hz, turns, key);
    if (self->fade_left > 0)
        value += (crt_wave_value(&self->old_waves[axis], self->rate_hz, turns, key) - value) *
                 (double)self->fade_left / (double)self->fade_frames;
    return (float)value;
}

void crt_oscillators_read(crt_oscillators *self, int64_t frame, crt_beam_sample *samples, size_t count) {
    double slip_kept = exp(-1 / (slip_decay_s * self->rate_hz));
    for (size_t i = 0; i < count; i++, frame++) {
        samples[i] = (crt_beam_sample){next_value(self, 0, frame, slip_kept),
                                       next_value(self, 1, frame, slip_kept), 1};
        self->fade_left -= self->fade_left > 0;
    }
}
