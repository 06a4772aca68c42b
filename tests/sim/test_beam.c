/* The beam's motion in X/Y mode, against closed forms. */
#include "tests/support/bench.h"
#include "tests/support/check.h"

#include <stdio.h>

static double step_response(double radians, double damping) {
    if (damping > 1) {
        double root = sqrt(damping * damping - 1), slow = damping - root, fast = damping + root;
        return 1 - (fast * exp(-slow * radians) - slow * exp(-fast * radians)) / (fast - slow);
    }
    double root = sqrt(1 - damping * damping);
    return 1 - exp(-damping * radians) * (cos(root * radians) + damping / root * sin(root * radians));
}

static void check_step(double rate_hz, double hz, double damping, const char *integrator, double tolerance) {
    char flags[160];
    snprintf(flags, sizeof flags, "reconstruction=hold amp-hz=%.9g amp-damping=%.9g integrator=%s", hz,
             damping, integrator);
    bench b = {.rate_hz = rate_hz, .wave = wave_step, .p = {0.5, 20 / rate_hz}};
    bench_start(&b, flags);
    for (int i = 1; i < 200; i++) {
        double radians = 0.1 * i;
        crt_beam_point beam = bench_beam_at(&b, b.p[1] + radians / (CRT_TAU * hz));
        assert_near(beam.x_div / 2, step_response(radians, damping), tolerance);
        assert_near(beam.y_div, -beam.x_div, 1e-6);
    }
    bench_stop(&b);
}

TEST(a_step_follows_the_closed_form_from_100_hz_to_20_mhz) {
    uint64_t seed = 1;
    for (int i = 0; i < 60; i++) {
        double rate_hz = exp(random_between(&seed, log(8000), log(384000)));
        double hz = exp(random_between(&seed, log(100), log(20e6))),
               damping = random_between(&seed, 0.05, 2.5);
        check_step(rate_hz, hz, damping, "exact", 0.003);
        check_step(rate_hz, hz, damping, "euler", 0.005);
        check_step(rate_hz, hz, damping, "explicit-euler", 0.005);
    }
}

/* How far from a step's level the beam still swings, 300 steps of `radians` later. */
static double swing_left_div(const char *integrator, double radians) {
    char flags[160];
    double step_s = radians / (CRT_TAU * 1000), swing_div = 0;
    snprintf(flags, sizeof flags, "amp-hz=1kHz amp-damping=0.3 integrator=%s euler-step=%.9g", integrator,
             step_s);
    bench b = {.rate_hz = 48000, .wave = wave_step, .p = {0.25, 0.001}};
    bench_start(&b, flags);
    for (int step = 300; step < 320; step++)
        swing_div = fmax(swing_div, fabsf(bench_beam_at(&b, step * step_s).x_div - 1));
    bench_stop(&b);
    return swing_div;
}

TEST(a_fixed_euler_step_blows_up_where_theory_says) {
    double explicit_limit = 2 * 0.3, semi_implicit_limit = 2 * (hypot(1, 0.3) - 0.3);
    assert_below(swing_left_div("explicit-euler", 0.95 * explicit_limit), 0.2);
    assert_above(swing_left_div("explicit-euler", 1.05 * explicit_limit), 5);
    assert_below(swing_left_div("euler", 0.98 * semi_implicit_limit), 0.2);
    assert_above(swing_left_div("euler", 1.02 * semi_implicit_limit), 5);
    assert_below(swing_left_div("exact", 10), 1e-5);
}

TEST(a_fixed_step_starts_from_the_present_when_it_is_switched_on) {
    bench b = {.rate_hz = 48000, .wave = wave_step, .p = {0.25, 0}};
    bench_start(&b, "amp-hz=1kHz integrator=euler");
    b.next_frame = (int64_t)48000 * 36000;
    crt_scope_restart(b.scope, b.next_frame);
    bench_beam_at(&b, 36000.00101);
    b.settings.euler_step_s = 1e-6;
    crt_scope_configure(b.scope, &b.settings);
    assert_near(bench_beam_at(&b, 36000.00102).x_div, 1, 1e-5);
    bench_stop(&b);
}

