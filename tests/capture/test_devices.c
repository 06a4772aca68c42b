/* Real capture through PortAudio, from a private PulseAudio. */
#include "capture/device/stream.h"
#include "tests/capture/signals.h"
#include "tests/support/sound_server.h"

#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/lsan_interface.h>
#endif

enum { BLOCK = 480 };
static const crt_capture_options plain = {0};

/* Plays frames that hold their own number, from 1, over 2^20 and times `sign`. */
static program play_ramp(const char *sink, float sign) {
    static float ramp[20 * RATE_HZ][2];
    for (size_t i = 0; i < CRT_COUNT(ramp); i++)
        ramp[i][0] = ramp[i][1] = sign * (float)(i + 1) * 0x1p-20F;
    scratch_write(sink, ramp, sizeof ramp);
    return program_start(ARGUMENTS("pacat", "--format=float32le", "--rate=48000", "-d", sink, sink), -1, -1);
}

static void stop(program player) {
    kill(player.id, SIGKILL);
    program_wait(&player);
}

/* The last sample of the next block. None may come from the "microphone", which is negative. */
static float listen(crt_source *source) {
    float frames[BLOCK * 2];
    assert_int_equal(source->read(source, frames, BLOCK, NULL), BLOCK);
    for (int i = 0; i < BLOCK * 2; i++)
        assert_false(frames[i] < 0);
    return frames[BLOCK * 2 - 1];
}

static bool hears_microphone(crt_source *source) {
    float frames[BLOCK * 2];
    return source->read(source, frames, BLOCK, NULL) == BLOCK && frames[0] < 0;
}

TEST(monitor_hears_what_is_played_and_waits_for_a_slow_reader) {
    program music = play_ramp("loop", 1), voice = play_ramp("room", -1);
    crt_source *source = open_source("monitor", plain), *microphone = open_source("device", plain);
    assert_int_equal(source->kind, CRT_SOURCE_LIVE);
    assert_near(source->rate_hz, RATE_HZ, 0);
    eventually(hears_microphone(microphone));
    microphone->close(microphone);
    eventually(listen(source) > 0);
    float before = listen(source);
    crt_clock_sleep(0.7);
    for (int block = 1; block <= 80; block++)
        assert_near(listen(source), before + (float)(block * BLOCK) * 0x1p-20F, 0);
    assert_string_equal(source->notice.text, "");
    source->close(source);
    stop(music);
    stop(voice);
}

TEST(devices_are_listed_and_a_missing_one_is_refused) {
    crt_device_info devices[64];
    size_t count = crt_devices_list(devices, CRT_COUNT(devices));
    assert_true(count >= 4);
    assert_string_equal(devices[1].source, "device:room.monitor");
    assert_true(devices[1].is_default_input && devices[1].input_channels == 2 &&
                !devices[0].is_default_input);
    assert_string_equal(devices[2].source, "device:loop");
    assert_true(devices[2].is_default_output && devices[2].output_channels == 2);
    assert_refused("device:nowhere", plain, "\"device:loop.monitor\", \"device:room.monitor\"");
    sound_server_kill();
    assert_refused("monitor", plain, "needs a PulseAudio or PipeWire server");
}

TEST(any_rate_and_channel_count_works) {
    (void)pactl("load-module", "module-null-sink", "sink_name=one", "channels=1", "rate=8000", "norewinds=1");
    (void)pactl("load-module", "module-null-sink", "sink_name=eight", "channels=8", "rate=192000",
                "norewinds=1");
    const struct {
        const char *name;
        double wish_hz, rate_hz;
        int channel_count;
        const char *notice;
    } cases[] = {{"device:one.monitor", 96000, 96000, 1, "runs at 8 kHz, and the sound server resamples"},
                 {"device:eight.monitor", 0, 192000, 8, ""},
                 {"device:loop.monitor", RATE_HZ + 0.5, RATE_HZ, 2, "lacks 48.0005 kHz, and runs at 48 kHz"},
                 {"device:loop.monitor", 5e6, RATE_HZ, 2, "lacks 5 MHz, and runs at 48 kHz"}};
    for (size_t i = 0; i < CRT_COUNT(cases); i++) {
        crt_source *source = open_source(
            cases[i].name, (crt_capture_options){.rate_hz = cases[i].wish_hz, .channel_count = 2});
        assert_near(source->rate_hz, cases[i].rate_hz, 0);
        assert_int_equal(source->channel_count, cases[i].channel_count);
        assert_contains(source->notice.text, cases[i].notice);
        float frames[BLOCK * 8];
        eventually(source->read(source, frames, BLOCK, NULL) == BLOCK && frames[0] == 0);
        source->close(source);
    }
}

