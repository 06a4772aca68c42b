#include "app/inside/decay.h"
#include "app/inside/geometry.h"
#include "app/inside/step.h"
#include "app/inside/waveforms.h"
#include "tests/support/bench.h"
#include "tests/support/check.h"

#include <stdlib.h>

static crt_geometry tube_with(const char *flags) {
    crt_settings settings = settings_with(flags);
    return crt_geometry_for(&settings);
}

static double beam_y(const crt_geometry *tube, double z) {
    vec3 place;
    crt_beam_at(tube, (vec2){-15, 30}, (float)z, place);
    return place[CRT_Y];
}

TEST(the_beam_is_a_parabola_between_the_plates_and_straight_after) {
    crt_geometry tube = tube_with("plate-length=20 plate-gap=5 screen-distance=250 anode=1kV");
    assert_near(tube.mm_per_drive[CRT_Y], 0.5, 0.001);
    assert_near(beam_y(&tube, -260), 0, 1e-6);
    assert_near(beam_y(&tube, -250), 0.3, 1e-5);
    assert_near(beam_y(&tube, -240), 1.2, 1e-5);
    assert_near(beam_y(&tube, -125), 15, 1e-4);
    assert_near(tube.mm_per_drive[CRT_X] / tube.mm_per_drive[CRT_Y], tube.field_z[CRT_X] / -250, 1e-6);
}

TEST(in_any_tube_the_beam_lands_on_the_spot) {
    uint64_t seed = 7;
    for (int i = 0; i < 300; i++) {
        crt_settings settings = crt_settings_ideal();
        settings.deflector = i % 2;
        settings.plate_length_mm = random_between(&seed, 5, 100);
        settings.screen_distance_mm = random_between(&seed, 50, 600);
        crt_geometry tube = crt_geometry_for(&settings);
        vec3 place;
        crt_beam_at(&tube, (vec2){-15, 30}, 0, place);
        assert_near(place[CRT_X], -15, 1e-3);
        assert_near(place[CRT_Y], 30, 1e-3);
        crt_beam_at(&tube, (vec2){-15, 30}, tube.anode_z, place);
        assert_near(glm_vec2_norm(place), 0, 1e-6);
    }
}

TEST(a_beam_that_misses_the_screen_ends_on_the_glass) {
    crt_geometry tube = tube_with("");
    assert_near(crt_beam_end_z(&tube, (vec2){39, -39}), 0, 0);
    assert_below(crt_beam_end_z(&tube, (vec2){0, 90}), -50);
}

/* At 10 kV an electron's momentum is e times 0.3389 mT m. */
TEST(a_yoke_bends_by_field_times_length_over_momentum) {
    crt_geometry tube = tube_with("deflector=yoke anode=10kV plate-length=40 screen-distance=200");
    assert_near(tube.mm_per_drive[CRT_X], 40 * 200 / 338.9, 0.01);
}

static const crt_step_response *step_with(const char *flags) {
    static crt_step_response response;
    crt_settings settings = settings_with(flags);
    assert_true(crt_step_response_update(&response, &settings, CRT_B, NULL));
    return &response;
}

TEST(the_step_response_has_the_textbook_overshoot_and_settling) {
    const crt_step_response *step = step_with("amp-hz=1kHz amp-damping=0.5");
    assert_int_equal(step->curve_count, 1);
    assert_near(step->curves[0].overshoot, 0.16303, 2e-4);
    assert_near((step->curves[0].peak - CRT_STEP_LEAD_POINTS) * step->point_s, 0.5e-3 / sqrt(0.75),
                step->point_s);
    /* Critically damped, (1 + ωt) exp(-ωt) is 2% at ωt = 5.834. */
    step = step_with("amp-hz=24MHz amp-damping=1");
    assert_near(step->curves[0].overshoot, 0, 1e-6);
    assert_near(step->curves[0].settling_s, 5.834 / (CRT_TAU * 24e6), step->point_s);
    assert_near(step_with("")->curves[0].settling_s, 0, 0);
    step = step_with("slew=1000");
    assert_near(step->curves[0].settling_s, 0.98 * 4e-3, step->point_s);
}

TEST(a_probe_passes_an_edge_by_its_capacitors_ratio) {
    assert_near(step_with("probe=x10 trimmer=15pF")->curves[0].overshoot, 10 * 15 / 105.0 - 1, 0.005);
}

/* Explicit Euler is stable while ωh < 2ζ, which here is up to 159 µs. */
TEST(a_fixed_step_compares_the_integrators) {
    const crt_step_response *step = step_with("amp-hz=1kHz amp-damping=0.5 euler-step=145us");
    assert_int_equal(step->curve_count, 3);
    assert_near(step->curves[CRT_EXACT].overshoot, 0.16303, 2e-4);
    assert_false(step->curves[CRT_EXPLICIT_EULER].diverges);
    step = step_with("amp-hz=1kHz amp-damping=0.5 euler-step=175us");
    assert_true(step->curves[CRT_EXPLICIT_EULER].diverges);
    assert_false(step->curves[CRT_EULER].diverges || step->curves[CRT_EXACT].diverges);
    step = step_with("amp-hz=100MHz euler-step=10ms");
    assert_true(step->curves[CRT_EULER].diverges && step->curves[CRT_EXPLICIT_EULER].diverges);
}