TEST(a_probe_overshoots_or_creeps_until_it_is_trimmed) {
    for (int trimmer_pf = 5; trimmer_pf <= 20; trimmer_pf *= 2) {
        char flags[80];
        snprintf(flags, sizeof flags, "reconstruction=hold probe=x10 trimmer=%dpF", trimmer_pf);
        bench b = {.rate_hz = 192000, .wave = wave_step, .p = {0.25, 0.001}};
        bench_start(&b, flags);
        double edge = 10.0 * trimmer_pf / (trimmer_pf + 90), time_constant_s = 0.9e-6 * (trimmer_pf + 90);
        for (int i = 0; i < 40; i++)
            assert_near(bench_beam_at(&b, 0.001 + 1e-5 * i).x_div,
                        1 + (edge - 1) * exp(-1e-5 * i / time_constant_s), 1e-3);
        bench_stop(&b);
    }
}

TEST(the_two_axes_can_differ_by_any_factor) {
    bench b = {.rate_hz = 48000, .wave = wave_step, .p = {0.5, 0.001}};
    bench_start(&b, "reconstruction=hold integrator=euler x-amp-hz=300 y-amp-hz=20MHz amp-damping=0.4");
    crt_beam_point beam = bench_beam_at(&b, 0.002);
    assert_near(beam.x_div / 2, step_response(CRT_TAU * 0.3, 0.4), 0.003);
    assert_near(beam.y_div, -2, 1e-3);
    bench_stop(&b);
}

TEST(a_sine_has_the_gain_and_phase_of_the_transfer_function) {
    uint64_t seed = 2;
    for (int i = 0; i < 20; i++) {
        double hz = random_between(&seed, 100, 15000), natural_hz = random_between(&seed, 3000, 60000);
        double ratio = hz / natural_hz, damping = random_between(&seed, 0.3, 1.2);
        char flags[80];
        snprintf(flags, sizeof flags, "amp-hz=%.9g amp-damping=%.9g", natural_hz, damping);
        bench b = {.rate_hz = i % 2 ? 48000 : 192000, .wave = wave_lissajous, .p = {0.25, hz}};
        bench_start(&b, flags);
        double gain = 1 / hypot(1 - ratio * ratio, 2 * damping * ratio),
               lag = atan2(2 * damping * ratio, 1 - ratio * ratio);
        for (int k = 0; k < 50; k++) {
            double t = 0.005 + 7.3e-6 * k;
            assert_near(bench_beam_at(&b, t).x_div, gain * sin(CRT_TAU * hz * t - lag), 0.001);
        }
        bench_stop(&b);
    }
}

TEST(each_reconstruction_has_its_own_shape_at_a_jump) {
    const double rate_hz = 48000, jump_s = 100 / rate_hz;
    bench b = {.rate_hz = rate_hz, .wave = wave_step, .p = {0.25, jump_s}};
    bench_start(&b, "reconstruction=hold");
    assert_near(bench_beam_at(&b, jump_s - 0.01 / rate_hz).x_div, 0, 1e-9);
    assert_near(bench_beam_at(&b, jump_s).x_div, 1, 1e-9);
    bench_stop(&b);
    bench_start(&b, "reconstruction=linear");
    assert_near(bench_beam_at(&b, jump_s - 0.3 / rate_hz).x_div, 0.7, 1e-6);
    bench_stop(&b);
    bench_start(&b, "reconstruction=sinc");
    double peak = 0;
    for (int i = 0; i < 100; i++)
        peak = fmax(peak, bench_beam_at(&b, jump_s + 0.01 * i / rate_hz).x_div);
    assert_near(peak, 1.141, 0.004); /* An ideal filter's overshoot on a one-sample jump. */
    bench_stop(&b);
}

