#include "generator/oscillators.h"

#include "base/quantity.h"

#include <math.h>

static const double slip_decay_s = 0.1, negligible_turns = 1e-9;
static const double remembered_time_constants = 36;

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

/* Exact for an input that runs straight from sample to sample. */
static double pass_network(crt_network *network, double input) {
    network->output =
        input + network->kept * (network->output - network->input) - network->lag * (input - network->input);
    network->input = input;
    return network->output;
}

static uint64_t noise_key(int64_t frame, int axis) {
    return 2 * (uint64_t)frame + axis;
}

/* With `afresh` the capacitor gets the charge that running from frame 0 would have left. */
static void tune_network(crt_oscillators *self, int axis, int64_t frame, bool afresh) {
    const crt_wave *wave = &self->waves[axis];
    crt_network *network = &self->networks[axis];
    double frames = wave->resistance_ohm * wave->capacitance_f * self->rate_hz;
    network->kept = frames > 0 ? exp(-1 / frames) : 0;
    network->lag = frames > 0 ? -frames * expm1(-1 / frames) : 0;
    if (!afresh)
        return;
    network->input = network->output = 0;
    int64_t first = (int64_t)fmax((double)frame - ceil(remembered_time_constants * frames) - 1, 0);
    for (int64_t past = first; past < frame; past++)
        pass_network(network,
                     crt_wave_value(wave, self->rate_hz, crt_wave_turns(wave, (double)past / self->rate_hz),
                                    noise_key(past, axis)));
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
        tune_network(self, axis, frame, fade_frames == 0);
    }
    self->fade_frames = self->fade_left = fade_frames;
}

static float next_value(crt_oscillators *self, int axis, int64_t frame, double slip_kept) {
    double *slip = &self->slip_turns[axis];
    double turns = crt_wave_turns(&self->waves[axis], (double)frame / self->rate_hz) + *slip;
    *slip = fabs(*slip) < negligible_turns ? 0 : *slip * slip_kept;
    uint64_t key = noise_key(frame, axis);
    double value = crt_wave_value(&self->waves[axis], self->rate_hz, turns, key);
    if (self->fade_left > 0)
        value += (crt_wave_value(&self->old_waves[axis], self->rate_hz, turns, key) - value) *
                 (double)self->fade_left / (double)self->fade_frames;
    return (float)pass_network(&self->networks[axis], value);
}

void crt_oscillators_read(crt_oscillators *self, int64_t frame, crt_beam_sample *samples, size_t count) {
    double slip_kept = exp(-1 / (slip_decay_s * self->rate_hz));
    for (size_t i = 0; i < count; i++, frame++) {
        samples[i] = (crt_beam_sample){next_value(self, 0, frame, slip_kept),
                                       next_value(self, 1, frame, slip_kept), 1, CRT_WHITE_HUE};
        self->fade_left -= self->fade_left > 0;
    }
}
