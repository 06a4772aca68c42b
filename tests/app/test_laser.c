/* Scenes on their way to a projector, and ILDA files as every command's source. */
#include "app/arguments.h"
#include "app/shared/input.h"
#include "capture/ilda/ilda.h"
#include "tests/app/fixtures.h"

enum { WIDTH = CRT_ILDA_CHANNEL_COUNT, HEADER_BYTES = 32, POINT_BYTES = 8, BLANKED = 0x40 };

static void write_lines(void) {
    const char text[] =
        "<svg viewBox='0 0 4 4'><path d='M1 1H3' stroke='red'/><path d='M1 3H3' stroke='blue'/></svg>";
    scratch_write("lines.svg", text, sizeof text - 1);
}

static int number_at(scratch_bytes file, size_t at) {
    return (uint8_t)file.data[at] << 8 | (uint8_t)file.data[at + 1];
}

static crt_request request_of(const char *const words[]) {
    int count = 0;
    while (words[count])
        count++;
    crt_invocation invocation;
    assert_true(crt_arguments_parse(count, (char *const *)words, &invocation, NULL));
    return invocation.request;
}

#define opened(...) open_with(ARGUMENTS(__VA_ARGS__))
static crt_wired_source open_with(const char *const words[]) {
    crt_request request = request_of(words);
    crt_wired_source input;
    assert_true(crt_wired_source_open(request.source, &request, &input, NULL));
    input.source->close(input.source);
    return input;
}

TEST(a_still_is_one_frame_that_is_lit_only_on_its_lines) {
    write_lines();
    assert_runs("gen", "lines.svg", "--level", "1", "-o", "lines.ILD");
    scratch_bytes file = scratch_read("lines.ILD");
    assert_int_equal(file.size, 2 * HEADER_BYTES + 500 * POINT_BYTES);
    assert_true(file.data[HEADER_BYTES + 4] & BLANKED);
    crt_source *show = crt_ilda_parse(file.data, file.size, 0, NULL);
    int dark = 0, dwelling = 0;
    for (int i = 0; i < 500; i++) {
        float point[WIDTH];
        show->read(show, point, 1, NULL);
        bool is_lit = point[2] + point[3] + point[4] > 0;
        dark += !is_lit;
        dwelling += is_lit && fabsf(point[0]) > 0.4999F;
        if (is_lit)
            assert_near(point[1], 0.5 * (point[2] - point[4]), 1e-4);
    }
    assert_in_range(dark, 30, 100);
    assert_in_range(dwelling, 12, 24);
    show->close(show);
}

TEST(an_animation_has_a_frame_for_each_redraw_and_the_samples_of_its_sound) {
#define TURNING                                                                                              \
    "gen", "gen:star", "--spin", "1", "--rate", "12000", "--refresh", "24", "--start", "1", "--duration",    \
        "0.5"
    assert_runs(TURNING, "-o", "turning.ild");
    scratch_bytes file = scratch_read("turning.ild");
    scratch_bytes sound =
        assert_runs(TURNING, "--channels", CRT_ILDA_CHANNELS, "--raw", "f32le", "-o", "-").out;
    assert_int_equal(number_at(file, 28), 12);
    assert_int_equal(number_at(file, 24), 500);
    crt_source *show = crt_ilda_parse(file.data, file.size, 0, NULL);
    assert_int_equal(show->length_frames, 6000);
    /* The first redraw's opening dwell belongs to the frame before. */
    const float *want = (const float *)sound.data, *end = want + sound.size / sizeof(float);
    while (want[2] > 0)
        want += WIDTH;
    assert_above(end - want, 5990 * WIDTH);
    for (float point[WIDTH]; want < end; want += WIDTH) {
        show->read(show, point, 1, NULL);
        for (int i = 0; i < WIDTH; i++)
            assert_near(point[i], want[i], 2e-5);
    }
    show->close(show);
}

TEST(waves_are_written_too) {
    assert_runs("gen", "gen:lissajous", "--duration", "0.1", "-o", "waves.ilda");
    assert_int_equal(scratch_read("waves.ilda").size, 4 * HEADER_BYTES + 3000 * POINT_BYTES);
}