TEST(ac_coupling_droops_with_its_time_constant) {
    bench b = {.rate_hz = 48000, .wave = wave_step, .p = {0.5, 0}};
    bench_start(&b, "a-coupling=ac coupling-hz=10 b-coupling=gnd b-position=1.5");
    for (int i = 0; i < 40; i++) {
        crt_beam_point beam = bench_beam_at(&b, 0.002 * i);
        assert_near(beam.x_div, 2 * exp(-CRT_TAU * 10 * beam.time_s), 1e-4);
        assert_near(beam.y_div, 1.5, 1e-9);
    }
    bench_stop(&b);
}

TEST(gain_position_inversion_and_rotation_place_the_spot) {
    bench b = {.rate_hz = 48000, .wave = wave_step, .p = {0.5, 0}};
    bench_start(
        &b, "a-volts-div=100mV a-fine=2.5 a-position=1 x-position=0.5 b-invert=on b-volts-div=1 rotation=90");
    crt_beam_point beam = bench_beam_at(&b, 0.001);
    assert_near(beam.x_div, -0.5, 1e-5);
    assert_near(beam.y_div, 3.5, 1e-5);
    bench_stop(&b);
}

TEST(a_slew_limited_beam_runs_straight_and_then_settles) {
    static const char *const amplifiers[] = {"amp-hz=off", "amp-hz=200kHz", "amp-hz=2MHz"};
    for (size_t i = 0; i < CRT_COUNT(amplifiers); i++) {
        char flags[80];
        snprintf(flags, sizeof flags, "reconstruction=hold slew=2e4 %s", amplifiers[i]);
        bench b = {.rate_hz = 48000, .wave = wave_step, .p = {1, 0.001}};
        bench_start(&b, flags);
        for (int k = 1; k < 19; k++)
            assert_near(bench_beam_at(&b, 0.001 + 1e-5 * k).x_div, 0.2 * k, 0.005);
        assert_near(bench_beam_at(&b, 0.0013).x_div, 4, 0.002);
        bench_stop(&b);
    }
}

TEST(clipping_flattens_only_what_passes_the_rails) {
    bench b = {.rate_hz = 48000, .wave = wave_lissajous, .p = {10, 5000}};
    bench_start(&b, "clip=3");
    for (int i = 0; i < 400; i++) {
        double t = 0.002 + 0.77e-6 * i;
        assert_near(bench_beam_at(&b, t).x_div, CRT_CLAMP(40 * sin(CRT_TAU * 5000 * t), -3.0, 3.0), 0.01);
    }
    bench_stop(&b);
}

static void wave_z(double t, const double *p, float *frame) {
    frame[2] = (float)(t >= 0.001 ? p[1] : p[0]);
}

TEST(z_gain_and_offset_reach_every_convention_and_never_ring) {
    static const struct {
        const char *flags;
        double dark, lit;
    } conventions[] = {{"", 0, 1},
                       {"z-gain=0.5 z-offset=0.5", -1, 1},
                       {"z-gain=-1 z-offset=1", 1, 0},
                       {"z-gain=2 z-offset=-1", 0.4, 1}};
    for (size_t i = 0; i < CRT_COUNT(conventions); i++) {
        bench b = {.rate_hz = 48000,
                   .channel_count = 3,
                   .wave = wave_z,
                   .p = {conventions[i].dark, conventions[i].lit}};
        bench_start(&b, conventions[i].flags);
        for (int k = 0; k < 400; k++)
            assert_near(bench_beam_at(&b, k / 192000.0).intensity, CRT_CLAMP(k / 4.0 - 47, 0.0, 1.0), 1e-6);
        bench_stop(&b);
    }
}

static void wave_spoilt(double t, const double *p, float *frame) {
    frame[0] = t < 0.001 ? -0.5F : 0.5F;
    if (t >= 0.001 && t < 0.0011)
        frame[(int)p[1]] = (float)p[0];
}

