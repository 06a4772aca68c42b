#include "generator/scene.h"
#include "tests/support/check.h"

#include <stdlib.h>
#include <time.h>

enum { RATE_HZ = 192000, REDRAW_FRAMES = RATE_HZ / 60 };

static float frames[2 * REDRAW_FRAMES][2];

static void read_two_redraws(crt_source *clock, int64_t first_frame) {
    assert_int_equal(clock->seek(clock, first_frame, NULL), first_frame);
    assert_int_equal(clock->read(clock, frames[0], 2 * REDRAW_FRAMES, NULL), 2 * REDRAW_FRAMES);
}

TEST(the_beam_never_jumps_or_leaves_full_scale) {
    crt_source *clock = crt_scene_open("clock", 0, NULL);
    assert_near(clock->rate_hz, RATE_HZ, 0);
    uint64_t seed = 1;
    for (int trial = 0; trial < 50; trial++) {
        read_two_redraws(clock, (int64_t)random_between(&seed, 0, 43200) * RATE_HZ);
        for (int i = 1; i < REDRAW_FRAMES; i++) {
            assert_below(hypotf(frames[i][0], frames[i][1]), 1);
            assert_below(hypotf(frames[i][0] - frames[i - 1][0], frames[i][1] - frames[i - 1][1]), 0.01);
        }
    }
    clock->close(clock);
}

static double distance_to_trace(double turn, double radius) {
    double nearest = INFINITY;
    for (int i = 0; i < REDRAW_FRAMES; i++)
        nearest = fmin(nearest, hypot(frames[i][0] - radius * sin(CRT_TAU * turn),
                                      frames[i][1] - radius * cos(CRT_TAU * turn)));
    return nearest;
}

TEST(the_hands_show_local_time) {
    const int zone_s = 5 * 3600 + 1800, wanted_s = 10 * 3600 + 8 * 60;
    setenv("TZ", "IST-5:30", 1);
    crt_source *clock = crt_scene_open("clock", 0, NULL);
    read_two_redraws(clock, (86400 + wanted_s - (time(NULL) + zone_s) % 86400) * (int64_t)RATE_HZ);
    assert_below(distance_to_trace(wanted_s / 43200.0, 0.48), 0.01);
    assert_below(distance_to_trace(8 / 60.0, 0.74), 0.02);
    assert_above(distance_to_trace(0.5, 0.45), 0.2); /* Between the tail of the second hand and the 6. */
    clock->close(clock);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(the_beam_never_jumps_or_leaves_full_scale),
                                       cmocka_unit_test(the_hands_show_local_time)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
