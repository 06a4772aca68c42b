#include "generator/scene.h"
#include "tests/generator/scenes.h"

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

static crt_beam_sample samples[RATE_HZ], again[RATE_HZ];

TEST(every_scene_is_the_same_however_it_is_read) {
    crt_scene_options options = OPTIONS("clock-time", "10:09", "spin", "0.3", "scroll", "2", "refresh",
                                        "53.7", "x-wave", "noise", "y-wave", "chirp", "level", "0.7");
    uint64_t seed = 1;
    for (const crt_scene *scene = crt_scenes; scene->name; scene++) {
        char name[64];
        snprintf(name, sizeof name, CRT_SCENE_PREFIX "%s", scene->name);
        crt_source *whole = open_scene(name, options, seed % 2),
                   *pieces = open_scene(name, options, seed % 2);
        read_scene(whole, samples, RATE_HZ);
        for (size_t done = 0, part; done < RATE_HZ; done += part) {
            part = (size_t)fmin(random_between(&seed, 0, 1500), (double)(RATE_HZ - done));
            read_scene(pieces, again + done, part);
        }
        assert_memory_equal(samples, again, sizeof samples);
        for (int trial = 0; trial < 10; trial++) {
            int64_t frame = (int64_t)random_between(&seed, 0, RATE_HZ - 2000);
            read_scene_at(pieces, frame, again, 2000);
            assert_memory_equal(samples + frame, again, 2000 * sizeof *again);
        }
        float peak = 0;
        for (int i = 0; i < RATE_HZ; i++)
            peak = fmaxf(peak, fmaxf(fabsf(samples[i].x), fabsf(samples[i].y)));
        assert_below(peak, 0.7 + 1e-6);
        assert_above(peak, 0.6);
        read_scene_at(whole, (int64_t)1e6 * RATE_HZ, samples, 1); /* Reading that far would take hours. */
        whole->close(whole);
        pieces->close(pieces);
    }
}

TEST(a_circle_is_a_pure_tone_at_any_refresh_rate) {
    crt_source *circle = open_scene("gen:circle", OPTIONS("refresh", "440.1"), false);
    read_scene(circle, samples, RATE_HZ);
    for (int i = 0; i < RATE_HZ; i++) {
        assert_near(samples[i].x, cos(CRT_TAU * 440.1 * i / RATE_HZ), 2e-5);
        assert_near(samples[i].y, sin(CRT_TAU * 440.1 * i / RATE_HZ), 2e-5);
    }
    circle->close(circle);
}

TEST(a_held_scene_is_its_moment_turned_by_the_rotation) {
    crt_source *star = open_scene("gen:star", OPTIONS("spin", "0.5", "hold", "0.5", "rotate", "90"), true);
    read_scene_at(star, 12345, samples, REDRAW_FRAMES);
    assert_below(distance_to_lit(samples, REDRAW_FRAMES, 0, -1), 0.01);
    star->close(star);
}

static void assert_hands_show(crt_source *clock, int64_t frame, double time_of_day_s) {
    read_scene_at(clock, frame, samples, RATE_HZ / 10);
    const double turns[] = {time_of_day_s / 43200, time_of_day_s / 3600};
    for (int hand = 0; hand < 2; hand++) {
        double x = sin(CRT_TAU * turns[hand]), y = cos(CRT_TAU * turns[hand]);
        assert_below(distance_to_lit(samples, RATE_HZ / 10, 0.4 * x, 0.4 * y), 0.05);
        assert_above(distance_to_lit(samples, RATE_HZ / 10, -0.4 * x, -0.4 * y), 0.1);
    }
    clock->close(clock);
}

TEST(the_clock_shows_local_time_or_the_time_given) {
    const int zone_s = 5 * 3600 + 1800, wanted_s = 10 * 3600 + 8 * 60;
    setenv("TZ", "IST-5:30", 1);
    int64_t wait_s = 86400 + wanted_s - (time(NULL) + zone_s) % 86400;
    assert_hands_show(open_scene("gen:clock", OPTIONS("refresh", "10"), true), wait_s * RATE_HZ, wanted_s);
    assert_hands_show(open_scene("gen:clock", OPTIONS("clock-time", "15:35:59.5"), true), 0, 56160);
    const char *const wrong[] = {
        "10", "24:00", "10:60", "10:", "10:09:", "1:2:3:4", "-1:00", "10:09pm", "10.30"};
    for (size_t i = 0; i < CRT_COUNT(wrong); i++) {
        crt_scene_options options = OPTIONS("clock-time", wrong[i]);
        assert_false(crt_scene_clock_time(&options, &(double){0}, NULL));
    }
}

/* A circle at 60 Hz moves 0.008 a frame. */
TEST(options_change_without_a_click) {
    const char *const changes[][3] = {
        {"gen:circle", "level", "0.2"},        {"gen:circle", "invert-x", "on"},
        {"gen:circle", "rotate", "170"},       {"gen:circle", "refresh", "77"},
        {"gen:circle", "beam-speed", "500"},   {"gen:lissajous", "x-cycles", "2"},
        {"gen:function", "frequency", "71"},   {"gen:function", "y-phase", "180"},
        {"gen:function", "x-wave", "triangle"}};
    for (size_t i = 0; i < CRT_COUNT(changes); i++) {
        crt_source *scene = open_scene(changes[i][0], OPTIONS("frequency", "60", "x-cycles", "1"), false);
        read_scene_at(scene, 0, again, RATE_HZ);
        read_scene_at(scene, 0, samples, 5555);
        crt_scene_options changed = OPTIONS("frequency", "60", "x-cycles", "1", changes[i][1], changes[i][2]);
        assert_true(crt_scene_configure(scene, &changed, NULL));
        read_scene(scene, samples + 5555, RATE_HZ - 5555);
        assert_below(longest_step(samples, RATE_HZ), 0.025);
        assert_memory_not_equal(samples + RATE_HZ - 100, again + RATE_HZ - 100, 100 * sizeof *again);
        scene->close(scene);
    }
}

static void *turn_knobs(void *scene) {
    crt_scene_options options = crt_scene_defaults();
    for (options.corner_count = 100; options.corner_count > 3; crt_scene_get_report(scene)) {
        options.corner_count--;
        crt_scene_configure(scene, &options, NULL);
    }
    return NULL;
}

TEST(the_last_options_from_another_thread_win) {
    crt_source *polygon = open_scene("gen:polygon", OPTIONS("corners", "4"), true);
    pthread_t thread;
    assert_int_equal(pthread_create(&thread, NULL, turn_knobs, polygon), 0);
    read_scene(polygon, samples, RATE_HZ);
    pthread_join(thread, NULL);
    read_scene(polygon, samples, RATE_HZ);
    assert_near(distance_to_lit(samples + RATE_HZ / 2, REDRAW_FRAMES, 0, 0), 0.9 / 2, 1e-3);
    polygon->close(polygon);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_scene_is_the_same_however_it_is_read),
                                       cmocka_unit_test(a_circle_is_a_pure_tone_at_any_refresh_rate),
                                       cmocka_unit_test(a_held_scene_is_its_moment_turned_by_the_rotation),
                                       cmocka_unit_test(the_clock_shows_local_time_or_the_time_given),
                                       cmocka_unit_test(options_change_without_a_click),
                                       cmocka_unit_test(the_last_options_from_another_thread_win)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