TEST(decay_falls_to_a_tenth_in_ln_10_time_constants) {
    const crt_phosphor_layer *p39 = &crt_phosphors[settings_with("phosphor=p39").phosphor].layers[0];
    assert_near(crt_decay_time_s(p39, 0, 0.1), 0.0651 * log(10), 1e-6);
    assert_near(crt_decay_level(p39, 1, 1), exp(-1), 1e-9);
    assert_near(crt_decay_time_s(&crt_phosphors[0].layers[0], 0, 0.1), 0, 0);
}

/* Runs a screen's scope frame by frame, with the tracer beside it from `first_frame` on. */
static const crt_waveforms *follow(const char *flags, int first_frame, int frames,
                                   crt_beam_point *on_screen) {
    static crt_wave_tracer tracer;
    static crt_waveforms waves;
    bench b = {.rate_hz = 48000, .channel_count = 2, .wave = wave_lissajous, .p = {0.5, 250, 0, 0.5, 500, 0}};
    bench_start(&b, flags);
    crt_history history;
    assert_true(crt_history_create(&history, b.rate_hz, 2, NULL));
    for (int frame = 1; frame <= frames; frame++) {
        double now_s = frame / b.settings.fps;
        *on_screen = bench_beam_at(&b, now_s);
        while (history.end < b.next_frame) {
            float sample[2];
            wave_lissajous((double)history.end / b.rate_hz, b.p, sample);
            crt_history_add(&history, history.end, sample, 1);
        }
        crt_moment moment = {
            .settings = &b.settings,
            .speed = 1,
            .now_s = now_s,
            .signal = {.rate_hz = b.rate_hz, .channel_count = 2, .wiring = crt_wiring_default(2)},
            .history = &history,
            .leader = b.scope};
        assert_true(frame < first_frame || crt_wave_tracer_follow(&tracer, &moment, NULL));
    }
    waves = tracer.waves;
    crt_wave_tracer_reset(&tracer);
    free(history.samples);
    bench_stop(&b);
    return &waves;
}

/* At its natural frequency an amplifier lags by a quarter turn, with a gain of 1 / 2ζ. */
TEST(asked_is_the_input_and_reached_is_the_amplifiers_answer) {
    crt_beam_point on_screen;
    const crt_waveforms *waves = follow("amp-hz=500Hz amp-damping=1", 1, 10, &on_screen);
    for (int i = 0; i < CRT_KEPT_POINTS; i++) {
        double angle = CRT_TAU * 500 * waves->past[CRT_ASKED][i].time_s;
        assert_near(waves->past[CRT_ASKED][i].y_div, 2 * sin(angle), 0.005);
        assert_near(waves->past[CRT_REACHED][i].y_div, -cos(angle), 0.005);
    }
}

TEST(the_beam_is_where_the_screens_is_whenever_the_view_opens) {
    const char *const cases[] = {"amp-hz=2kHz", "mode=a time-div=2ms", "mode=dual", "mode=b trigger-level=3"};
    for (size_t i = 0; i < 2 * CRT_COUNT(cases); i++) {
        crt_beam_point on_screen;
        const crt_waveforms *waves = follow(cases[i / 2], i % 2 ? 41 : 1, 43, &on_screen);
        assert_near(waves->now[CRT_REACHED].x_div, on_screen.x_div, 0.002);
        assert_near(waves->now[CRT_REACHED].y_div, on_screen.y_div, 0.002);
    }
}

TEST(a_repeating_waveform_stands_still) {
    crt_beam_point on_screen;
    const crt_waveforms *waves = follow("", 8, 8, &on_screen);
    crt_beam_point first = waves->past[CRT_ASKED][waves->first_shown];
    waves = follow("", 8, 9, &on_screen);
    assert_false(waves->followable);
    assert_near(remainder(waves->past[CRT_ASKED][waves->first_shown].time_s - first.time_s, 4e-3), 0,
                waves->step_s);
}

TEST(a_flat_sweep_writes_at_a_division_each_time_per_div) {
    crt_beam_point on_screen;
    assert_near(follow("mode=b b-coupling=gnd time-div=0.5ms", 1, 9, &on_screen)->writing_speed_m_per_s, 20,
                0.01);
}

TEST(a_note_too_high_for_the_plot_still_has_its_writing_speed) {
    crt_beam_point on_screen;
    const crt_waveforms *waves = follow("a-coupling=gnd time-div=50ms", 1, 90, &on_screen);
    assert_near(waves->writing_speed_m_per_s, 4 * 0.02 * 500, 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_beam_is_a_parabola_between_the_plates_and_straight_after),
        cmocka_unit_test(in_any_tube_the_beam_lands_on_the_spot),
        cmocka_unit_test(a_beam_that_misses_the_screen_ends_on_the_glass),
        cmocka_unit_test(a_yoke_bends_by_field_times_length_over_momentum),
        cmocka_unit_test(the_step_response_has_the_textbook_overshoot_and_settling),
        cmocka_unit_test(a_probe_passes_an_edge_by_its_capacitors_ratio),
        cmocka_unit_test(a_fixed_step_compares_the_integrators),
        cmocka_unit_test(decay_falls_to_a_tenth_in_ln_10_time_constants),
        cmocka_unit_test(asked_is_the_input_and_reached_is_the_amplifiers_answer),
        cmocka_unit_test(the_beam_is_where_the_screens_is_whenever_the_view_opens),
        cmocka_unit_test(a_repeating_waveform_stands_still),
        cmocka_unit_test(a_flat_sweep_writes_at_a_division_each_time_per_div),
        cmocka_unit_test(a_note_too_high_for_the_plot_still_has_its_writing_speed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
