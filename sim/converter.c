#include "sim/converter.h"

#include "base/numeric.h"

/* With 32 taps this is flat to 0.42 of the rate (20 kHz at 48 kHz), and images are 80 dB down. */
#define KAISER_BETA 8.0

static double bessel_i0(double x) {
    double sum = 1, term = 1;
    for (int k = 1; k < 30; k++) {
        term *= x * x / (4.0 * k * k);
        sum += term;
    }
    return sum;
}

static double windowed_sinc(double samples) {
    double edge = samples / CRT_SINC_REACH, angle = CRT_TAU / 2 * samples;
    if (fabs(edge) >= 1)
        return 0;
    double window = (bessel_i0(KAISER_BETA * sqrt(1 - edge * edge)) - 1) / (bessel_i0(KAISER_BETA) - 1);
    return window * (angle == 0 ? 1 : sin(angle) / angle);
}

static double tap_offset(int tap) {
    return tap - (CRT_SINC_REACH - 1);
}

void crt_sinc_weights(double phase, double weights[2 * CRT_SINC_REACH]) {
    double sum = 0;
    for (int tap = 0; tap < 2 * CRT_SINC_REACH; tap++) {
        weights[tap] = windowed_sinc(phase - tap_offset(tap));
        sum += weights[tap];
    }
    for (int tap = 0; tap < 2 * CRT_SINC_REACH; tap++)
        weights[tap] /= sum;
}

void crt_converter_init(crt_converter *converter) {
    const double nudge = 1e-5;
    for (int knot = 0; knot < CRT_SINC_KNOTS; knot++) {
        double before[2 * CRT_SINC_REACH], after[2 * CRT_SINC_REACH];
        crt_sinc_weights((double)knot / CRT_SINC_KNOTS - nudge, before);
        crt_sinc_weights((double)knot / CRT_SINC_KNOTS + nudge, after);
        for (int tap = 0; tap < 2 * CRT_SINC_REACH; tap++) {
            converter->taps[tap][knot] = (float)((before[tap] + after[tap]) / 2);
            converter->taps[tap][CRT_SINC_KNOTS + knot] = (float)((after[tap] - before[tap]) / (2 * nudge));
        }
    }
    crt_converter_restart(converter);
}

static crt_knots filter(const crt_converter *converter, const crt_sample *centre) {
    typedef float four __attribute__((vector_size(16), aligned(4), may_alias));
    const crt_sample *first = centre - (CRT_SINC_REACH - 1);
    four value_a = {0}, slope_a = {0}, value_b = {0}, slope_b = {0};
    for (int tap = 0; tap < 2 * CRT_SINC_REACH; tap++) {
        const four *weights = (const four *)converter->taps[tap];
        value_a += weights[0] * first[tap].volts[CRT_A];
        slope_a += weights[1] * first[tap].volts[CRT_A];
        value_b += weights[0] * first[tap].volts[CRT_B];
        slope_b += weights[1] * first[tap].volts[CRT_B];
    }
    crt_knots knots;
    four *out = (four *)knots.channel;
    out[0] = value_a, out[1] = slope_a, out[2] = value_b, out[3] = slope_b;
    return knots;
}

static void run_sinc(crt_converter *converter, const crt_sample *sample, int64_t frame, int step_count,
                     crt_cubic volts[][2]) {
    crt_knots now = converter->ahead_frame == frame ? converter->ahead : filter(converter, sample);
    converter->ahead = filter(converter, sample + 1);
    converter->ahead_frame = frame + 1;
    size_t stride = step_count == CRT_SINC_KNOTS ? 1 : 2;
    double length = (double)stride / CRT_SINC_KNOTS;
    for (int channel = CRT_A; channel <= CRT_B; channel++)
        for (int step = 0; step < step_count; step++) {
            const float *from = &now.channel[channel][step * stride];
            const float *to = step + 1 < step_count ? from + stride : converter->ahead.channel[channel];
            volts[step][channel] =
                crt_cubic_hermite(from[0], from[CRT_SINC_KNOTS] * length, to[0], to[CRT_SINC_KNOTS] * length);
        }
}

void crt_converter_run(crt_converter *converter, const crt_inlet *inlet, int64_t frame,
                       crt_reconstruction reconstruction, int step_count, crt_cubic volts[][2]) {
    const crt_sample *sample = crt_inlet_at(inlet, frame);
    if (reconstruction == CRT_SINC) {
        run_sinc(converter, sample, frame, step_count, volts);
        return;
    }
    const crt_sample *next = reconstruction == CRT_HOLD ? sample : sample + 1;
    for (int channel = CRT_A; channel <= CRT_B; channel++) {
        crt_cubic line = crt_cubic_line(sample->volts[channel], next->volts[channel]);
        for (int step = 0; step < step_count; step++)
            volts[step][channel] = crt_cubic_part(line, (double)step / step_count, 1.0 / step_count);
    }
}