TEST(bad_samples_blank_the_beam_and_leave_no_mark) {
    const double bad[] = {NAN, INFINITY, -INFINITY, 3e38};
    for (size_t i = 0; i < 2 * CRT_COUNT(bad); i++) {
        bench b = {.rate_hz = 48000, .wave = wave_spoilt, .p = {bad[i / 2], (double)(i % 2)}};
        bench_start(&b, "amp-hz=20kHz");
        const crt_segments *segments = bench_draw(&b, 1.0 / 60);
        for (size_t k = 0; k < segments->count; k++) /* No line joins the two sides of the gap. */
            assert_near(fabsf(segments->items[k].from_mm[0]), 20, 0.5);
        assert_near(bench_beam_at(&b, 0.02).x_div, 2, 1e-5);
        assert_int_equal(crt_scope_take_status(b.scope).bad_frames, 5);
        bench_stop(&b);
    }
}

static double noise_rms_div(double rate_hz, const char *flags, float *last) {
    bench b = {.rate_hz = rate_hz, .wave = wave_step};
    bench_start(&b, flags);
    double sum = 0;
    for (int i = 0; i < 4000; i++) {
        *last = bench_beam_at(&b, 2e-4 * i).x_div;
        sum += *last * *last;
    }
    bench_stop(&b);
    return sqrt(sum / 4000);
}

TEST(noise_is_seeded_and_has_one_density_at_any_rate) {
    /* A second-order filter passes white noise as a flat band of π f / 4ζ. */
    double want = 0.4 * sqrt(CRT_TAU / 2 * 4000 / (4 * 0.707) / 20000);
    float first, again, other;
    assert_near(noise_rms_div(44100, "noise=0.1 amp-hz=4kHz", &first), want, 0.05 * want);
    assert_near(noise_rms_div(192000, "noise=0.1 amp-hz=4kHz", &other), want, 0.05 * want);
    noise_rms_div(44100, "noise=0.1 amp-hz=4kHz", &again);
    noise_rms_div(44100, "noise=0.1 amp-hz=4kHz seed=2", &other);
    assert_true(first == again && first != other);
}

TEST(vintage_overshoots_at_jumps_but_keeps_a_smooth_figure) {
    bench b = {.rate_hz = 192000, .wave = wave_step, .p = {0.5, 0.001}};
    bench_start(&b, "preset=vintage reconstruction=linear");
    double peak = 0;
    for (int i = 0; i < 100; i++)
        peak = fmax(peak, bench_beam_at(&b, 0.001 + 1e-6 * i).x_div);
    assert_near(peak / 2, 1.095, 0.005); /* The overshoot of a damping of 0.6. */
    bench_stop(&b);
    b = (bench){.rate_hz = 48000, .wave = wave_lissajous, .p = {1, 2000, 0, 1, 2000, CRT_TAU / 4}};
    bench_start(&b, "preset=vintage");
    for (int i = 0; i < 100; i++) {
        crt_beam_point beam = bench_beam_at(&b, 0.002 + 5e-6 * i);
        assert_near(hypotf(beam.x_div, beam.y_div), 4, 0.04);
    }
    bench_stop(&b);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_step_follows_the_closed_form_from_100_hz_to_20_mhz),
        cmocka_unit_test(a_fixed_euler_step_blows_up_where_theory_says),
        cmocka_unit_test(a_fixed_step_starts_from_the_present_when_it_is_switched_on),
        cmocka_unit_test(a_probe_overshoots_or_creeps_until_it_is_trimmed),
        cmocka_unit_test(the_two_axes_can_differ_by_any_factor),
        cmocka_unit_test(a_sine_has_the_gain_and_phase_of_the_transfer_function),
        cmocka_unit_test(each_reconstruction_has_its_own_shape_at_a_jump),
        cmocka_unit_test(ac_coupling_droops_with_its_time_constant),
        cmocka_unit_test(gain_position_inversion_and_rotation_place_the_spot),
        cmocka_unit_test(a_slew_limited_beam_runs_straight_and_then_settles),
        cmocka_unit_test(clipping_flattens_only_what_passes_the_rails),
        cmocka_unit_test(z_gain_and_offset_reach_every_convention_and_never_ring),
        cmocka_unit_test(bad_samples_blank_the_beam_and_leave_no_mark),
        cmocka_unit_test(noise_is_seeded_and_has_one_density_at_any_rate),
        cmocka_unit_test(vintage_overshoots_at_jumps_but_keeps_a_smooth_figure),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
