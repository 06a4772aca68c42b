#include "sim/converter.h"

#include "base/numeric.h"

/* With 32 taps this is flat to 0.42 of the rate (20 kHz at 48 kHz), and images are 80 dB down. */
#define KAISER_BETA 8.0

static double windowed_sinc(double samples) {
    double edge = samples / CRT_SINC_REACH;
    if (fabs(edge) >= 1)
        return 0;
    double window =
        (crt_bessel_i0(KAISER_BETA * sqrt(1 - edge * edge)) - 1) / (crt_bessel_i0(KAISER_BETA) - 1);
    return window * crt_sinc(samples);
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
            converter->taps[knot % 2][tap][knot / 2] = (float)((before[tap] + after[tap]) / 2);
            converter->taps[knot % 2][tap][2 + knot / 2] = (float)((after[tap] - before[tap]) / (2 * nudge));
        }
    }
    crt_converter_restart(converter);
}

/* Odd and even taps have sums of their own, so that no addition waits for the one before. */
static inline void filter(const crt_converter *converter, const crt_sample *centre, int pair_count,
                          crt_knots *knots) {
    const crt_sample *first = centre - (CRT_SINC_REACH - 1);
    for (int pair = 0; pair < pair_count; pair++) {
        crt_knot_pair sums[2][2] = {{{0}}};
#pragma GCC unroll 2 /* Unrolled in full, it runs out of registers. */
        for (int tap = 0; tap < 2 * CRT_SINC_REACH; tap += 2)
            for (int odd = 0; odd < 2; odd++)
                for (int channel = CRT_A; channel <= CRT_B; channel++)
                    sums[channel][odd] += converter->taps[pair][tap + odd] * first[tap + odd].volts[channel];
        for (int channel = CRT_A; channel <= CRT_B; channel++)
            knots->channel[channel][pair] = sums[channel][0] + sums[channel][1];
    }
}

static inline void run_sinc(crt_converter *converter, const crt_sample *sample, int64_t frame, int step_count,
                            crt_cubic volts[][2]) {
    int pair_count = step_count / 2;
    if (converter->ahead_frame != frame)
        filter(converter, sample, pair_count, &converter->ahead);
    crt_knots now = converter->ahead;
    filter(converter, sample + 1, pair_count, &converter->ahead);
    converter->ahead_frame = frame + 1;
    for (int channel = CRT_A; channel <= CRT_B; channel++)
        for (int step = 0, next = 1; step < step_count; step++, next++) {
            crt_knot_pair from = now.channel[channel][step % pair_count];
            crt_knot_pair to =
                (next < step_count ? &now : &converter->ahead)->channel[channel][next % pair_count];
            int from_lane = step / pair_count, to_lane = next / pair_count % 2;
            volts[step][channel] =
                crt_cubic_hermite(from[from_lane], (double)from[2 + from_lane] / step_count, to[to_lane],
                                  (double)to[2 + to_lane] / step_count);
        }
}

void crt_converter_run(crt_converter *converter, const crt_inlet *inlet, int64_t frame,
                       crt_reconstruction reconstruction, int step_count, crt_cubic volts[][2]) {
    const crt_sample *sample = crt_inlet_at(inlet, frame);
    if (reconstruction == CRT_SINC) {
        if (step_count == CRT_SINC_KNOTS) /* A constant lets the loops be unrolled. */
            run_sinc(converter, sample, frame, CRT_SINC_KNOTS, volts);
        else
            run_sinc(converter, sample, frame, CRT_SINC_KNOTS / 2, volts);
        return;
    }
    const crt_sample *next = reconstruction == CRT_HOLD ? sample : sample + 1;
    for (int channel = CRT_A; channel <= CRT_B; channel++) {
        crt_cubic line = crt_cubic_line(sample->volts[channel], next->volts[channel]);
        for (int step = 0; step < step_count; step++)
            volts[step][channel] = crt_cubic_part(line, (double)step / step_count, 1.0 / step_count);
    }
}
