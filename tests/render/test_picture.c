/* The finished picture, as a viewer would judge it. */
#include "sim/tube.h"
#include "tests/support/bench.h"
#include "tests/support/renderers.h"

#include <stdio.h>
#include <stdlib.h>

enum { SIDE = 400, RED = 0, GREEN = 1, BLUE = 2 };

static void start(bench *b, const char *flags) {
    char all[256];
    snprintf(all, sizeof all, "%s size=400x400", flags);
    bench_start(b, all);
    assert_true(renderer->configure(renderer, &b->settings, NULL));
    renderer->clear(renderer);
}

static const uint8_t *picture_at(bench *b, double time_s) {
    bench_expose(b, renderer, time_s);
    return renderer->read_picture(renderer);
}

static const uint8_t *pixel(const bench *b, const uint8_t *picture, double x_mm, double y_mm) {
    double px_per_mm = crt_tube_optics(&b->settings).px_per_mm;
    return picture + (ptrdiff_t)4 *
                         ((int)(SIDE / 2.0 - y_mm * px_per_mm) * SIDE + (int)(SIDE / 2.0 + x_mm * px_per_mm));
}

TEST(equal_sines_draw_a_thin_green_line_up_to_the_right) {
    bench b = {.rate_hz = 48000, .wave = wave_lissajous, .p = {0.8, 5000, 0, 0.8, 5000, 0}};
    start(&b, "");
    const uint8_t *picture = picture_at(&b, 0.1), *on_line = pixel(&b, picture, 20.1, 20.1);
    assert_above(on_line[GREEN], 200);
    assert_above(on_line[GREEN], on_line[RED] + 40);
    assert_above(pixel(&b, picture, -20.1, -20.1)[GREEN], 200);
    assert_int_equal(pixel(&b, picture, 20.1, -20.1)[GREEN], 0);
    assert_int_equal(pixel(&b, picture, 20.1, 21.3)[GREEN], 0);
    bench_stop(&b);
}

/* Two circles, 5 ms each, joined by one-sample jumps. */
static void wave_two_circles(double t, const double *p, float *frame) {
    (void)p;
    double side = fmod(t * 100, 1) < 0.5 ? 1 : -1;
    frame[0] = (float)(side * (0.6 - 0.3 * cos(CRT_TAU * 200 * t)));
    frame[1] = (float)(0.3 * sin(CRT_TAU * 200 * t));
}

/* Undoes the tone curve. */
static double exposure_of(int level) {
    double squared = pow(level / 255.0, 2);
    return squared / (1 - squared);
}

TEST(jumps_are_faint_beside_the_figures_that_they_join) {
    bench b = {.rate_hz = 48000, .wave = wave_two_circles};
    start(&b, "persistence=10ms");
    const uint8_t *picture = picture_at(&b, 0.2);
    /* Two samples light the 24 mm jump, and 240 a 75 mm circle. Mid-jump the beam is a quarter above its mean
     * speed. */
    double ratio =
        exposure_of(pixel(&b, picture, 0, -0.1)[GREEN]) / exposure_of(pixel(&b, picture, 24, 11.9)[GREEN]);
    assert_near(ratio, (2 / 24.0 / 1.27) / (240 / 75.4), 0.005);
    bench_stop(&b);
}

TEST(persistence_hides_the_seam_of_a_100_hz_circle) {
    bench b = {.rate_hz = 48000, .wave = wave_lissajous, .p = {0.7, 100, 0, 0.7, 100, CRT_TAU / 4}};
    start(&b, "preset=vintage grain=0 graticule=off spot-mm=3");
    const uint8_t *picture = picture_at(&b, 0.2);
    int least = 255, most = 0;
    for (int degree = 0; degree < 360; degree++) {
        int green =
            pixel(&b, picture, 28 * cos(CRT_TAU * degree / 360), 28 * sin(CRT_TAU * degree / 360))[GREEN];
        least = CRT_MIN(least, green);
        most = CRT_MAX(most, green);
    }
    assert_above(least, 120);
    assert_below(most - least, 10);
    bench_stop(&b);
}

