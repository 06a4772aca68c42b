#include "loopback/analysis/score.h"

#include <kiss_fftr.h>
#include <stdlib.h>

enum { TAPS = 24, PHASES = 256, LOWEST_LINE = 16 };

static const double fade_s = 0.02, pilot_knee_hz = 3000, pilot_line_level = 1.8e-4;
static const double slow_hz[2] = {4, 6}, slow_level = 0.1, card_level = 0.25;

/* White up to the knee and pink above, so that its power hardly grows with the rate. */
static double pilot_level(double hz, double rate_hz) {
    double into_fade = (hz / rate_hz - CRT_PILOT_FULL) / (0.499 - CRT_PILOT_FULL);
    double fade = into_fade <= 0 ? 1 : crt_hann(fmin(into_fade, 1));
    return pilot_line_level * fade * sqrt(fmin(1, pilot_knee_hz / hz));
}

/* Sums lines 1 / CRT_STIMULUS_S apart, whose phases depend only on their frequency and channel. */
static bool make_pilot(crt_stereo *pilot, double rate_hz, crt_error *err) {
    size_t size = pilot->count, line_count = (size_t)(rate_hz / 2 * CRT_STIMULUS_S);
    float complex *lines = crt_allocate(size / 2 + 1, sizeof *lines, err);
    kiss_fftr_cfg inverse = kiss_fftr_alloc((int)size, 1, NULL, NULL);
    bool ready = lines && inverse;
    for (int c = 0; ready && c < 2; c++) {
        for (size_t line = LOWEST_LINE; line < line_count; line++) {
            float phase = (float)(crt_hash(2 * line + c) >> 40) * (float)(CRT_TAU * 0x1p-24);
            float half = (float)pilot_level((double)line / CRT_STIMULUS_S, rate_hz) / 2;
            lines[line] = crt_complex_float(half * cosf(phase), half * sinf(phase));
        }
        kiss_fftri(inverse, (const kiss_fft_cpx *)lines, pilot->channel[c]);
    }
    free(lines);
    kiss_fftr_free(inverse);
    return ready || crt_out_of_memory(err);
}

bool crt_score_open(crt_score *score, double rate_hz, crt_error *err) {
    *score = (crt_score){0};
    if (!(rate_hz >= CRT_STIMULUS_LOWEST_HZ && rate_hz <= CRT_STIMULUS_HIGHEST_HZ))
        return crt_fail(err, "a loopback test needs a rate of %d to %d Hz, not %g Hz", CRT_STIMULUS_LOWEST_HZ,
                        CRT_STIMULUS_HIGHEST_HZ, rate_hz);
    score->kernels = crt_allocate((size_t)(PHASES + 1) * TAPS, sizeof(float), err);
    if (!score->kernels)
        return false;
    for (int phase = 0; phase <= PHASES; phase++)
        for (int tap = 0; tap < TAPS; tap++) {
            double away = tap + 1 - TAPS / 2.0 - (double)phase / PHASES;
            score->kernels[phase * TAPS + tap] = (float)(crt_sinc(away) * crt_kaiser(2 * away / TAPS, 9.6));
        }
    return crt_stereo_allocate(&score->pilot, crt_fft_size_from(rate_hz * CRT_STIMULUS_S * 4 / 3), err) &&
           make_pilot(&score->pilot, rate_hz, err);
}

void crt_score_close(crt_score *score) {
    crt_stereo_free(&score->pilot);
    free(score->kernels);
}

static double envelope(crt_score_section section, double time_s) {
    double outside = CRT_MAX(section.start_s - time_s, time_s - section.end_s) / fade_s;
    if (outside <= 0)
        return 1;
    return outside < 1 ? crt_hann(outside) : 0;
}

static void read_pilot(const crt_score *score, double time_s, float frame[2]) {
    double place = time_s / CRT_STIMULUS_S * (double)score->pilot.count;
    frame[0] = frame[1] = 0;
    if (place < TAPS || place >= (double)(score->pilot.count - TAPS))
        return;
    size_t whole = (size_t)place;
    double fine = (place - (double)whole) * PHASES;
    const float *below = score->kernels + (size_t)fine * TAPS;
    float blend = (float)(fine - (int)fine), kernel[TAPS];
    for (int tap = 0; tap < TAPS; tap++)
        kernel[tap] = below[tap] + blend * (below[TAPS + tap] - below[tap]);
    float level = (float)envelope((crt_score_section){fade_s, CRT_STIMULUS_S - fade_s}, time_s);
    for (int c = 0; c < 2; c++)
        frame[c] = level * crt_dot_in_lanes(kernel, score->pilot.channel[c] + whole + 1 - TAPS / 2, TAPS);
}

void crt_score_pilot(const crt_score *score, crt_times times, const crt_stereo *out, size_t at) {
    for (size_t i = 0; i < times.count; i++) {
        float frame[2];
        read_pilot(score, times.first_s + (double)i * times.step_s, frame);
        out->channel[0][at + i] = frame[0];
        out->channel[1][at + i] = frame[1];
    }
}

/* One unbroken line: a square, the circle inside it, and a flag that shows which way up the picture is. The
 * beam eases into every corner, which keeps the card's harmonics under the pilot. */
double complex crt_score_card(double time_s) {
    static const double corners[][2] = {{0, -1}, {1, -1},  {1, 1},     {-1, 1},  {-1, -1},
                                        {0, -1}, {0, 0.7}, {0.6, 0.4}, {0, 0.1}, {0, -1}};
    enum { STROKES = CRT_COUNT(corners) - 1, CIRCLE_STROKES = 4 };
    double place = fmod(time_s * CRT_CARD_HZ, 1) * (STROKES + CIRCLE_STROKES);
    int stroke = CRT_MIN((int)place, STROKES);
    double along = (place - stroke) / (stroke == STROKES ? CIRCLE_STROKES : 1);
    double eased = along - sin(CRT_TAU * along) / CRT_TAU;
    if (stroke == STROKES)
        return card_level * crt_phasor(CRT_TAU * (eased - 0.25));
    const double *from = corners[stroke], *to = corners[stroke + 1];
    return card_level * crt_complex(from[0] + eased * (to[0] - from[0]), from[1] + eased * (to[1] - from[1]));
}

static double complex over_pilot(double time_s) {
    double level = envelope(crt_slow_section, time_s);
    if (level > 0)
        return level * slow_level *
               crt_complex(sin(CRT_TAU * slow_hz[0] * time_s), sin(CRT_TAU * slow_hz[1] * time_s));
    level = envelope(crt_card_section, time_s);
    if (level > 0)
        return level * crt_score_card(time_s);
    level = envelope(crt_loud_section, time_s);
    return level > 0 ? level * CRT_LOUD_LEVEL * crt_phasor(CRT_TAU * CRT_LOUD_HZ * time_s) : 0;
}

void crt_score_whole(const crt_score *score, crt_times times, const crt_stereo *out, size_t at) {
    crt_score_pilot(score, times, out, at);
    for (size_t i = 0; i < times.count; i++) {
        double complex point = over_pilot(times.first_s + (double)i * times.step_s);
        out->channel[0][at + i] += (float)creal(point);
        out->channel[1][at + i] += (float)cimag(point);
    }
}
