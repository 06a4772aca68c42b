/* The linear light that leaves the phosphor, against closed forms. */
#include "sim/phosphor.h"
#include "tests/support/bench.h"
#include "tests/support/renderers.h"

#include <stdio.h>
#include <stdlib.h>

enum { SIDE = 256 };
static float light[SIDE * SIDE];

static void start(bench *b, const char *flags) {
    char all[256];
    snprintf(all, sizeof all, "size=256x256 %s", flags);
    bench_start(b, all);
    assert_true(renderer->configure(renderer, &b->settings, NULL));
    renderer->clear(renderer);
}

static double light_until(bench *b, double until_s) {
    bench_expose(b, renderer, until_s);
    renderer->read_light(renderer, light);
    double sum = 0;
    for (int i = 0; i < b->settings.size.width_px * b->settings.size.height_px; i++)
        sum += light[i];
    return sum;
}

/* The share of a Gaussian at `centre` that falls in each pixel of a row, within `REACH` of it. */
enum { REACH = 14 };
static int pixel_shares(double centre_px, double sigma_px, double shares[2 * REACH]) {
    int first = (int)centre_px - REACH;
    for (int i = 0; i < 2 * REACH; i++)
        shares[i] = (erf((first + i + 1 - centre_px) / sigma_px / sqrt(2)) -
                     erf((first + i - centre_px) / sigma_px / sqrt(2))) /
                    2;
    return first;
}

/* Relative L2 distance from the spot summed over the second frame, instant by instant. */
static double error_from_integral(const bench *b, double x_sigma_mm, double y_sigma_mm) {
    enum { INSTANTS = 40009 };
    const double px_per_mm = SIDE / 80.0;
    static double want[SIDE * SIDE];
    memset(want, 0, sizeof want);
    for (int k = 0; k < INSTANTS; k++) {
        float at[2];
        b->wave((1 + (k + 0.5) / INSTANTS) / 60, b->p, at);
        double across[2 * REACH], up[2 * REACH];
        int left = pixel_shares((at[0] + 1.0) * SIDE / 2, x_sigma_mm * px_per_mm, across);
        int bottom = pixel_shares((at[1] + 1.0) * SIDE / 2, y_sigma_mm * px_per_mm, up);
        for (int y = CRT_MAX(bottom, 0); y < CRT_MIN(bottom + 2 * REACH, SIDE); y++)
            for (int x = CRT_MAX(left, 0); x < CRT_MIN(left + 2 * REACH, SIDE); x++)
                want[y * SIDE + x] += up[y - bottom] * across[x - left] / INSTANTS / 60;
    }
    double difference = 0, size = 0;
    for (int i = 0; i < SIDE * SIDE; i++) {
        difference += pow(light[i] - want[i], 2);
        size += pow(want[i], 2);
    }
    return sqrt(difference / size);
}

TEST(the_picture_is_the_integral_of_the_spot) {
    static const double figures[][6] = {
        {0.8, 231, 0, 0.6, 577, 1},               /* Lissajous. */
        {0.7, 11003, 0, 0.7, 11003, CRT_TAU / 4}, /* A circle of four samples. */
        {1.6, 120, 0, 0.5, 190, 2},               /* Partly off screen. */
        {0.3, 0, 1, 0.2, 0, 2},                   /* At rest. */
    };
    for (size_t i = 0; i < CRT_COUNT(figures); i++) {
        bench b = {.rate_hz = 48000, .wave = wave_lissajous};
        memcpy(b.p, figures[i], sizeof b.p);
        start(&b, "phosphor=none spot-mm=1.2");
        light_until(&b, 2.0 / 60);
        assert_below(error_from_integral(&b, 1.2 / 2.35482, 1.2 / 2.35482), 0.02);
        bench_stop(&b);
    }
}

TEST(astigmatism_sharpens_one_axis_as_it_blurs_the_other) {
    bench b = {.rate_hz = 48000, .wave = wave_lissajous, .p = {0.8, 231, 0, 0.6, 577, 1}};
    start(&b, "phosphor=none spot-mm=1 focus=0.4 astigmatism=0.4");
    light_until(&b, 2.0 / 60);
    assert_below(error_from_integral(&b, hypot(1 / 2.35482, 0.8), 1 / 2.35482), 0.02);
    bench_stop(&b);
}

TEST(a_steady_figure_gives_back_all_its_energy) {
    uint64_t seed = 5;
    static const char *const screens[] = {"phosphor=p31", "phosphor=p31 persistence=10ms", "phosphor=p1",
                                          "phosphor=p4", "phosphor=none"};
    for (size_t i = 0; i < 2 * CRT_COUNT(screens); i++) {
        char flags[128];
        int side = (int)random_between(&seed, 40, SIDE), fps = (int)random_between(&seed, 10, 300);
        snprintf(flags, sizeof flags, "%s size=%dx%d fps=%d", screens[i / 2], side, side, fps);
        double hz = i % 2 ? 310 : 0;
        bench b = {.rate_hz = 44100, .wave = wave_lissajous, .p = {0.7, hz, 1, 0.6, 1.37 * hz, 2}};
        start(&b, flags);
        assert_near(light_until(&b, 0.3) * fps, 1, 0.006);
        bench_stop(&b);
    }
}

