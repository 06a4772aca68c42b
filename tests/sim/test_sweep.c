/* The time base, the trigger and the channel switch. */
#include "sim/tube.h"
#include "tests/support/bench.h"
#include "tests/support/check.h"

#include <stdio.h>

/* What a steady trace shows at a time into the sweep, in volts. */
typedef double trace_function(double sweep_s, const double *p);

/* Checks every lit point from `from_s` on, and returns the share of the time that the beam was lit. */
static double check_trace(bench *b, trace_function *expected, double from_s, double duration_s,
                          double tolerance_div) {
    enum { POINTS = 4001 };
    int lit_count = 0;
    for (int i = 0; i < POINTS; i++) {
        crt_beam_point beam = bench_beam_at(b, from_s + duration_s * i / POINTS);
        if (beam.intensity > 0) {
            lit_count++;
            assert_near(beam.y_div, 4 * expected((beam.x_div + 5) * b->settings.time_per_div_s, b->p),
                        tolerance_div);
        }
    }
    assert_above(lit_count, 0);
    return (double)lit_count / POINTS;
}

/* The sine of wave_lissajous on A, from the phase p5. */
static double sine_from(double sweep_s, const double *p) {
    return p[0] * sin(CRT_TAU * p[1] * sweep_s + p[5]);
}

static double lit_seconds(bench *b, double until_s) {
    return total_dwell_s(bench_draw(b, until_s));
}

TEST(every_sweep_starts_at_the_level_on_the_chosen_slope) {
    uint64_t seed = 6;
    for (int i = 0; i < 20; i++) {
        double hz = exp(random_between(&seed, log(50), log(12000))), level = random_between(&seed, -0.5, 0.5);
        char flags[128];
        snprintf(flags, sizeof flags,
                 "mode=a trigger-mode=normal time-div=%.9g trigger-level=%.9g trigger-slope=%s",
                 random_between(&seed, 0.05, 0.5) / hz, level, i % 2 ? "falling" : "rising");
        double phase = i % 2 ? CRT_TAU / 2 - asin(level / 0.8) : asin(level / 0.8);
        bench b = {.rate_hz = 48000, .wave = wave_lissajous, .p = {0.8, hz, 1, 0, 0, phase}};
        bench_start(&b, flags);
        check_trace(&b, sine_from, 0.002 + 6 / hz, 20 / hz, 0.003);
        bench_stop(&b);
    }
}

TEST(the_fastest_sweep_is_smooth_and_dim) {
    bench b = {.rate_hz = 48000, .wave = wave_lissajous, .p = {0.8, 10007}};
    bench_start(&b, "mode=a time-div=50ns view-width=11");
    check_trace(&b, sine_from, 0.002, 0.048, 0.001);
    assert_near(lit_seconds(&b, 0.15), 500e-9 * 10007 * 0.1, 1e-6);
    bench_stop(&b);
}

TEST(a_slow_sweep_is_a_moving_spot) {
    bench b = {.rate_hz = 8000, .channel_count = 1, .wave = wave_step};
    bench_start(&b, "time-div=2s time-fine=2");
    assert_near(bench_beam_at(&b, 1).x_div, -4.75, 1e-5);
    assert_near(bench_beam_at(&b, 30).x_div, 2.5, 1e-5);
    bench_stop(&b);
}

TEST(the_magnifier_stretches_the_sweep_about_the_centre) {
    bench b = {.rate_hz = 48000, .channel_count = 1, .wave = wave_step};
    bench_start(&b, "magnify=on x-position=1");
    assert_near(bench_beam_at(&b, 0.004).x_div, 0, 1e-5);
    assert_near(bench_beam_at(&b, 0.0043).x_div, 3, 1e-5);
    bench_stop(&b);
}

static double sawtooth(double t, const double *p) {
    return 1.6 * (fmod(t * p[0] + 0.5, 1) - 0.5);
}

static void wave_sawtooth(double t, const double *p, float *frame) {
    frame[0] = (float)sawtooth(t, p);
}

