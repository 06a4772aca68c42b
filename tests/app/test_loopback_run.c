/* `crtscope loopback run`, through a private PulseAudio. */
#include "tests/app/loopback_fixtures.h"
#include "tests/support/sound_server.h"

#include <stdio.h>
#include <stdlib.h>

/* The buffers are long, since other tests may be keeping the machine busy. */
#define start_run(...)                                                                                       \
    program_start(ARGUMENTS(CRTSCOPE, "loopback", "run", "--json", "--buffer", "0.4", __VA_ARGS__), -1, -1)

/* Each run has a sink of its own, so that they can go on side by side. */
#define ON_SINK(name) "--output-device", name, "--input-device", (name ".monitor")

static void add_sink(const char *name, int rate_hz) {
    char options[128];
    snprintf(options, sizeof options, "format=float32le channels=2 norewinds=1 rate=%d sink_name=%s", rate_hz,
             name);
    (void)pactl("load-module", "module-null-sink", options);
}

static void assert_transparent(const program *run, double rate_hz) {
    program_result result = program_wait(run);
    assert_contains(result.said, "LOUD");
    const cJSON *report = report_of(result, 0);
    assert_near(figure(report, NULL, "rate_hz"), rate_hz, 0);
    assert_near(figure(report, "x", "gain_db"), 0, 0.01);
    assert_above(figure(report, "y", "bandwidth_hz"), 0.44 * rate_hz);
    assert_near(figure(report, NULL, "latency_s"), 0.6, 0.45);
}

TEST(clean_round_trips_pass_at_48_and_192_khz) {
    add_sink("fast", 192000);
    program usual = start_run("--input-device", "monitor"), fast = start_run(ON_SINK("fast"));
    assert_transparent(&usual, 48000);
    assert_transparent(&fast, 192000);
}

/* The server's usual resampler falls away gently, well below 24 kHz. This one has a known edge. */
static void restart_with_sharp_resampler(void) {
    const char *setting = "resample-method = speex-float-7\n";
    scratch_write("daemon.conf", setting, strlen(setting));
    setenv("PULSE_CONFIG", "daemon.conf", 1);
    sound_server_kill();
    sound_server_start();
}

TEST(a_server_that_resamples_unasked_shows_in_the_bandwidth) {
    restart_with_sharp_resampler();
    program run = start_run(ON_SINK("loop"), "--rate", "192k", "--min-bandwidth", "80k");
    program_result result = program_wait(&run);
    assert_contains(result.said, "the sound server resamples");
    const cJSON *report = report_of(result, 1);
    assert_near(figure(report, "x", "bandwidth_hz"), 23000, 1000);
    assert_int_equal(cJSON_GetArraySize(field(report, NULL, "failures")), 1);
}

/* The default input is not joined to the default output. */
TEST(a_dead_cable_fails_with_no_signal) {
    program run = start_run("--rate", "48k");
    const cJSON *report = report_of(program_wait(&run), 1);
    assert_contains(cJSON_GetStringValue(field(report, NULL, "failures")->child), "No signal");
}

TEST(a_scene_is_compared_with_what_returns) {
    add_sink("quiet", 48000);
    (void)pactl("set-sink-volume", "quiet", "1.0", "0.5");
    program clean = start_run("gen:text", "--duration", "1", ON_SINK("loop"), "-o", "both.png");
    program faulty = start_run("gen:text", "--duration", "1", ON_SINK("quiet"), "--junit", "r.xml");
    assert_below(figure(report_of(program_wait(&clean), 0), NULL, "rms_distance"), 1e-3);
    assert_contains(scratch_read("both.png").data, "PNG");
    assert_near(figure(report_of(program_wait(&faulty), 1), "y", "gain_db"), crt_decibels(0.5), 0.05);
    assert_contains(scratch_read("r.xml").data, "<failure");
}

TEST(mistakes_are_refused_before_anything_plays) {
    assert_refused("output device:gone: no such device; the outputs are", "loopback", "run",
                   "--output-device", "gone");
    assert_refused("input device:gone: no such device; the inputs are", "loopback", "run", "--input-device",
                   "gone");
    assert_refused("cannot write", "loopback", "run", "--report", "no/such/folder.html");
    assert_refused("--max-skew does not apply", "loopback", "run", "gen:text", "--max-skew", "1");
    assert_refused("120 s at most", "loopback", "run", "gen:text", "--duration", "1h");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(clean_round_trips_pass_at_48_and_192_khz),
        cmocka_unit_test(a_server_that_resamples_unasked_shows_in_the_bandwidth),
        cmocka_unit_test(a_dead_cable_fails_with_no_signal),
        cmocka_unit_test(a_scene_is_compared_with_what_returns),
        cmocka_unit_test(mistakes_are_refused_before_anything_plays),
    };
    return cmocka_run_group_tests(tests, sound_server_enter, sound_server_leave);
}