TEST(an_overdriven_beam_lights_only_its_crossings) {
    bench b = {.rate_hz = 48000, .wave = wave_lissajous, .p = {200, 600, 1}};
    start(&b, "phosphor=none");
    assert_near(light_until(&b, 2.0 / 60) * 60, asin(1.0 / 200) / (CRT_TAU / 4), 1e-5);
    bench_stop(&b);
}

/* Lit from p0 to p1. */
static void wave_flash(double t, const double *p, float *frame) {
    frame[0] = 0.2F;
    frame[2] = t >= p[0] && t < p[1] ? 1 : 0;
}

static double emitted_share(const crt_settings *settings, double from_s, double to_s, double now_s) {
    const crt_phosphor *phosphor = &crt_phosphors[settings->phosphor];
    double left = 0;
    for (int layer = 0; layer < phosphor->layer_count; layer++) {
        crt_afterglow terms[CRT_MAX_DECAY_TERMS];
        int count = crt_phosphor_afterglow(&phosphor->layers[layer], settings->persistence_s, terms);
        for (int i = 0; i < count; i++) {
            double tau = terms[i].time_constant_s;
            left += terms[i].share * tau / (to_s - from_s) *
                    (exp((to_s - now_s) / tau) - exp((from_s - now_s) / tau));
        }
    }
    return 1 - left;
}

TEST(a_flash_decays_as_its_phosphor_at_any_frame_rate) {
    static const int rates[] = {24, 60, 144, 1000};
    for (size_t i = 0; i < 8 * CRT_COUNT(rates); i++) {
        char flags[128];
        int fps = rates[i % CRT_COUNT(rates)];
        snprintf(flags, sizeof flags, "phosphor=%s fps=%d size=32x32 spot-mm=6 reconstruction=hold",
                 crt_phosphor_names[1 + i / CRT_COUNT(rates)], fps);
        bench b = {.rate_hz = 48000, .channel_count = 3, .wave = wave_flash, .p = {0.0125, 0.0135}};
        start(&b, flags);
        double emitted_s = 0;
        for (int frame = 1; frame <= fps / 8; frame++) {
            double now_s = (double)frame / fps;
            emitted_s += light_until(&b, now_s);
            if (now_s > b.p[1])
                assert_near(emitted_s / 0.001, emitted_share(&b.settings, b.p[0], b.p[1], now_s), 0.003);
        }
        bench_stop(&b);
    }
}

TEST(a_dose_from_earlier_frames_has_faded_as_if_they_had_been_exposed) {
    static const int ages[] = {1, 2, 3, 40};
    static float stepped[SIDE * SIDE];
    for (size_t i = 0; i < 2 * CRT_COUNT(ages); i++) {
        int age = ages[i / 2];
        bench b = {.rate_hz = 48000, .wave = wave_step};
        start(&b, i % 2 ? "phosphor=p7" : "phosphor=p31 fps=2000");
        crt_segment flash = {.to_mm = {9, 5}, .dwell_s = 1e-3F, .phase = 0.9F};
        for (int frame = 0; frame <= age; frame++)
            assert_true(renderer->expose(renderer, &(crt_segments){&flash, frame == 0, 1}, NULL));
        renderer->read_light(renderer, stepped);
        renderer->clear(renderer);
        flash.phase -= (float)age;
        assert_true(renderer->expose(renderer, &(crt_segments){&flash, 1, 1}, NULL));
        renderer->read_light(renderer, light);
        int middle = SIDE / 2 * SIDE + SIDE / 2;
        assert_near(light[middle] / stepped[middle], 1, 1e-4);
        bench_stop(&b);
    }
}

TEST(saturation_dims_a_parked_spot_and_spares_a_moving_one) {
    bench b = {.rate_hz = 48000, .wave = wave_lissajous, .p = {0.3, 0, 1}};
    start(&b, "phosphor=none spot-mm=2 saturation=20");
    double peak = 20 / (CRT_TAU * (pow(2 / 2.35482, 2) + pow(80.0 / SIDE, 2) / 12));
    assert_near(light_until(&b, 1.0 / 60) * 60, log1p(peak) / peak,
                0.003); /* The integral over a Gaussian. */
    bench_stop(&b);
    b = (bench){.rate_hz = 48000, .wave = wave_lissajous, .p = {0.9, 600, 0, 0.9, 780}};
    start(&b, "phosphor=none spot-mm=2 saturation=20");
    assert_above(light_until(&b, 1.0 / 60) * 60, 0.98);
    bench_stop(&b);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_picture_is_the_integral_of_the_spot),
        cmocka_unit_test(astigmatism_sharpens_one_axis_as_it_blurs_the_other),
        cmocka_unit_test(a_steady_figure_gives_back_all_its_energy),
        cmocka_unit_test(an_overdriven_beam_lights_only_its_crossings),
        cmocka_unit_test(a_flash_decays_as_its_phosphor_at_any_frame_rate),
        cmocka_unit_test(a_dose_from_earlier_frames_has_faded_as_if_they_had_been_exposed),
        cmocka_unit_test(saturation_dims_a_parked_spot_and_spares_a_moving_one),
    };
    return run_on_each_renderer(tests);
}
