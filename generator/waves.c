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

double crt_wave_turns(const crt_wave *wave, double time_s) {
    if (wave->shape != CRT_CHIRP || wave->chirp_end_hz == wave->frequency_hz)
        return wave->phase_deg / 360 + wave->frequency_hz * time_s;
    double growth = log(wave->chirp_end_hz / wave->frequency_hz);
    double sweeps = time_s / wave->chirp_s, finished = floor(sweeps);
    return wave->phase_deg / 360 + wave->frequency_hz * wave->chirp_s / growth *
                                       (finished * expm1(growth) + expm1(growth * (sweeps - finished)));
}

static double shape_value(const crt_wave *wave, double turns_per_frame, double turns, uint64_t noise_key) {
    switch (wave->shape) {
    case CRT_SQUARE:
        return pulse(turns, turns_per_frame, 0.5);
    case CRT_PULSE:
        return pulse(turns, turns_per_frame, wave->duty);
    case CRT_TRIANGLE:
        return triangle(turns, turns_per_frame);
    case CRT_SAWTOOTH:
        return ramp(turns + 0.5, turns_per_frame);
    case CRT_NOISE:
        return crt_noise(noise_key) / noise_peak;
    default:
        return sin(CRT_TAU * fraction(turns));
    }
}

double crt_wave_value(const crt_wave *wave, double rate_hz, double turns, uint64_t noise_key) {
    double blurred_turns = wave->sharp ? 0 : wave->frequency_hz / rate_hz;
    return wave->offset + wave->amplitude * shape_value(wave, blurred_turns, turns, noise_key);
}