TEST(an_overrun_is_counted_and_marked) {
    /* So many samples fill the ring in under three seconds. */
    enum { CHANNELS = 32 };
    (void)pactl("load-module", "module-null-sink", "sink_name=wide", "channels=32", "rate=192000",
                "norewinds=1");
    crt_source *source = open_source("device:wide.monitor", plain);
    assert_int_equal(source->channel_count, CHANNELS);
    eventually(crt_device_get_health(source).overruns > 0);
    float frame[CHANNELS] = {0};
    for (int count = 0; !isnan(frame[0]); count++)
        assert_true(count < 4 * 192000 && source->read(source, frame, 1, NULL) == 1);
    assert_contains(source->notice.text, "overrun");
    source->close(source);
}

TEST(an_unplugged_source_is_not_replaced_by_the_microphone) {
    const char *const *plug_in =
        ARGUMENTS("pactl", "load-module", "module-null-sink", "sink_name=usb", "norewinds=1");
    char *module = program_succeeded(program_run(plug_in)).out.data;
    module[strcspn(module, "\n")] = '\0';
    program voice = play_ramp("room", -1);
    crt_source *source = open_source("device:usb.monitor", plain);
    eventually(listen(source) == 0);
    (void)pactl("unload-module", module);
    eventually(isnan(listen(source)));
    for (int block = 0; block < 30; block++)
        listen(source);
    assert_true(crt_device_get_health(source).lost);
    program_succeeded(program_run(plug_in));
    eventually(listen(source) == 0);
    source->close(source);
    stop(voice);
}

TEST(a_named_source_stays_when_the_default_moves_on) {
    (void)pactl("set-default-source", "loop.monitor");
    program music = play_ramp("loop", 1);
    crt_source *source = open_source("monitor", plain);
    eventually(listen(source) > 0);
    (void)pactl("set-default-source", "room.monitor");
    eventually(isnan(listen(source)));
    eventually(listen(source) > 0);
    source->close(source);
    stop(music);
}

TEST(a_dead_server_keeps_time_quietly_and_capture_resumes) {
    int real_stderr = dup(STDERR_FILENO), log = open("said", O_WRONLY | O_CREAT, 0600);
    dup2(log, STDERR_FILENO);
    crt_source *source = open_source("monitor", plain);
    eventually(listen(source) == 0);
    double killed_s = crt_clock_now_s();
    sound_server_kill();
    eventually(isnan(listen(source)));
    for (int block = 0; block < 40; block++)
        assert_true(isnan(listen(source)));
    fputs("our own words", stderr);
    dup2(real_stderr, STDERR_FILENO);
    close(real_stderr);
    close(log);
    assert_string_equal(scratch_read("said").data, "our own words");
    assert_above(crt_clock_now_s() - killed_s, 0.2);
    assert_contains(source->notice.text, "monitor: the device was lost");
    sound_server_start();
    program music = play_ramp("loop", 1);
    eventually(listen(source) > 0);
    source->close(source);
    stop(music);
}

TEST(a_frozen_server_hangs_nothing) {
    viewer view =
        viewer_start(open_source("monitor", plain), (crt_player_span){0}, (crt_transport){.speed = 1});
    eventually(viewer_look(&view).state == CRT_PLAYER_RUNNING && view.frames > 0);
    sound_server_signal(SIGSTOP);
    eventually(viewer_look(&view).state == CRT_PLAYER_DEVICE_LOST && view.blank);
    sound_server_signal(SIGCONT);
    eventually(viewer_look(&view).state == CRT_PLAYER_RUNNING && !view.blank);
    sound_server_signal(SIGSTOP);
    crt_player_destroy(view.player);
    assert_refused("device", plain, "does not answer");
}

static bool kill_server(void *state, const crt_stream_format *format, crt_error *err) {
    (void)state, (void)format, (void)err;
    sound_server_kill();
    return true;
}

/* It abandons a stream on purpose, so it comes last, and the one check for leaks comes before it. */
TEST(a_server_that_dies_between_open_and_start_hangs_nothing) {
#ifdef __SANITIZE_ADDRESS__
    __lsan_do_leak_check();
#endif
    crt_stream *stream =
        crt_stream_start(&(crt_stream_desc){"monitor", .prepare = kill_server, .release = free}, NULL);
    crt_error err;
    assert_false(crt_stream_await_open(stream, &err));
    assert_contains(err.text, "cannot start the device");
    crt_stream_close(stream);
    sound_server_start();
    crt_source *source = open_source("monitor", plain);
    eventually(listen(source) == 0);
    source->close(source);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        sound_server_test(monitor_hears_what_is_played_and_waits_for_a_slow_reader),
        sound_server_test(devices_are_listed_and_a_missing_one_is_refused),
        sound_server_test(any_rate_and_channel_count_works),
        sound_server_test(an_overrun_is_counted_and_marked),
        sound_server_test(an_unplugged_source_is_not_replaced_by_the_microphone),
        sound_server_test(a_named_source_stays_when_the_default_moves_on),
        sound_server_test(a_dead_server_keeps_time_quietly_and_capture_resumes),
        sound_server_test(a_frozen_server_hangs_nothing),
        sound_server_test(a_server_that_dies_between_open_and_start_hangs_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
