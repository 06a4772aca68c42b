/* The galvanometers and the colour beam, as far as the segments. */
#include "tests/support/bench.h"
#include "tests/support/check.h"

#include <complex.h>

#define POINT_RATE_HZ 30000.0
#define COLOUR_CHANNELS "x,y,red,green,blue"

/* Twelve points to a turn, of radius p0. */
static void wave_test_circle(double t, const double *p, float *frame) {
    double angle = CRT_TAU * round(t * POINT_RATE_HZ) / 12;
    frame[0] = (float)(p[0] * cos(angle));
    frame[1] = (float)(p[0] * sin(angle));
}

TEST(the_test_patterns_circle_shrinks_onto_its_square) {
    /* The ILDA pattern sends its circle 1.56 times as wide as the square. */
    const double square_v = 0.3125, circle_v = 1.56 * square_v, turn_hz = POINT_RATE_HZ / 12;
    bench b = {.rate_hz = POINT_RATE_HZ, .wave = wave_test_circle, .p = {circle_v}};
    bench_start(&b, "preset=laser");
    const crt_amplifier_settings *galvo = &b.settings.amplifier[CRT_X];
    double ratio = turn_hz / galvo->natural_hz, hold_gain = sin(CRT_TAU / 24) / (CRT_TAU / 24);
    double want_v = circle_v * hold_gain / cabs(1 - ratio * ratio + 2 * I * galvo->damping * ratio);
    assert_near(want_v / square_v, 1, 0.03);
    for (int i = 0; i < 200; i++) {
        crt_beam_point at = bench_beam_at(&b, 0.005 + i * 2.3e-6);
        assert_near(hypotf(at.x_div, at.y_div) / 4 / want_v, 1, 0.005);
    }
    bench_stop(&b);
}

/* A steady line, lit for its middle half. */
static void wave_dash(double t, const double *p, float *frame) {
    (void)p;
    double point = round(t * POINT_RATE_HZ);
    frame[0] = frame[1] = (float)(point / 100 - 1);
    frame[2] = point >= 50 && point <= 150 ? 1 : 0;
}

static double dash_middle_div(const char *flags) {
    bench b = {.rate_hz = POINT_RATE_HZ, .channel_count = 3, .wave = wave_dash, .block = 7};
    bench_start(&b, flags);
    double sum_div = 0, lit = 0;
    for (int i = 0; i < 2000; i++) {
        crt_beam_point at = bench_beam_at(&b, (i + 0.5) / 10 / POINT_RATE_HZ);
        sum_div += at.x_div * at.intensity;
        lit += at.intensity;
    }
    assert_near(lit, 1010, 1e-6);
    bench_stop(&b);
    return sum_div / lit;
}

TEST(delayed_blanking_keeps_step_with_the_mirrors) {
    crt_amplifier_settings galvo = settings_with("preset=laser").amplifier[CRT_X];
    double div_per_s = 0.04 * POINT_RATE_HZ, lag_s = 2 * galvo.damping / (CRT_TAU * galvo.natural_hz);
    assert_near(dash_middle_div("preset=laser z-delay=off"), -lag_s * div_per_s, 1e-3);
    assert_near(dash_middle_div("preset=laser"), (3 / POINT_RATE_HZ - lag_s) * div_per_s, 1e-3);
}

TEST(a_long_delay_outlasts_the_filters_reach) {
    assert_near(dash_middle_div("reconstruction=hold z-delay=1.5ms"), 45 * 0.04, 1e-3);
}

/* Each primary is at a level of its own for each sample, in a pattern that repeats every frame. */
static void wave_confetti(double t, const double *p, float *frame) {
    uint64_t point = (uint64_t)llround(t * POINT_RATE_HZ) % 500;
    wave_lissajous(t, (double[]){0.8, 120, 0, 0.8, 180, 0}, frame);
    for (uint64_t primary = 0; primary < CRT_PRIMARIES; primary++)
        frame[2 + primary] = (float)(p[primary] * (double)(crt_hash(3 * point + primary) % 5) / 4);
}

