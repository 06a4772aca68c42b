/* Playing and recording at once, through a private PulseAudio. */
#include "capture/device/duplex.h"
#include "tests/support/check.h"
#include "tests/support/sound_server.h"

#include <signal.h>
#include <stdlib.h>

enum { RATE_HZ = 48000, FRAMES = RATE_HZ / 2 };

static const double buffer_s = 0.3;
static float sent[FRAMES][2];

static crt_duplex *open_loop(int x_channel, int y_channel) {
    for (int i = 0; i < FRAMES; i++)
        for (int c = 0; c < 2; c++)
            sent[i][c] = 0.5F + 0.1F * crt_noise(2 * i + c);
    crt_error err = {""};
    crt_duplex *duplex = crt_duplex_open(
        &(crt_duplex_desc){"device", "monitor", RATE_HZ, buffer_s, {x_channel, y_channel}}, &err);
    assert_string_equal(err.text, "");
    return duplex;
}

/* Gives the frame at which the sound begins. */
static size_t go_round(crt_duplex *duplex, crt_round_trip *trip) {
    *trip = (crt_round_trip){.sent = *sent, .sent_frames = FRAMES, .tail_s = 1};
    assert_true(crt_duplex_run(duplex, trip, NULL));
    crt_duplex_close(duplex);
    size_t first = 0;
    while (2 * first < trip->heard.count && trip->heard.items[2 * first] == 0)
        first++;
    assert_true(2 * (first + FRAMES) < trip->heard.count);
    return first;
}

TEST(samples_return_unchanged_after_the_buffers) {
    crt_round_trip trip;
    size_t first = go_round(open_loop(0, 1), &trip);
    assert_memory_equal(trip.heard.items + 2 * first, sent, sizeof sent);
    assert_above((double)first / RATE_HZ, buffer_s / 2);
    assert_below((double)first / RATE_HZ, 3 * buffer_s);
    free(trip.heard.items);
}

TEST(the_chosen_channels_are_kept_and_wild_samples_are_tamed) {
    crt_duplex *duplex = open_loop(1, 5);
    sent[1][1] = NAN;
    sent[2][1] = -40;
    crt_round_trip trip;
    size_t first = go_round(duplex, &trip);
    const float want[] = {sent[0][1], 0, 0, 0, -1, 0};
    assert_memory_equal(trip.heard.items + 2 * first, want, sizeof want);
    free(trip.heard.items);
}

TEST(a_missing_input_is_named_with_the_choices) {
    crt_error err;
    assert_null(crt_duplex_open(&(crt_duplex_desc){"device", "device:gone", 0, buffer_s, {0, 1}}, &err));
    assert_contains(err.text, "input device:gone: no such device");
    assert_contains(err.text, "device:loop.monitor");
}

static void freeze_server(const char *verb, double done_s, double total_s) {
    (void)verb, (void)total_s;
    if (done_s > 0)
        sound_server_signal(SIGSTOP);
}

TEST(a_server_that_freezes_ends_the_run) {
    crt_duplex *duplex = open_loop(0, 1);
    crt_round_trip trip = {
        .sent = *sent, .sent_frames = FRAMES, .tail_s = 600, .show_progress = freeze_server};
    crt_error err;
    assert_false(crt_duplex_run(duplex, &trip, &err));
    assert_contains(err.text, "has stopped");
    sound_server_signal(SIGCONT);
    crt_duplex_close(duplex);
    free(trip.heard.items);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(samples_return_unchanged_after_the_buffers),
        cmocka_unit_test(the_chosen_channels_are_kept_and_wild_samples_are_tamed),
        cmocka_unit_test(a_missing_input_is_named_with_the_choices),
        cmocka_unit_test(a_server_that_freezes_ends_the_run),
    };
    return cmocka_run_group_tests(tests, sound_server_enter, sound_server_leave);
}
