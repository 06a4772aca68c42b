/* The player on the real clock, with no sound. */
#include "tests/capture/signals.h"

static const crt_transport playing = {.speed = 1}, paused = {.paused = true, .speed = 1};
static const crt_player_span whole = {0};
static counter numbers;

static void finish(viewer *view) {
    assert_int_equal(view->unmarked_jumps, 0);
    crt_player_destroy(view->player);
    eventually(numbers.closed);
}

TEST(a_span_plays_no_faster_than_time_and_then_fades) {
    double start_s = crt_clock_now_s();
    viewer view = viewer_start(counter_start(&numbers, CRT_SOURCE_FILE, 10 * RATE_HZ),
                               (crt_player_span){2, 0.2}, playing);
    eventually(viewer_look(&view).state == CRT_PLAYER_ENDED);
    assert_above(crt_clock_now_s() - start_s, 0.2);
    assert_near(view.first, 2 * RATE_HZ, 0);
    assert_near(view.last, 2.2 * RATE_HZ - 1, 0.01);
    eventually((viewer_look(&view), view.blanks > 1000));
    assert_near(viewer_look(&view).position_s, 2.2, 1e-9);
    assert_near(viewer_look(&view).length_s, 10, 0);
    finish(&view);
}

TEST(loops_are_marked) {
    viewer view = viewer_start(counter_start(&numbers, CRT_SOURCE_FILE, 2400), whole,
                               (crt_transport){.loop = true, .speed = 1});
    eventually(view.cuts >= 3 || viewer_look(&view).position_s > 0.051);
    assert_true(view.cuts >= 3);
    finish(&view);
}

TEST(a_seek_while_paused_shows_what_led_up_to_it) {
    viewer view = viewer_start(counter_start(&numbers, CRT_SOURCE_FILE, 10 * RATE_HZ), whole, paused);
    crt_player_seek(view.player, 5);
    assert_near(viewer_look(&view).position_s, 5, 1e-9);
    eventually((viewer_look(&view), view.last == 5 * RATE_HZ - 1));
    crt_clock_sleep(0.05);
    assert_near(viewer_look(&view).position_s, 5, 1e-9);
    assert_int_equal(view.frames, 3 * RATE_HZ / 10);
    assert_int_equal(view.blanks, 1);
    crt_player_seek(view.player, 99);
    crt_player_set_transport(view.player, &playing);
    eventually(viewer_look(&view).state == CRT_PLAYER_ENDED);
    assert_near(view.last, 10 * RATE_HZ - 1, 0);
    crt_player_seek(view.player, 0);
    eventually((viewer_look(&view), view.last < RATE_HZ));
    finish(&view);
}

TEST(a_scene_is_read_only_just_ahead) {
    viewer view = viewer_start(counter_start(&numbers, CRT_SOURCE_SCENE, CRT_UNKNOWN_LENGTH), whole, playing);
    while (view.last < 0.2 * RATE_HZ) {
        double read_s = (double)numbers.position / RATE_HZ;
        assert_below(read_s - viewer_look(&view).position_s, 0.06);
        crt_clock_sleep(0.004);
    }
    crt_player_set_transport(view.player, &(crt_transport){.speed = 0.001});
    eventually((double)numbers.position / RATE_HZ - viewer_look(&view).position_s < 0.001);
    finish(&view);
}

TEST(a_stalled_pipe_blocks_nothing_and_loses_nothing) {
    crt_source *source = counter_start(&numbers, CRT_SOURCE_PIPE, RATE_HZ);
    numbers.stall_at = 1000;
    viewer view = viewer_start(source, whole, playing);
    eventually(viewer_look(&view).state == CRT_PLAYER_WAITING && view.frames > 0 && view.blanks > 0);
    numbers.stall_at = 5000;
    eventually((viewer_look(&view), view.frames >= 5000));
    assert_int_equal(view.cuts + view.unmarked_jumps, 0);
    crt_player_destroy(view.player);
    assert_false(numbers.closed);
    numbers.stall_at = INT64_MAX;
    eventually(numbers.closed);
}

TEST(a_failure_is_reported) {
    crt_source *source = counter_start(&numbers, CRT_SOURCE_FILE, RATE_HZ);
    numbers.fail_at = 1000;
    viewer view = viewer_start(source, whole, playing);
    eventually(viewer_look(&view).state == CRT_PLAYER_FAILED);
    crt_player_status status = viewer_look(&view);
    assert_string_equal(status.message.text, "the counter broke");
    assert_true(view.last >= 999);
    finish(&view);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_span_plays_no_faster_than_time_and_then_fades),
        cmocka_unit_test(loops_are_marked),
        cmocka_unit_test(a_seek_while_paused_shows_what_led_up_to_it),
        cmocka_unit_test(a_scene_is_read_only_just_ahead),
        cmocka_unit_test(a_stalled_pipe_blocks_nothing_and_loses_nothing),
        cmocka_unit_test(a_failure_is_reported),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
