#include "generator/oscillators.h"

#include "base/numeric.h"
#include "base/quantity.h"

#include <math.h>

enum { BLOCK_FRAMES = 256 };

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
    for (int64_t past = first; past < frame; past += BLOCK_FRAMES) {
        int count = (int)CRT_MIN(frame - past, BLOCK_FRAMES);
        double turns[BLOCK_FRAMES], values[BLOCK_FRAMES];
        crt_wave_phases(wave, self->rate_hz, past, turns, count);
        crt_wave_fill(wave, self->rate_hz, turns, noise_key(past, axis), values, count);
        for (int i = 0; i < count; i++)
            pass_network(network, values[i]);
    }
}

void crt_oscillators_tune(crt_oscillators *self, const crt_wave waves[2], int64_t frame,
                          int64_t fade_frames) {
    for (int axis = 0; axis < 2; axis++) {
        double old_turns, new_turns;
        crt_wave_phases(&self->waves[axis], self->rate_hz, frame, &old_turns, 1);
        crt_wave_phases(&waves[axis], self->rate_hz, frame, &new_turns, 1);
        double slip = self->slip_turns[axis] + old_turns - new_turns;
        self->slip_turns[axis] = fade_frames > 0 ? remainder(slip, 1) : 0;
        self->old_waves[axis] = self->waves[axis];
        self->waves[axis] = waves[axis];
        tune_network(self, axis, frame, fade_frames == 0);
    }
    self->fade_frames = self->fade_left = fade_frames;
}

static void read_axis(crt_oscillators *self, int axis, int64_t frame, double *values, int count) {
    double turns[BLOCK_FRAMES], old_values[BLOCK_FRAMES], *slip = &self->slip_turns[axis];
    double slip_kept = exp(-1 / (slip_decay_s * self->rate_hz));
    crt_wave_phases(&self->waves[axis], self->rate_hz, frame, turns, count);
    for (int i = 0; i < count && *slip != 0; i++) {
        turns[i] += *slip;
        *slip = fabs(*slip) < negligible_turns ? 0 : *slip * slip_kept;
    }
    crt_wave_fill(&self->waves[axis], self->rate_hz, turns, noise_key(frame, axis), values, count);
    int fading = (int)CRT_MIN(self->fade_left, count);
    crt_wave_fill(&self->old_waves[axis], self->rate_hz, turns, noise_key(frame, axis), old_values, fading);
    for (int i = 0; i < fading; i++)
        values[i] += (old_values[i] - values[i]) * (double)(self->fade_left - i) / (double)self->fade_frames;
    /* Without a network the output is the input, and only the last is kept, for one that is plugged in later.
     */
    crt_network *network = &self->networks[axis];
    for (int i = network->lag > 0 ? 0 : count - 1; i < count; i++)
        values[i] = pass_network(network, values[i]);
}

void crt_oscillators_read(crt_oscillators *self, int64_t frame, crt_beam_sample *samples, size_t count) {
    for (size_t done = 0; done < count; done += BLOCK_FRAMES) {
        int size = (int)CRT_MIN(count - done, BLOCK_FRAMES);
        double values[2][BLOCK_FRAMES];
        for (int axis = 0; axis < 2; axis++)
            read_axis(self, axis, frame + (int64_t)done, values[axis], size);
        for (int i = 0; i < size; i++)
            samples[done + i] = (crt_beam_sample){(float)values[0][i], (float)values[1][i], 1, CRT_WHITE_HUE};
        self->fade_left -= CRT_MIN(self->fade_left, size);
    }
}
