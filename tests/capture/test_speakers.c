/* Real playback through PortAudio, recorded from a private PulseAudio. */
#include "capture/device/speaker.h"
#include "tests/capture/signals.h"
#include "tests/support/sound_server.h"

#include <signal.h>

static const crt_transport aloud = {.audible = true, .volume = 1, .speed = 1};
static counter music;

typedef struct recording {
    crt_source *source;
    float last[2];
} recording;

static recording start_recording(void) {
    return (recording){.source = open_source("monitor", (crt_capture_options){0})};
}

/* Records the next frame, and gives its left sample. */
static float record(recording *self) {
    float frame[2];
    assert_int_equal(self->source->read(self->source, frame, 1, NULL), 1);
    memcpy(self->last, frame, sizeof frame);
    return frame[0];
}

static void record_until(recording *self, float level, float tolerance) {
    for (int frame = 0; !(fabsf(record(self) - level) <= tolerance); frame++)
        assert_true(frame < 20 * RATE_HZ);
}

static crt_speaker *open_speaker(double rate_hz) {
    crt_speaker *speaker = crt_speaker_open(&(crt_speaker_desc){"device:loop", rate_hz, 2, false}, NULL);
    assert_true(crt_stream_await_open(crt_speaker_stream(speaker), NULL));
    return speaker;
}

TEST(samples_arrive_exactly_and_wild_ones_do_not) {
    const float sent[][2] = {{0.25F, -0.5F}, {3e38F, -2}, {0.125F, 0.75F}, {NAN, INFINITY}};
    static const float lead_in[RATE_HZ / 5][2];
    recording heard = start_recording();
    crt_speaker *speaker = open_speaker(RATE_HZ);
    eventually(crt_speaker_write(speaker, lead_in[0], CRT_COUNT(lead_in)) > 0);
    eventually(crt_speaker_write(speaker, sent[0], CRT_COUNT(sent)) == CRT_COUNT(sent));
    record_until(&heard, 0.25F, 0);
    assert_near(heard.last[1], -0.5, 0);
    assert_near(record(&heard), 1, 0);
    assert_near(heard.last[1], -1, 0);
    assert_near(record(&heard), 0.125, 0);
    assert_near(record(&heard), 0.125, 0.001);
    assert_near(heard.last[1], 0.75, 0.005);
    crt_speaker_close(speaker);
    heard.source->close(heard.source);
}

TEST(a_named_output_stays_when_the_default_moves_on) {
    crt_speaker *speaker = open_speaker(RATE_HZ);
    (void)pactl("set-default-sink", "room");
    eventually(strstr(pactl("list", "short", "sink-inputs"), "\t0\t")); /* The number of the sink "loop". */
    crt_speaker_close(speaker);
}

TEST(a_rate_that_the_device_lacks_keeps_its_pitch) {
    enum { FAST_HZ = 768000, TONE_HZ = 1000 };
    static float tone[FAST_HZ * 3 / 4][2];
    for (size_t i = 0; i < CRT_COUNT(tone); i++)
        tone[i][0] = (float)(0.5 * sin(CRT_TAU * TONE_HZ * (double)i / FAST_HZ));
    recording heard = start_recording();
    crt_speaker *speaker = open_speaker(FAST_HZ);
    eventually(crt_speaker_write(speaker, tone[0], CRT_COUNT(tone)) == CRT_COUNT(tone));
    record_until(&heard, 0.5F, 0.002F);
    int rises = 0;
    for (int audible = 0; audible < RATE_HZ / 10; audible += heard.last[0] != 0) { /* An underrun is zeros. */
        float before = heard.last[0];
        rises += record(&heard) > 0.25F && before <= 0.25F;
    }
    assert_near(rises, TONE_HZ * 0.1, 3);
    crt_speaker_close(speaker);
    heard.source->close(heard.source);
}

/* Steady levels, so that any step in the recording is a click. */
static float two_levels(int64_t frame, int channel) {
    return (frame < 100 * RATE_HZ) == (channel == 0) ? 0.8F : -0.8F;
}