static double primary_dwell_s(const crt_segments *segments, int primary) {
    double sum_s = 0;
    for (size_t i = 0; i < segments->count; i++)
        sum_s += segments->items[i].dwell_s * crt_tint_share(segments->items[i].tint, primary);
    return sum_s;
}

TEST(every_primary_keeps_its_energy_and_a_dark_one_stays_dark) {
    static const char *const set_ups[] = {
        "preset=laser", "colour-beam=on",
        "colour-beam=on reconstruction=linear amp-hz=50kHz amp-damping=0.1"};
    for (size_t i = 0; i < CRT_COUNT(set_ups); i++) {
        bench b = {
            .rate_hz = POINT_RATE_HZ, .channels = COLOUR_CHANNELS, .wave = wave_confetti, .p = {1, 0.3, 0.6}};
        b.p[i] = 0;
        bench_start(&b, set_ups[i]);
        bench_draw(&b, 1.0 / 60);
        const crt_segments *segments = bench_draw(&b, 2.0 / 60);
        for (int primary = 0; primary < CRT_PRIMARIES; primary++) {
            double want_s = 0;
            for (int point = 0; point < 500; point++) {
                float frame[5];
                wave_confetti(point / POINT_RATE_HZ, b.p, frame);
                want_s += frame[2 + primary] / POINT_RATE_HZ;
            }
            assert_near(primary_dwell_s(segments, primary), want_s, 1e-3 * want_s);
        }
        bench_stop(&b);
    }
}

static void wave_parked(double t, const double *p, float *frame) {
    (void)t;
    for (int channel = 0; channel < 4; channel++)
        frame[channel] = (float)p[channel];
}

TEST(z_and_its_gain_dim_the_colours) {
    static const struct {
        const char *channels, *flags;
        double inputs[2], red, blue;
    } cases[] = {{"x,y,red,blue", "colour-beam=on", {2, 0.25}, 1, 0.25},
                 {"x,y,red,blue", "colour-beam=on z-gain=0.5 z-offset=0.5", {-0.5, 0}, 0.25, 0.5},
                 {"x,y,z,blue", "colour-beam=on z-gain=-1 z-offset=1", {0.25, 0.5}, 0, 0.375},
                 {"x,y,red,blue", "colour-beam=on", {NAN, 1}, 0, 0}};
    for (size_t i = 0; i < CRT_COUNT(cases); i++) {
        bench b = {.rate_hz = 6000,
                   .channels = cases[i].channels,
                   .wave = wave_parked,
                   .p = {0, 0, cases[i].inputs[0], cases[i].inputs[1]}};
        bench_start(&b, cases[i].flags);
        const crt_segments *segments = bench_draw(&b, 1.0 / 60);
        assert_near(60 * primary_dwell_s(segments, 0), cases[i].red, 1e-3);
        assert_near(60 * primary_dwell_s(segments, 1), 0, 0);
        assert_near(60 * primary_dwell_s(segments, 2), cases[i].blue, 1e-3);
        bench_stop(&b);
    }
}

TEST(a_tube_follows_the_brightest_colour_and_carries_no_tint) {
    bench b = {.rate_hz = 6000, .channels = "x,y,red,blue", .wave = wave_parked, .p = {0, 0, 0.2, 0.7}};
    bench_start(&b, "");
    const crt_segments *segments = bench_draw(&b, 1.0 / 60);
    assert_near(60 * total_dwell_s(segments), 0.7, 1e-5);
    for (size_t i = 0; i < segments->count; i++)
        assert_int_equal(segments->items[i].tint, 0);
    bench_stop(&b);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_test_patterns_circle_shrinks_onto_its_square),
        cmocka_unit_test(delayed_blanking_keeps_step_with_the_mirrors),
        cmocka_unit_test(a_long_delay_outlasts_the_filters_reach),
        cmocka_unit_test(every_primary_keeps_its_energy_and_a_dark_one_stays_dark),
        cmocka_unit_test(z_and_its_gain_dim_the_colours),
        cmocka_unit_test(a_tube_follows_the_brightest_colour_and_carries_no_tint),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