TEST(a_mono_sawtooth_is_swept_and_rises_to_the_right) {
    bench b = {.rate_hz = 48000, .channel_count = 1, .wave = wave_sawtooth, .p = {41}};
    bench_start(&b, "");
    check_trace(&b, sawtooth, 0.1, 0.3, 0.01);
    assert_true(crt_scope_take_status(b.scope).triggered);
    bench_stop(&b);
}

TEST(one_channel_can_be_shown_while_the_other_triggers) {
    bench b = {.rate_hz = 48000, .wave = wave_lissajous, .p = {0.5, 3 * 173, 0, 0.5, 173, 0}};
    bench_start(&b, "mode=a trigger-source=b trigger-slope=falling trigger-mode=normal");
    bench_feed(&b, 0.3);
    b.p[5] = CRT_TAU / 2;
    check_trace(&b, sine_from, 0.02, 0.2, 0.003);
    bench_stop(&b);
}

/* Three 1 ms pulses, 1 ms apart, every 13 ms. */
static double burst(double t, const double *p) {
    double ms = fmod(t * 1000 + p[0], 13);
    return ms < 6 ? 0.8 * pow(sin(CRT_TAU * ms / 4), 2) : 0;
}

static void wave_burst(double t, const double *p, float *frame) {
    frame[0] = (float)burst(t, p);
}

TEST(hold_off_steadies_a_burst) {
    bench b = {.rate_hz = 48000, .channel_count = 1, .wave = wave_burst, .p = {2}};
    bench_start(&b, "trigger-level=0.4 time-div=0.3ms trigger-holdoff=4ms");
    bench_feed(&b, 0.4);
    b.p[0] = 0.5;
    assert_near(check_trace(&b, burst, 0.04, 0.26, 0.01), 3.0 / 13, 0.005);
    bench_stop(&b);
}

static void wave_noisy_sine(double t, const double *p, float *frame) {
    frame[0] = (float)sine_from(t, p) + 0.008F * crt_noise((uint64_t)(t * 1e9));
}

TEST(hysteresis_keeps_noise_from_firing_on_the_wrong_slope) {
    bench b = {.rate_hz = 48000, .channel_count = 1, .wave = wave_noisy_sine, .p = {0.8, 53}};
    bench_start(&b, "trigger-mode=normal time-div=0.7ms");
    check_trace(&b, sine_from, 0.01, 1, 0.3);
    bench_stop(&b);
}

TEST(above_the_peak_auto_free_runs_and_normal_says_that_it_waits) {
    bench b = {.rate_hz = 48000, .wave = wave_lissajous, .p = {0.5, 1000}};
    bench_start(&b, "mode=a view-width=11 trigger-level=0.6");
    assert_above(lit_seconds(&b, 0.1), 0.09);
    assert_false(crt_scope_take_status(b.scope).triggered);
    bench_stop(&b);
    bench_start(&b, "mode=a trigger-level=0.6 trigger-mode=normal");
    assert_near(lit_seconds(&b, 0.1), 0, 0);
    assert_int_equal(crt_scope_take_status(b.scope).beam, CRT_BEAM_UNTRIGGERED);
    bench_stop(&b);
}

TEST(single_sweeps_once_until_it_is_rearmed) {
    bench b = {.rate_hz = 48000, .wave = wave_lissajous, .p = {0.5, 1000}};
    bench_start(&b, "mode=a view-width=11 trigger-mode=single");
    assert_near(lit_seconds(&b, 0.1), 0.01, 1e-7);
    crt_scope_take_status(b.scope);
    assert_near(lit_seconds(&b, 0.2), 0, 0);
    assert_int_equal(crt_scope_take_status(b.scope).beam, CRT_BEAM_SINGLE_SPENT);
    crt_scope_rearm(b.scope);
    assert_near(lit_seconds(&b, 0.3), 0.01, 1e-7);
    bench_stop(&b);
}

