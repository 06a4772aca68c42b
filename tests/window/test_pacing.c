#include "app/window/diagnosis.h"
#include "app/window/pacer.h"
#include "tests/support/check.h"

static const crt_pacer sixty = {.tick_hz = 60, .frames_per_tick = 1};

/* The worst case: frames become ready just as the display ticks. */
TEST(jitter_gives_one_frame_a_refresh) {
    crt_pacer pacer = sixty;
    uint64_t seed = 1;
    int64_t exposed = 0, uneven = 0;
    for (int tick = 1; tick <= 3600; tick++) {
        double now_s = (tick + random_between(&seed, -0.2, 0.2)) / 60;
        int64_t count =
            crt_pacer_take(&pacer, now_s, (int64_t)(tick + random_between(&seed, -0.4, 0.4)) - exposed);
        exposed += count;
        uneven += count != 1;
    }
    assert_in_range(uneven, 0, 1);
    assert_in_range(exposed, 3598, 3600);
}

TEST(a_swap_that_never_blocks_does_not_spin) {
    crt_pacer pacer = sixty;
    int64_t exposed = 0, turns = 0;
    for (; pacer.next_s < 10 && turns < 10000; turns++)
        exposed += crt_pacer_take(&pacer, pacer.next_s, (int64_t)(pacer.next_s * 60) - exposed);
    assert_in_range(exposed, 598, 600);
    assert_in_range(turns, 598, 610);
}

TEST(a_backlog_goes_at_once) {
    crt_pacer pacer = sixty;
    assert_int_equal(crt_pacer_take(&pacer, 30, 15), 14);
    assert_near(pacer.next_s, 30, 1.0 / 60);
}

TEST(slow_motion_moves_between_samples) {
    crt_pacer pacer = sixty;
    pacer.burst_frames = 12;
    int64_t exposed = 0;
    for (int tick = 12; tick < 600; tick++, exposed++)
        assert_int_equal(crt_pacer_take(&pacer, tick / 60.0, tick / 12 * 12 - exposed), 1);
}

static const char *diagnose(crt_diagnosis *diagnosis, double now_s, crt_player_state player,
                            crt_beam_state beam) {
    crt_diagnosis_update(diagnosis, now_s, CRT_SOURCE_LIVE, &(crt_player_status){.state = player},
                         &(crt_scope_status){.beam = beam});
    return diagnosis->shown.text;
}

TEST(a_dark_screen_is_explained_without_flicker) {
    crt_diagnosis diagnosis = {0};
    for (int i = 0; i < 40; i++)
        assert_string_equal(
            diagnose(&diagnosis, i / 4.0, CRT_PLAYER_RUNNING, i % 3 ? CRT_BEAM_SILENT : CRT_BEAM_DRAWING),
            "");
    static const struct {
        crt_player_state player;
        crt_beam_state beam;
        const char *words;
    } cases[] = {{CRT_PLAYER_DEVICE_LOST, CRT_BEAM_NO_SAMPLES, "device is lost"},
                 {CRT_PLAYER_RUNNING, CRT_BEAM_SILENT, "permission"},
                 {CRT_PLAYER_RUNNING, CRT_BEAM_OFF_SCREEN, "off the screen"},
                 {CRT_PLAYER_RUNNING, CRT_BEAM_BLANKED, "blanked"},
                 {CRT_PLAYER_RUNNING, CRT_BEAM_UNTRIGGERED, "not triggered"}};
    for (int i = 0; i < 5; i++) {
        diagnose(&diagnosis, 20 + 2 * i, cases[i].player, cases[i].beam);
        assert_contains(diagnose(&diagnosis, 21 + 2 * i, cases[i].player, cases[i].beam), cases[i].words);
    }
    assert_string_equal(diagnose(&diagnosis, 30, CRT_PLAYER_RUNNING, CRT_BEAM_DRAWING), "");
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(jitter_gives_one_frame_a_refresh),
                                       cmocka_unit_test(a_swap_that_never_blocks_does_not_spin),
                                       cmocka_unit_test(a_backlog_goes_at_once),
                                       cmocka_unit_test(slow_motion_moves_between_samples),
                                       cmocka_unit_test(a_dark_screen_is_explained_without_flicker)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
