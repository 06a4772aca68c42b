#include "generator/waves.h"

#include "base/numeric.h"

/* Edges and corners are blurred by a Gaussian of one frame. That is 43 dB down at half the sample rate and,
 * unlike a sharp cut-off, never overshoots: whatever ringing the screen shows is the scope's or the card's.
 */
static const double blur_reach_frames = 5.5;
static const double noise_peak = 3.4642; /* Of crt_noise. */

/* The Gaussian's area beyond `frames` from its middle. */
static double tail(double frames) {
    return erfc(frames * M_SQRT1_2) / 2;
}

/* What blurring adds to a step of 1, and to a bend of 1 a frame, `frames` after it. */
static double step_blur(double frames) {
    return frames < 0 ? tail(-frames) : -tail(frames);
}

static double bend_blur(double frames) {
    return exp(-frames * frames / 2) / sqrt(CRT_TAU) - fabs(frames) * tail(fabs(frames));
}

/* Sums `blur` over the events that come at every whole turn. `phase` is from 0 to 1. */
static double blur_nearby(double (*blur)(double), double phase, double turns_per_frame) {
    double reach = blur_reach_frames * turns_per_frame, sum = 0;
    for (int turn = 0; phase + turn < reach; turn++)
        sum += blur((phase + turn) / turns_per_frame);
    for (int turn = 1; turn - phase < reach; turn++)
        sum += blur((phase - turn) / turns_per_frame);
    return sum;
}

static double fraction(double turns) {
    double part = turns - floor(turns);
    return part < 1 ? part : 0;
}

/* Rises from -1 to 1, and falls back at each whole turn. */
static double ramp(double turns, double turns_per_frame) {
    double phase = fraction(turns);
    return 2 * phase - 1 - 2 * blur_nearby(step_blur, phase, turns_per_frame);
}

static double pulse(double turns, double turns_per_frame, double duty) {
    return ramp(turns - duty, turns_per_frame) - ramp(turns, turns_per_frame) + 2 * duty - 1;
}

static double triangle(double turns, double turns_per_frame) {
    double since_trough = fraction(turns + 0.25), since_peak = fraction(turns - 0.25);
    return 1 - 4 * fabs(since_trough - 0.5) +
           8 * turns_per_frame *
               (blur_nearby(bend_blur, since_trough, turns_per_frame) -
                blur_nearby(bend_blur, since_peak, turns_per_frame));
}

/* Adding this leaves a double no room for a fraction. It serves up to 2^51, and takes no branch. */
static inline double nearest_whole(double value) {
    double shifted = value + 0x1.8p52;
    return shifted - 0x1.8p52;
}

/* To within 1e-9, in a loop that can be vectorised, as one that calls sin() cannot. The series is Taylor's,
 * over the quarter turn on either side of zero. */
static inline double sine(double turns) {
    double half_turns = 2 * (turns - nearest_whole(turns)), size = fabs(half_turns);
    double x = CRT_TAU / 2 * CRT_MIN(size, 1 - size), sum = 1;
    for (int power = 13; power > 1; power -= 2)
        sum = 1 - sum * (x * x * (1.0 / (power * (power - 1))));
    return copysign(x * sum, half_turns);
}

void crt_wave_phases(const crt_wave *wave, double rate_hz, int64_t first_frame, double *turns, int count) {
    double start_turns = wave->phase_deg / 360, hz = wave->frequency_hz;
    if (wave->shape != CRT_CHIRP || wave->chirp_end_hz == hz) {
        for (int i = 0; i < count; i++)
            turns[i] = start_turns + hz * (((double)first_frame + i) / rate_hz);
        return;
    }
    double growth = log(wave->chirp_end_hz / hz), per_sweep = expm1(growth);
    for (int i = 0; i < count; i++) {
        double sweeps = ((double)first_frame + i) / rate_hz / wave->chirp_s, finished = floor(sweeps);
        turns[i] = start_turns +
                   hz * wave->chirp_s / growth * (finished * per_sweep + expm1(growth * (sweeps - finished)));
    }
}

static double edged_value(const crt_wave *wave, double turns_per_frame, double turns) {
    switch (wave->shape) {
    case CRT_TRIANGLE:
        return triangle(turns, turns_per_frame);
    case CRT_SAWTOOTH:
        return ramp(turns + 0.5, turns_per_frame);
    default:
        return pulse(turns, turns_per_frame, wave->shape == CRT_PULSE ? wave->duty : 0.5);
    }
}

void crt_wave_fill(const crt_wave *wave, double rate_hz, const double *turns, uint64_t first_noise_key,
                   double *values, int count) {
    double blurred_turns = wave->sharp ? 0 : wave->frequency_hz / rate_hz;
    if (wave->shape == CRT_SINE || wave->shape == CRT_CHIRP)
        for (int i = 0; i < count; i++)
            values[i] = sine(turns[i]);
    else if (wave->shape == CRT_NOISE)
        for (int i = 0; i < count; i++)
            values[i] = crt_noise(first_noise_key + 2 * (uint64_t)i) / noise_peak;
    else
        for (int i = 0; i < count; i++)
            values[i] = edged_value(wave, blurred_turns, turns[i]);
    for (int i = 0; i < count; i++)
        values[i] = wave->offset + wave->amplitude * values[i];
}