static viewer play(float (*waveform)(int64_t, int)) {
    crt_source *source = counter_start(&music, CRT_SOURCE_FILE, 200 * RATE_HZ);
    music.waveform = waveform;
    return viewer_start(source, (crt_player_span){0}, aloud);
}

/* An underrun of the server's own, on a loaded machine, is a step to exactly 0 and back. */
static void record_smoothly_until(recording *self, float level) {
    for (int frame = 0; fabsf(self->last[0] - level) > 1e-4F; frame++) {
        float before = self->last[0], now = record(self);
        assert_true(frame < 20 * RATE_HZ);
        if (before != 0 && now != 0)
            assert_near(now, before, 0.01);
    }
}

TEST(pause_seek_and_volume_do_not_click) {
    recording heard = start_recording();
    viewer view = play(two_levels);
    record_smoothly_until(&heard, 0.8F);
    assert_near(heard.last[1], -0.8, 0.001);
    assert_true(viewer_look(&view).sounding);
    crt_player_seek(view.player, 150);
    record_smoothly_until(&heard, -0.8F);
    crt_player_set_transport(view.player, &(crt_transport){.audible = true, .volume = 0.5, .speed = 1});
    record_smoothly_until(&heard, -0.4F);
    crt_player_set_transport(view.player, &(crt_transport){.paused = true, .audible = true, .speed = 1});
    record_until(&heard, -0.1F, 0.001F); /* Only a fade passes through this. */
    record_smoothly_until(&heard, 0);
    assert_false(viewer_look(&view).sounding);
    crt_player_destroy(view.player);
    heard.source->close(heard.source);
}

static float time_code(int64_t frame, int channel) {
    return (float)(frame + channel) / (100 * RATE_HZ);
}

/* How far the picture is ahead of the next frame to be recorded. */
static double picture_lead_s(viewer *view, recording *heard) {
    for (int frame = 0; frame < RATE_HZ / 100; frame++)
        record(heard);
    viewer_look(view);
    return (view->last - heard->last[0]) * 100;
}

TEST(the_picture_keeps_step_and_outlives_the_server) {
    recording heard = start_recording();
    viewer view = play(time_code);
    record_until(&heard, 0.003F, 0.0005F);
    eventually(fabs(picture_lead_s(&view, &heard)) < 0.04 && view.frames > 0);
    heard.source->close(heard.source);
    sound_server_signal(SIGSTOP);
    eventually(!viewer_look(&view).sounding);
    double stopped_s = viewer_look(&view).position_s;
    sound_server_kill();
    eventually(viewer_look(&view).position_s > stopped_s + 0.1);
    sound_server_start();
    eventually(viewer_look(&view).sounding);
    crt_player_destroy(view.player);
}

TEST(a_server_that_was_frozen_at_the_start_is_heard_later) {
    sound_server_signal(SIGSTOP);
    viewer view = play(time_code);
    eventually(viewer_look(&view).position_s > 2); /* By now the first try has given up. */
    sound_server_signal(SIGCONT);
    eventually(viewer_look(&view).sounding);
    crt_player_destroy(view.player);
}

TEST(with_no_server_a_file_still_plays) {
    sound_server_kill();
    crt_transport quiet = aloud;
    quiet.volume = 0; /* This machine may have a real sound card. */
    viewer view =
        viewer_start(counter_start(&music, CRT_SOURCE_FILE, RATE_HZ / 10), (crt_player_span){0}, quiet);
    eventually(viewer_look(&view).state == CRT_PLAYER_ENDED);
    assert_int_equal(view.frames, RATE_HZ / 10);
    crt_player_destroy(view.player);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        sound_server_test(samples_arrive_exactly_and_wild_ones_do_not),
        sound_server_test(a_named_output_stays_when_the_default_moves_on),
        sound_server_test(a_rate_that_the_device_lacks_keeps_its_pitch),
        sound_server_test(pause_seek_and_volume_do_not_click),
        sound_server_test(the_picture_keeps_step_and_outlives_the_server),
        sound_server_test(a_server_that_was_frozen_at_the_start_is_heard_later),
        sound_server_test(with_no_server_a_file_still_plays),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
