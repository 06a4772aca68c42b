/* The segments that the renderers get: their accuracy, their energy, and what they must not depend on. */
#include "sim/tube.h"
#include "tests/support/bench.h"
#include "tests/support/check.h"

TEST(segments_stay_on_the_curve_and_hold_the_whole_frame) {
    uint64_t seed = 3;
    for (int i = 0; i < 20; i++) {
        bench b = {.rate_hz = i % 2 ? 44100 : 192000,
                   .wave = wave_lissajous,
                   .p = {0.9, exp(random_between(&seed, 2, 9)), 1, 0.7, exp(random_between(&seed, 2, 9))}};
        bench_start(&b, "");
        bench_draw(&b, 1.0 / 60);
        const crt_segments *segments = bench_draw(&b, 2.0 / 60);
        assert_near(total_dwell_s(segments) * 60, 1, 1e-6);
        double sigma_mm = crt_tube_optics(&b.settings).sigma_mm[0];
        for (size_t k = 0; k < segments->count; k++) {
            const crt_segment *segment = &segments->items[k];
            float middle[2];
            wave_lissajous((1.0 + segment->phase) / 60, b.p, middle);
            for (int axis = 0; axis < 2; axis++)
                assert_near((segment->from_mm[axis] + segment->to_mm[axis]) / 2, 40 * middle[axis],
                            0.1 * sigma_mm);
        }
        bench_stop(&b);
    }
}

TEST(a_smooth_figure_needs_far_fewer_segments_than_samples) {
    bench b = {.rate_hz = 192000, .wave = wave_lissajous, .p = {0.9, 200, 0, 0.9, 300}};
    bench_start(&b, "preset=vintage");
    assert_below(bench_draw(&b, 1.0 / 60)->count, 3200 / 3.0);
    bench_stop(&b);
}

static void assert_same_segments(const crt_segments *got, const crt_segments *want) {
    assert_int_equal(got->count, want->count);
    assert_memory_equal(got->items, want->items, want->count * sizeof *want->items);
}

TEST(block_size_changes_nothing) {
    static const char *const set_ups[] = {"preset=vintage coupling=ac", "amp-hz=20MHz reconstruction=hold",
                                          "preset=vintage mode=dual time-div=0.2ms trigger-level=0.3"};
    static const size_t blocks[] = {1, 7, 256, 30000};
    for (size_t i = 0; i < CRT_COUNT(set_ups) * CRT_COUNT(blocks); i++) {
        bench whole = {.rate_hz = 44100, .wave = wave_lissajous, .p = {0.9, 211, 0, 0.7, 1300}}, cut = whole;
        cut.block = blocks[i % CRT_COUNT(blocks)];
        bench_start(&whole, set_ups[i / CRT_COUNT(blocks)]);
        bench_start(&cut, set_ups[i / CRT_COUNT(blocks)]);
        for (int frame = 1; frame <= 4; frame++)
            assert_same_segments(bench_draw(&cut, frame / 60.0), bench_draw(&whole, frame / 60.0));
        bench_stop(&whole);
        bench_stop(&cut);
    }
}

TEST(a_lead_in_stands_for_the_whole_past) {
    bench whole = {.rate_hz = 48000, .wave = wave_lissajous, .p = {0.9, 3, 0, 0.7, 1300}}, sought = whole;
    const char *flags = "preset=vintage coupling=ac coupling-hz=10 noise=20mV";
    bench_start(&whole, flags);
    bench_start(&sought, flags);
    sought.next_frame = crt_scope_lead_in_frame(sought.scope, 0.6);
    assert_above((double)sought.next_frame, 0.3 * 48000);
    crt_scope_restart(sought.scope, sought.next_frame);
    crt_beam_point want = bench_beam_at(&whole, 0.6), got = bench_beam_at(&sought, 0.6);
    assert_near(got.x_div, want.x_div, 1e-4);
    assert_near(got.y_div, want.y_div, 1e-4);
    bench_stop(&whole);
    bench_stop(&sought);
}