/* A spot at (p1, p2) until the time p0. */
static void wave_spot(double t, const double *p, float *frame) {
    frame[0] = (float)p[1];
    frame[1] = (float)p[2];
    frame[2] = t < p[0] ? 1 : 0;
}

TEST(every_pixel_returns_to_the_unlit_level) {
    static uint8_t unlit[SIDE * SIDE * 4];
    bench b = {.rate_hz = 8000, .channel_count = 3, .wave = wave_spot, .p = {1, 0.3, 0.1}};
    start(&b, "preset=vintage");
    memcpy(unlit, picture_at(&b, 0), sizeof unlit);
    assert_memory_not_equal(picture_at(&b, 1), unlit, sizeof unlit);
    assert_memory_equal(picture_at(&b, 2), unlit, sizeof unlit);
    bench_stop(&b);
}

TEST(a_parked_spot_is_white_within_a_round_halation_ring) {
    bench b = {.rate_hz = 8000, .channel_count = 3, .wave = wave_spot, .p = {1, 0.25, -0.5}};
    start(&b, "halation=0.3 glass-mm=6");
    const uint8_t *picture = picture_at(&b, 0.2);
    assert_above(pixel(&b, picture, 10, -20)[RED], 240);
    int ring = pixel(&b, picture, 10 + 12 / sqrt(2), -20 + 12 / sqrt(2))[GREEN];
    assert_above(ring, 100);
    for (int quarter = 0; quarter < 4; quarter++) { /* The ring starts at 1.75 times the glass's thickness. */
        double x = cos(CRT_TAU * quarter / 4), y = sin(CRT_TAU * quarter / 4);
        assert_below(pixel(&b, picture, 10 + 6 * x, -20 + 6 * y)[GREEN], 10);
        assert_near(pixel(&b, picture, 10 + 12 * x, -20 + 12 * y)[GREEN], ring, 0.05 * ring);
    }
    bench_stop(&b);
}

TEST(p7_flashes_blue_and_lingers_yellow) {
    bench b = {.rate_hz = 8000, .channel_count = 3, .wave = wave_spot, .p = {0.005, 0, 0}};
    start(&b, "phosphor=p7 spot-mm=8");
    const uint8_t *spot = pixel(&b, picture_at(&b, 1.0 / 60), 0, 0);
    assert_above(spot[BLUE], spot[GREEN] + 40);
    spot = pixel(&b, picture_at(&b, 0.3), 0, 0);
    assert_above(spot[GREEN], 1.5 * spot[BLUE]);
    assert_above(spot[RED], 1.5 * spot[BLUE]);
    bench_stop(&b);
}

TEST(the_graticule_lies_on_whole_divisions) {
    bench b = {.rate_hz = 8000, .channel_count = 3, .wave = wave_spot};
    start(&b, "view-width=10.6 graticule=on illumination=1");
    const uint8_t *picture = picture_at(&b, 0.05);
    assert_above(pixel(&b, picture, 50, 15)[RED], 60);
    assert_above(pixel(&b, picture, -15, -40)[RED], 60);
    assert_int_equal(pixel(&b, picture, 15, 15)[RED], 0);
    assert_int_equal(pixel(&b, picture, 10, 45)[RED], 0);
    bench_stop(&b);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(equal_sines_draw_a_thin_green_line_up_to_the_right),
        cmocka_unit_test(jumps_are_faint_beside_the_figures_that_they_join),
        cmocka_unit_test(persistence_hides_the_seam_of_a_100_hz_circle),
        cmocka_unit_test(every_pixel_returns_to_the_unlit_level),
        cmocka_unit_test(a_parked_spot_is_white_within_a_round_halation_ring),
        cmocka_unit_test(p7_flashes_blue_and_lingers_yellow),
        cmocka_unit_test(the_graticule_lies_on_whole_divisions),
    };
    return run_on_each_renderer(tests);
}
