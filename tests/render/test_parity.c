/* The CPU renderer against the OpenGL one, and against itself on other threads and instructions. */
#include "render/choice.h"
#include "render/cpu/cpu_renderer.h"
#include "render/cpu/kernels.h"
#include "sim/preset.h"
#include "tests/support/bench.h"
#include "tests/support/check.h"

#include <stdio.h>
#include <stdlib.h>

enum { MOST_PX = 1000 * 300 };

typedef struct frame {
    int px_count;
    float light[MOST_PX];
    uint8_t rgba[4 * MOST_PX];
} frame;

static frame want, got;
static crt_renderer *gl;

/* Curves, jumps that ring, a dwell, and a part that is off screen. */
static void wave_drawing(double t, const double *p, float *at) {
    double turn = fmod(t * 83, 1);
    wave_lissajous(turn < 0.9 ? t : 0, p, at);
    at[0] = turn < 0.4 ? 0.3F * at[0] - 0.5F : at[0];
}

static void wave_painting(double t, const double *p, float *at) {
    wave_drawing(t, p, at);
    for (int primary = 0; primary < CRT_PRIMARIES; primary++)
        at[2 + primary] = (float)(0.5 + sin(CRT_TAU * (290 * t + primary / 3.0)));
}

static void draw(crt_renderer *renderer, const char *flags, frame *result) {
    bench b = {.rate_hz = 48000, .wave = wave_drawing, .p = {1.3, 131, 0.2, 0.8, 377, 0.3}};
    if (settings_with(flags).colour_beam) {
        b.channels = "x,y,red,green,blue";
        b.wave = wave_painting;
    }
    bench_start(&b, flags);
    assert_true(renderer->configure(renderer, &b.settings, NULL));
    renderer->clear(renderer);
    bench_expose(&b, renderer, 5 / b.settings.fps);
    result->px_count = b.settings.size.width_px * b.settings.size.height_px;
    memcpy(result->rgba, renderer->read_picture(renderer), 4 * (size_t)result->px_count);
    renderer->read_light(renderer, result->light);
    bench_stop(&b);
}

static void draw_on_cpu(crt_cpu_options options, const char *flags, frame *result) {
    crt_renderer *cpu = crt_cpu_renderer_create(options, NULL);
    assert_non_null(cpu);
    draw(cpu, flags, result);
    cpu->destroy(cpu);
}

/* OpenGL snaps corners to 1/256 of a pixel, which on the steep side of a bright trace is worth a level or
 * two. */
static void assert_alike(const char *flags, double light_tolerance, int level_tolerance) {
    double difference = 0, size = 0, level_sum = 0;
    for (int i = 0; i < want.px_count; i++) {
        difference += pow(got.light[i] - want.light[i], 2);
        size += pow(want.light[i], 2);
    }
    for (int i = 0; i < 4 * want.px_count; i++) {
        if (abs(got.rgba[i] - want.rgba[i]) > level_tolerance)
            fail_msg("%s: pixel %d is %d, not %d", flags, i / 4, got.rgba[i], want.rgba[i]);
        level_sum += abs(got.rgba[i] - want.rgba[i]);
    }
    assert_below(sqrt(difference / size), light_tolerance);
    assert_below(level_sum / want.px_count, 0.1);
}

TEST(the_two_renderers_agree_on_every_preset) {
    crt_preset_info preset;
    for (size_t i = 0; crt_preset_at(i, &preset); i++) {
        char flags[128];
        snprintf(flags, sizeof flags, "preset=%s size=501x403", preset.name);
        draw(gl, flags, &want);
        draw_on_cpu(crt_cpu_defaults(), flags, &got);
        assert_alike(flags, 0.003, 2);
    }
}

TEST(they_agree_at_any_size_and_with_any_planes) {
    static const char *const set_ups[] = {
        "preset=vintage size=16x16",
        "preset=radar size=500x400 view-width=5 view-height=4",
        "preset=vintage size=77x130",
        "preset=vintage size=500x400 view-width=5 view-height=4 colour-beam=on",
        "preset=laser size=200x160 persistence=off",
        "preset=laser size=200x160 persistence=1ms",
        "preset=vintage size=250x250 focus=0.6 astigmatism=0.5",
        "preset=vintage size=1000x300 view-width=2 view-height=1",
        "preset=radar size=200x160 fps=20000 persistence=off"};
    for (size_t i = 0; i < CRT_COUNT(set_ups); i++) {
        draw(gl, set_ups[i], &want);
        draw_on_cpu(crt_cpu_defaults(), set_ups[i], &got);
        assert_alike(set_ups[i], 0.004, 2);
    }
}

/* The halo is most of the picture's area, so it weighs most in the mean. */
TEST(a_resized_picture_is_the_one_drawn_at_that_size) {
    const char *flags = "preset=radar size=400x320";
    draw(gl, flags, &want);
    draw(gl, "preset=radar size=500x500", &got);
    crt_settings settings = settings_with(flags);
    assert_true(gl->configure(gl, &settings, NULL));
    const uint8_t *rgba = gl->read_picture(gl);
    double level_sum = 0;
    for (int i = 0; i < 4 * want.px_count; i++)
        level_sum += abs(rgba[i] - want.rgba[i]);
    assert_below(level_sum / (3 * want.px_count), 1);
}

TEST(the_thread_count_changes_no_bit) {
    const char *flags = "preset=radar size=333x290";
    draw_on_cpu((crt_cpu_options){.thread_count = 1}, flags, &want);
    for (int count = 2; count < 8; count += 5) {
        draw_on_cpu((crt_cpu_options){.thread_count = count}, flags, &got);
        assert_memory_equal(got.rgba, want.rgba, 4 * (size_t)want.px_count);
        assert_memory_equal(got.light, want.light, sizeof(float) * (size_t)want.px_count);
    }
}

TEST(every_instruction_set_draws_the_same_at_every_width) {
    for (int width = 96; width < 112; width++) {
        static const char *const presets[] = {"radar", "vintage", "laser"};
        char flags[128];
        snprintf(flags, sizeof flags, "preset=%s size=%dx90", presets[width % 3], width);
        draw_on_cpu((crt_cpu_options){1, 0}, flags, &want);
        for (int set = 0; crt_kernels_at(set); set++) {
            draw_on_cpu((crt_cpu_options){1, set}, flags, &got);
            assert_alike(crt_kernels_at(set)->name, 1e-4, 1);
        }
    }
}

TEST(a_race_leaves_one_renderer_with_a_dark_screen) {
    crt_settings settings = settings_with("size=64x64");
    crt_renderer *winner = crt_renderer_race(crt_renderer_open(CRT_RENDERER_CPU, &settings, true, NULL),
                                             crt_renderer_open(CRT_RENDERER_CPU, &settings, true, NULL));
    winner->read_light(winner, got.light);
    for (int i = 0; i < 64 * 64; i++)
        assert_near(got.light[i], 0, 0);
    winner->destroy(winner);
}

int main(void) {
    gl = crt_gl_renderer_create_headless(NULL);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_two_renderers_agree_on_every_preset),
        cmocka_unit_test(they_agree_at_any_size_and_with_any_planes),
        cmocka_unit_test(a_resized_picture_is_the_one_drawn_at_that_size),
        cmocka_unit_test(the_thread_count_changes_no_bit),
        cmocka_unit_test(every_instruction_set_draws_the_same_at_every_width),
        cmocka_unit_test(a_race_leaves_one_renderer_with_a_dark_screen),
    };
    int failed = gl ? cmocka_run_group_tests(tests, NULL, NULL) : 1;
    if (gl)
        gl->destroy(gl);
    return failed;
}