TEST(each_mode_shows_its_channels) {
    static const struct {
        const char *flags;
        double first_div, second_div; /* In the first sweep and the second. */
    } modes[] = {{"mode=a", 2, 2},
                 {"mode=b", -2, -2},
                 {"mode=dual", 2, -2},
                 {"mode=add b-volts-div=1", 1.5, 1.5},
                 {"mode=add b-invert=on", 4, 4}};
    for (size_t i = 0; i < CRT_COUNT(modes); i++) {
        bench b = {.rate_hz = 48000, .wave = wave_step, .p = {0.5, 0}};
        bench_start(&b, modes[i].flags);
        assert_near(bench_beam_at(&b, 0.005).y_div, modes[i].first_div, 1e-5);
        assert_near(bench_beam_at(&b, 0.0102).intensity, 0, 0); /* The retrace. */
        assert_near(bench_beam_at(&b, 0.015).y_div, modes[i].second_div, 1e-5);
        bench_stop(&b);
    }
}

TEST(chopping_shares_the_one_beam_whether_or_not_its_dashes_show) {
    static const char *const set_ups[] = {"mode=dual dual=chop view-width=11",
                                          "mode=dual dual=chop view-width=11 chop-hz=5kHz"};
    for (size_t i = 0; i < CRT_COUNT(set_ups); i++) {
        bench b = {.rate_hz = 48000, .wave = wave_step, .p = {0.5, 0}};
        bench_start(&b, set_ups[i]);
        const crt_segments *segments = bench_draw(&b, 0.01);
        double upper_s = 0, lower_s = 0;
        for (size_t k = 0; k < segments->count; k++) {
            assert_near(fabsf(segments->items[k].to_mm[CRT_Y]), 20, 1e-3);
            *(segments->items[k].from_mm[CRT_Y] > 0 ? &upper_s : &lower_s) += segments->items[k].dwell_s;
        }
        assert_near(upper_s, 0.004, 1e-7);
        assert_near(lower_s, 0.004, 1e-7);
        bench_stop(&b);
    }
}

static double gain_with(const char *flags) {
    crt_settings settings = settings_with(flags);
    return crt_tube_gain(&settings);
}

TEST(the_tube_obeys_its_electron_optics) {
    crt_settings textbook = settings_with("plate-length=2cm plate-gap=5mm screen-distance=25cm anode=1kV");
    assert_near(crt_plate_sensitivity_mm_per_v(&textbook), 0.5, 0.001);
    assert_near(crt_electron_speed(16760), 0.25, 1e-4);
    assert_near(gain_with("anode=500"), 4, 0.01);
    assert_near(gain_with("anode=500 deflector=yoke"), 2, 0.01);
    assert_near(gain_with("plate-gap=4.6mm"), 0.5, 1e-9);
    assert_near(gain_with("preset=vector-monitor"), 1, 1e-9);
}

TEST(the_spot_grows_with_beam_current) {
    crt_settings normal = settings_with("spot-mm=2 spot-growth=0.5"), bright = normal;
    bright.intensity = 7;
    assert_near(crt_tube_optics(&bright).sigma_mm[CRT_X] / crt_tube_optics(&normal).sigma_mm[CRT_X], 2,
                0.001);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_sweep_starts_at_the_level_on_the_chosen_slope),
        cmocka_unit_test(the_fastest_sweep_is_smooth_and_dim),
        cmocka_unit_test(a_slow_sweep_is_a_moving_spot),
        cmocka_unit_test(the_magnifier_stretches_the_sweep_about_the_centre),
        cmocka_unit_test(a_mono_sawtooth_is_swept_and_rises_to_the_right),
        cmocka_unit_test(one_channel_can_be_shown_while_the_other_triggers),
        cmocka_unit_test(hold_off_steadies_a_burst),
        cmocka_unit_test(hysteresis_keeps_noise_from_firing_on_the_wrong_slope),
        cmocka_unit_test(above_the_peak_auto_free_runs_and_normal_says_that_it_waits),
        cmocka_unit_test(single_sweeps_once_until_it_is_rearmed),
        cmocka_unit_test(each_mode_shows_its_channels),
        cmocka_unit_test(chopping_shares_the_one_beam_whether_or_not_its_dashes_show),
        cmocka_unit_test(the_tube_obeys_its_electron_optics),
        cmocka_unit_test(the_spot_grows_with_beam_current),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
