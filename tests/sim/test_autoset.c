/* The readouts, and the view that auto-set finds with them. */
#include "sim/autoset.h"
#include "sim/measure.h"
#include "tests/support/bench.h"
#include "tests/support/check.h"

enum { RATE_HZ = 48000, FRAME_COUNT = RATE_HZ / 2 };
static float frames[2 * FRAME_COUNT];

static crt_signal record(wave_function *wave, const double *p) {
    for (size_t i = 0; i < FRAME_COUNT; i++)
        wave((double)i / RATE_HZ, p, frames + 2 * i);
    return (crt_signal){RATE_HZ, 2, crt_wiring_default(2)};
}

TEST(sines_read_true_at_any_frequency) {
    uint64_t seed = 7;
    crt_settings settings = crt_settings_ideal();
    for (int i = 0; i < 40; i++) {
        double hz = i ? exp(random_between(&seed, log(10), log(15000))) : RATE_HZ / 4.0,
               lead_deg = random_between(&seed, -179, 179);
        crt_signal signal = record(
            wave_lissajous, (double[]){0.8, hz, CRT_TAU / 8, 0.3, hz, CRT_TAU * (0.125 + lead_deg / 360)});
        frames[100] = NAN;
        crt_measures measures = crt_measure(frames, FRAME_COUNT, &signal, &settings);
        const crt_channel_measure *a = &measures.channel[CRT_A];
        assert_near(a->frequency_hz, hz, 1e-4 * hz);
        assert_near(a->max_v - a->min_v, 1.6, 0.004);
        assert_near(a->rms_v, 0.8 / sqrt(2), 0.001);
        assert_near(measures.phase_deg, lead_deg, 0.05);
    }
}

/* p0 + p1 times a burst of p3 pulses at p2 Hz on A, and noise on B. */
static void wave_pulses(double t, const double *p, float *frame) {
    double place = fmod(t * p[2], 1) * (2 * p[3] - 1);
    frame[0] = (float)(p[0] + p[1] * (place < p[3] ? pow(sin(CRT_TAU / 2 * place), 2) : 0));
    frame[1] = crt_noise((uint64_t)(t * 1e9));
}

TEST(a_burst_has_one_frequency_and_noise_has_none) {
    crt_settings settings = settings_with("a-coupling=ac");
    crt_signal signal = record(wave_pulses, (double[]){5, 1, 77, 3});
    crt_measures measures = crt_measure(frames, FRAME_COUNT, &signal, &settings);
    assert_near(measures.channel[CRT_A].frequency_hz, 77, 0.01);
    assert_int_equal(measures.channel[CRT_A].edges_per_period, 3);
    assert_near(measures.channel[CRT_A].max_v, 0.7, 0.002);
    assert_near(measures.channel[CRT_B].frequency_hz, 0, 0);
    assert_true(isnan(measures.phase_deg));
}

TEST(auto_set_gives_a_steady_view_that_fills_the_screen) {
    uint64_t seed = 8;
    for (int i = 0; i < 24; i++) {
        double hz = exp(random_between(&seed, log(20), log(900))),
               swing_v = exp(random_between(&seed, -4, 4));
        bench b = {.rate_hz = RATE_HZ,
                   .wave = wave_pulses,
                   .p = {swing_v * random_between(&seed, -4, 4), swing_v, hz, 1 + i % 4}};
        bench_start(&b, "mode=a a-coupling=gnd magnify=on coupling-hz=1");
        crt_signal signal = record(wave_pulses, b.p);
        assert_true(crt_autoset(frames, FRAME_COUNT, &signal, &b.settings));
        crt_scope_configure(b.scope, &b.settings);
        assert_in_range(lround(10 * b.settings.time_per_div_s * hz), 2, 5);
        double settled_s = b.settings.channel[CRT_A].coupling == CRT_AC ? 2 : 0.2 + 30 / hz,
               first_phase = NAN, low = 0, high = 0;
        for (int k = 0; k < 500; k++) {
            crt_beam_point beam = bench_beam_at(&b, settled_s + k * 0.0617 / hz);
            if (beam.intensity == 0)
                continue;
            double phase = (beam.time_s - (beam.x_div + 5) * b.settings.time_per_div_s) * hz;
            first_phase = isnan(first_phase) ? phase : first_phase;
            assert_near(remainder(phase - first_phase, 1), 0, 0.002); /* Every sweep starts at one place. */
            low = fmin(low, beam.y_div);
            high = fmax(high, beam.y_div);
        }
        assert_true(low > -4 && high < 4 && high - low > 2.9);
        bench_stop(&b);
    }
}

TEST(auto_set_keeps_a_figure_in_proportion_and_parts_two_traces) {
    crt_settings settings = crt_settings_ideal();
    crt_signal signal = record(wave_lissajous, (double[]){0.03, 300, 0, 0.01, 100, 0});
    crt_autoset(frames, FRAME_COUNT, &signal, &settings);
    assert_near(settings.channel[CRT_X].volts_per_div, 0.01, 1e-12);
    assert_near(settings.channel[CRT_Y].volts_per_div, 0.01, 1e-12);
    settings.mode = CRT_MODE_DUAL;
    crt_autoset(frames, FRAME_COUNT, &signal, &settings);
    assert_int_equal(settings.trigger.source, CRT_B);
    assert_near(settings.channel[CRT_A].position_div - settings.channel[CRT_B].position_div, 4, 1e-9);
}

TEST(auto_set_gives_a_round_level_and_listens_on_through_silence) {
    crt_settings settings = settings_with("mode=a");
    crt_signal signal = record(wave_pulses, (double[]){-0.2987, 0.8, 441, 1});
    assert_true(crt_autoset(frames, FRAME_COUNT, &signal, &settings));
    assert_near(settings.trigger.level_v, 0.1, 0);
    settings.mode = CRT_MODE_XY;
    signal = record(wave_step, (double[]){0, 0});
    assert_false(crt_autoset(frames, FRAME_COUNT, &signal, &settings));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sines_read_true_at_any_frequency),
        cmocka_unit_test(a_burst_has_one_frequency_and_noise_has_none),
        cmocka_unit_test(auto_set_gives_a_steady_view_that_fills_the_screen),
        cmocka_unit_test(auto_set_keeps_a_figure_in_proportion_and_parts_two_traces),
        cmocka_unit_test(auto_set_gives_a_round_level_and_listens_on_through_silence),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