TEST(skipping_meets_the_same_sweeps_as_drawing) {
    static const char *const set_ups[] = {"preset=vintage mode=a time-div=0.2ms coupling=ac noise=50mV",
                                          "mode=dual time-div=1us amp-hz=1MHz reconstruction=hold",
                                          "preset=lab mode=b trigger-level=2",
                                          "mode=add amp-hz=500 trigger-mode=normal trigger-slope=falling"};
    for (size_t i = 0; i < CRT_COUNT(set_ups); i++) {
        bench drawn = {.rate_hz = 44100, .wave = wave_lissajous, .p = {0.9, 2111, 0, 0.7, 1300}},
              skipped = drawn;
        bench_start(&drawn, set_ups[i]);
        bench_start(&skipped, set_ups[i]);
        bench_draw(&drawn, 0.2);
        bench_feed(&skipped, 0.2);
        crt_scope_skip(skipped.scope, 0.0701);
        crt_scope_skip(skipped.scope, 0.2);
        for (int step = 0; step < 200; step++) {
            double time_s = 0.2 + step * 13e-6;
            crt_beam_point want = bench_beam_at(&drawn, time_s), got = bench_beam_at(&skipped, time_s);
            assert_near(got.x_div, want.x_div, 1e-6);
            assert_near(got.y_div, want.y_div, 1e-4);
            assert_near(got.intensity, want.intensity, 0);
        }
        bench_stop(&drawn);
        bench_stop(&skipped);
    }
}

TEST(the_beam_goes_dark_where_the_source_ends) {
    bench b = {.rate_hz = 48000, .wave = wave_step};
    bench_start(&b, "");
    float frames[2 * 100] = {0};
    assert_true(crt_scope_push(b.scope, frames, 100, NULL));
    crt_scope_finish(b.scope);
    assert_near(total_dwell_s(bench_draw(&b, 1.0 / 60)), 100 / 48000.0, 1e-9);
    assert_int_equal(bench_draw(&b, 2.0 / 60)->count, 0);
    bench_stop(&b);
}

TEST(a_wildly_overdriven_beam_needs_few_segments) {
    bench b = {.rate_hz = 48000, .wave = wave_lissajous, .p = {900, 6000, 1}};
    bench_start(&b, "volts-div=1mV");
    const crt_segments *segments = bench_draw(&b, 1.0 / 60);
    assert_in_range(segments->count, 200, 4000);
    bench_stop(&b);
}

static crt_beam_state state_with(const char *flags, double volts) {
    bench b = {.rate_hz = 48000, .wave = wave_step, .p = {volts, 0}};
    bench_start(&b, flags);
    bench_draw(&b, 1.0 / 60);
    crt_beam_state beam = crt_scope_take_status(b.scope).beam;
    bench_stop(&b);
    return beam;
}

TEST(the_status_explains_a_dark_screen) {
    assert_int_equal(state_with("", 0.5), CRT_BEAM_DRAWING);
    assert_int_equal(state_with("", NAN), CRT_BEAM_NO_SAMPLES);
    assert_int_equal(state_with("", 0), CRT_BEAM_SILENT);
    assert_int_equal(state_with("", 2), CRT_BEAM_OFF_SCREEN);
    assert_int_equal(state_with("intensity=off", 0.5), CRT_BEAM_BLANKED);
    assert_int_equal(state_with("mode=a trigger-mode=normal", 0.5), CRT_BEAM_UNTRIGGERED);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(segments_stay_on_the_curve_and_hold_the_whole_frame),
        cmocka_unit_test(a_smooth_figure_needs_far_fewer_segments_than_samples),
        cmocka_unit_test(block_size_changes_nothing),
        cmocka_unit_test(a_lead_in_stands_for_the_whole_past),
        cmocka_unit_test(skipping_meets_the_same_sweeps_as_drawing),
        cmocka_unit_test(the_beam_goes_dark_where_the_source_ends),
        cmocka_unit_test(a_wildly_overdriven_beam_needs_few_segments),
        cmocka_unit_test(the_status_explains_a_dark_screen),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
