/* Limits, and the verdict that they give on a path. */
#include "loopback/verdict.h"
#include "tests/support/check.h"

enum { RATE_HZ = 48000 };

static crt_path clean_path(void) {
    crt_path_channel channel = {
        .heard = true, .bandwidth_hz = 23000, .crosstalk_db = -90, .noise_dbfs = -90, .distortion_db = -90};
    return (crt_path){.rate_hz = RATE_HZ, .found = true, .latency_s = 0.02, .channel = {channel, channel}};
}

static crt_limits limits_of(const char *text) {
    crt_limits limits = crt_limits_default();
    crt_error err = {""};
    if (text[0])
        crt_limits_parse(text, strlen(text), &limits, &err);
    assert_string_equal(err.text, "");
    return limits;
}

/* The path has exactly one check that came out so, and it reads `finding`. */
static void assert_only(const crt_path *path, const char *limits_text, crt_outcome outcome,
                        const char *finding) {
    crt_limits limits = limits_of(limits_text);
    crt_verdict verdict = crt_verdict_reach(path, &limits);
    assert_int_equal(crt_verdict_count(&verdict, CRT_FAILED) + crt_verdict_count(&verdict, CRT_NOTED), 1);
    const crt_check *check = verdict.checks;
    assert_int_equal(crt_verdict_count(&verdict, outcome), 1);
    while (check->outcome != outcome)
        check++;
    assert_string_equal(check->finding, finding);
    assert_true(check->effect[0] && check->remedy[0]);
}

TEST(a_path_just_inside_the_defaults_passes_every_check) {
    crt_path path = clean_path();
    path.channel[1].gain_db = -0.49;
    path.skew_s = -0.49 / RATE_HZ;
    crt_limits limits = crt_limits_default();
    crt_verdict verdict = crt_verdict_reach(&path, &limits);
    assert_true(verdict.count <= CRT_MOST_CHECKS);
    assert_int_equal(crt_verdict_count(&verdict, CRT_PASSED), verdict.count);
}

TEST(wiring_faults_fail_unless_they_are_allowed) {
    crt_path path = clean_path();
    path.swapped = true;
    assert_only(&path, "", CRT_FAILED, "X and Y are swapped");
    assert_only(&path, "allow-swap = yes", CRT_NOTED, "X and Y are swapped");
    path = clean_path();
    path.channel[1].inverted = true;
    assert_only(&path, "", CRT_FAILED, "Y is inverted");
    assert_only(&path, "allow-inversion = on", CRT_NOTED, "Y is inverted");
    path = clean_path();
    path.channel[0].clipped = true;
    assert_only(&path, "", CRT_FAILED, "X is clipped");
    assert_only(&path, "allow-clipping = true", CRT_NOTED, "X is clipped");
}

TEST(mismatch_and_skew_fail_in_either_direction) {
    crt_path path = clean_path();
    path.channel[0].gain_db = 0.51;
    assert_only(&path, "", CRT_FAILED, "The gain of Y against X is -0.51 dB; the limit is 0.50 dB");
    assert_only(&path, "max-mismatch = 1dB", CRT_NOTED, "The gain of Y against X is -0.51 dB");
    path = clean_path();
    path.skew_s = 0.51 / RATE_HZ;
    assert_only(&path, "", CRT_FAILED, "The delay of Y against X is 0.51 samples; the limit is 0.50 samples");
}

TEST(dropouts_are_counted_against_their_limit) {
    crt_path path = clean_path();
    path.dropouts.items = (crt_dropout[]){{CRT_LOST, 1.25, -256}, {CRT_SILENCED, 2, 9}};
    path.dropouts.count = 1;
    assert_only(&path, "", CRT_FAILED, "1 dropout: 256 samples lost at 1.250 s");
    path.dropouts.count = 2;
    assert_only(&path, "max-dropouts = 2", CRT_NOTED, "2 dropouts, the first: 256 samples lost at 1.250 s");
}

TEST(a_limit_of_zero_is_a_limit) {
    crt_path path = clean_path();
    path.channel[0].highpass_hz = 5;
    assert_only(&path, "", CRT_NOTED, "The AC-coupling corner is 5 Hz on X and DC on Y");
    assert_only(&path, "max-highpass = 0", CRT_FAILED,
                "The AC-coupling corner is 5 Hz on X and DC on Y; the limit is DC");
}

TEST(bandwidth_has_a_floor) {
    crt_path path = clean_path();
    assert_only(&path, "[Limits]\r\nMIN_BANDWIDTH = 40 kHz\r\n", CRT_FAILED,
                "The bandwidth is 23 kHz; the limit is 40 kHz");
}

TEST(a_limit_that_could_not_be_checked_fails) {
    crt_path path = clean_path();
    path.drift_ppm = NAN;
    assert_only(&path, "max-drift = 10", CRT_FAILED,
                "The clock drift has a limit, but could not be measured");
}

TEST(a_missing_signal_is_one_fault) {
    crt_path path = clean_path();
    path.channel[1].heard = false;
    path.channel[1].gain_db = path.skew_s = NAN;
    assert_only(&path, "", CRT_FAILED, "Y is missing");
    path.found = false;
    assert_only(&path, "", CRT_FAILED, "No signal: the stimulus is not in the recording");
    path = clean_path();
    path.truncated = true;
    assert_only(&path, "", CRT_FAILED, "The recording lacks part of the stimulus");
}

TEST(a_wrong_line_is_named) {
    static const char *const cases[][2] = {{"\nmax-skw = 1", "max-skew"},
                                           {"max-noise = 80", "max-noise"},
                                           {"max-skew = 0.1\nmax-skew = 9", "set twice"},
                                           {"[profile]\nmax-skew = 1", "[limits]"}};
    for (size_t i = 0; i < CRT_COUNT(cases); i++) {
        crt_limits limits = crt_limits_default();
        crt_error err;
        assert_false(crt_limits_parse(cases[i][0], strlen(cases[i][0]), &limits, &err));
        assert_contains(err.text, "line ");
        assert_contains(err.text, cases[i][1]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_path_just_inside_the_defaults_passes_every_check),
        cmocka_unit_test(wiring_faults_fail_unless_they_are_allowed),
        cmocka_unit_test(mismatch_and_skew_fail_in_either_direction),
        cmocka_unit_test(dropouts_are_counted_against_their_limit),
        cmocka_unit_test(a_limit_of_zero_is_a_limit),
        cmocka_unit_test(bandwidth_has_a_floor),
        cmocka_unit_test(a_limit_that_could_not_be_checked_fails),
        cmocka_unit_test(a_missing_signal_is_one_fault),
        cmocka_unit_test(a_wrong_line_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