TEST(what_the_format_cannot_hold_leaves_the_old_file) {
    scratch_write("old.ild", "old", 3);
    assert_refused("an ILDA frame holds 65535", "gen", "gen:circle", "--refresh", "0.2", "-o", "old.ild");
    assert_refused("only 65535 frames", "gen", "gen:circle", "--refresh", "7000", "--duration", "10", "-o",
                   "old.ild");
    assert_refused("--channels applies to sound", "gen", "gen:circle", "--channels", "x,y", "-o", "old.ild");
    assert_string_equal(scratch_read("old.ild").data, "old");
    assert_int_equal(scratch_count(), 1);
    assert_refused("old.ild: is not an ILDA file", "render", "old.ild", "-o", "x.png");
}

TEST(a_show_draws_on_a_tube_from_a_file_or_a_pipe) {
    write_lines();
    assert_runs("gen", "lines.svg", "-o", "lines.ild");
    scratch_bytes frames = assert_runs("render", "lines.ild", SMALL, "--duration", "0.1", "-o", "-").out;
    assert_same_bytes(crtscope_piped("lines.ild", "render", "-", SMALL, "--duration", "0.1", "-o", "-").out,
                      frames);
    const uint8_t *column =
        (uint8_t *)frames.data + frames.size - RAW_FRAME_BYTES + (size_t)4 * (SIDE_PX / 2) + 1;
    int brightest[2] = {0};
    for (size_t row = 0; row < SIDE_PX; row++)
        brightest[row / (SIDE_PX / 2)] = CRT_MAX(brightest[row / (SIDE_PX / 2)], column[row * 4 * SIDE_PX]);
    int between = column[RAW_FRAME_BYTES / 2];
    assert_above(CRT_MIN(brightest[0], brightest[1]), between + 20);
}

TEST(a_scene_compares_equal_to_its_show) {
    write_lines();
    assert_runs("gen", "lines.svg", "-o", "lines.ild");
    assert_runs("compare", "lines.svg", "lines.ild", "--duration", "0.5");
    assert_runs("gen", "lines.svg", "--rate", "12k", "-o", "slow.ild");
    assert_runs("compare", "lines.svg", "slow.ild", "--rate", "12k", "--duration", "0.5");
}

TEST(a_show_brings_its_preset_rate_and_wiring_unless_others_are_given) {
    assert_runs("gen", "gen:circle", "-o", "circle.ild");
    assert_true(request_of(ARGUMENTS("circle.ild")).settings.colour_beam);
    assert_false(request_of(ARGUMENTS("circle.ild", "--preset", "lab")).settings.colour_beam);
    assert_int_equal(opened("circle.ild").signal.wiring.channel[CRT_ROLE_BLUE], 4);
    assert_int_equal(opened("circle.ild", "--channels", "y,x").signal.wiring.channel[CRT_ROLE_BLUE],
                     CRT_UNWIRED);
    assert_near(opened("circle.ild", "--rate", "12k").signal.rate_hz, 12000, 0);
}

TEST(defaults_follow_the_situation_and_yield_to_flags) {
    double tube_dwell_s = crt_scene_defaults().tracer.dwell_s;
    crt_wired_source projected = opened("gen:circle", "--preset", "laser");
    assert_int_equal(projected.signal.wiring.channel[CRT_ROLE_BLUE], 4);
    assert_near(projected.signal.rate_hz, 30000, 0);
    assert_above(projected.scene.tracer.dwell_s, 10 * tube_dwell_s);
    assert_near(opened("gen:circle").scene.tracer.dwell_s, tube_dwell_s, 0);
    assert_near(opened("gen:circle", "--preset", "laser", "--dwell", "12us").scene.tracer.dwell_s, 12e-6,
                1e-12);
    assert_near(opened("gen:cube").scene.spin_hz, 1.0 / 12, 0);
    assert_near(opened("gen:cube", "--roll", "0").scene.spin_hz, 0, 0);
    assert_near(opened("gen:cube", "--spin", "0").scene.spin_hz, 0, 0);
    assert_near(opened("gen:star").scene.spin_hz, 0, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(a_still_is_one_frame_that_is_lit_only_on_its_lines),
        scratch_test(an_animation_has_a_frame_for_each_redraw_and_the_samples_of_its_sound),
        scratch_test(waves_are_written_too),
        scratch_test(a_scene_compares_equal_to_its_show),
        scratch_test(what_the_format_cannot_hold_leaves_the_old_file),
        scratch_test(a_show_draws_on_a_tube_from_a_file_or_a_pipe),
        scratch_test(a_show_brings_its_preset_rate_and_wiring_unless_others_are_given),
        scratch_test(defaults_follow_the_situation_and_yield_to_flags),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
