/* The colour beam's light and picture. */
#include "tests/support/bench.h"
#include "tests/support/renderers.h"

#include <stdio.h>

enum { SIDE = 160, RED = 0, GREEN = 1, BLUE = 2 };

typedef struct view {
    double light_s;
    double exposure[3]; /* Over the picture, with the camera's curve undone. */
    int core[3];        /* The brightest pixel. */
} view;

/* A circle of radius p3 in the colour p0, p1, p2. */
static void wave_ring(double t, const double *p, float *frame) {
    wave_lissajous(t, (double[]){p[3], 600, 0, p[3], 600, CRT_TAU / 4}, frame);
    for (int primary = RED; primary <= BLUE; primary++)
        frame[2 + primary] = (float)p[primary];
}

static view look_at(bench b, const char *flags) {
    char all[256];
    snprintf(all, sizeof all, "%s size=160x160", flags);
    b.rate_hz = 24000;
    b.wave = wave_ring;
    b.channels = b.channels ? b.channels : "x,y,red,green,blue";
    bench_start(&b, all);
    assert_true(renderer->configure(renderer, &b.settings, NULL));
    renderer->clear(renderer);
    bench_expose(&b, renderer, 0.2);
    static float light[SIDE * SIDE];
    renderer->read_light(renderer, light);
    const uint8_t *pixel = renderer->read_picture(renderer);
    view seen = {0};
    for (int i = 0; i < SIDE * SIDE; i++, pixel += 4) {
        seen.light_s += light[i];
        for (int primary = RED; primary <= BLUE; primary++) {
            double share = pow(pixel[primary] / 255.0, 2);
            seen.exposure[primary] += share / (1 - share);
            seen.core[primary] = CRT_MAX(seen.core[primary], pixel[primary]);
        }
    }
    bench_stop(&b);
    return seen;
}

TEST(linear_light_is_that_of_the_brightest_primary_whatever_the_phosphor) {
    const char *flags = "preset=laser phosphor=p38 saturation=10";
    assert_near(60 * look_at((bench){.p = {1, 1, 1, 0.7}}, flags).light_s, 1, 2e-3);
    assert_near(60 * look_at((bench){.p = {0, 0, 1, 0.7}}, flags).light_s, 1, 2e-3);
    assert_near(60 * look_at((bench){.p = {0.5, 0.2, 0, 0.7}}, flags).light_s, 0.5, 2e-3);
}

TEST(each_primary_gives_the_same_exposure_at_any_frame_rate_and_persistence) {
    static const char *const timings[] = {"persistence=off", "persistence=1ms", "persistence=20ms",
                                          "persistence=20ms fps=200"};
    /* 800 for each share of the beam on a mm², at four pixels to a mm². Crosstalk takes up to 4%. */
    const double want = 800 * 0.2 * 4;
    for (size_t i = 0; i < CRT_COUNT(timings); i++)
        for (int primary = RED; primary <= BLUE; primary++) {
            char flags[128];
            snprintf(flags, sizeof flags, "colour-beam=on spot-mm=2 exposure=0.2 %s", timings[i]);
            bench b = {.p = {0, 0, 0, 0.7}};
            b.p[primary] = 1;
            view seen = look_at(b, flags);
            assert_near(seen.exposure[primary] / want, 1, 0.05);
            assert_below(seen.exposure[(primary + 1) % 3], 0.02 * want);
        }
}

TEST(bright_lines_keep_their_hue) {
    view white = look_at((bench){.p = {1, 1, 1, 0.7}}, "preset=laser");
    assert_above(white.core[RED], 235);
    assert_near(white.core[GREEN], white.core[RED], 1);
    assert_near(white.core[BLUE], white.core[RED], 1);
    view cyan = look_at((bench){.p = {0, 1, 1, 0.7}}, "preset=laser");
    assert_near(cyan.core[GREEN], cyan.core[BLUE], 3);
    assert_below(cyan.core[RED], 70);
    view orange = look_at((bench){.p = {1, 0.25, 0, 0.7}}, "preset=laser");
    assert_above(orange.core[RED], 235);
    assert_near(orange.core[GREEN], 150, 25);
    assert_below(orange.core[BLUE], 50);
}

TEST(a_parked_beam_burns_white) {
    view red = look_at((bench){.p = {1, 0, 0, 0}}, "preset=laser view-width=1 view-height=1");
    assert_above(red.core[GREEN], 200);
    assert_above(red.core[BLUE], 200);
}

TEST(without_colour_channels_the_beam_is_green) {
    view plain = look_at((bench){.channels = "x,y,-,-,-", .p = {1, 0, 0, 0.7}}, "preset=laser");
    view green = look_at((bench){.p = {0, 1, 0, 0.7}}, "preset=laser");
    assert_memory_equal(plain.core, green.core, sizeof plain.core);
    assert_near(60 * plain.light_s, 1, 2e-3);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(linear_light_is_that_of_the_brightest_primary_whatever_the_phosphor),
        cmocka_unit_test(each_primary_gives_the_same_exposure_at_any_frame_rate_and_persistence),
        cmocka_unit_test(bright_lines_keep_their_hue),
        cmocka_unit_test(a_parked_beam_burns_white),
        cmocka_unit_test(without_colour_channels_the_beam_is_green),
    };
    return run_on_each_renderer(tests);
}
