/* `crtscope compare` and `inspect`, on scenes that sox has put through known faults. */
#include "generator/scene.h"
#include "tests/app/fixtures.h"

#include <cJSON.h>
#include <stdio.h>

#define SOX(...) program_succeeded(program_run(ARGUMENTS("sox", "sent.wav", "heard.wav", __VA_ARGS__)))
#define SEND(...) assert_runs("gen", __VA_ARGS__, "--rate", "48000", "--duration", "2", "-o", "sent.wav")
#define COMPARE(status) report_of(crtscope("compare", "sent.wav", "heard.wav", "--json"), status)
#define INSPECT(status, ...) report_of(crtscope("inspect", __VA_ARGS__, "--json"), status)

static const char *report_of(program_result result, int status) {
    if (result.status != status)
        fail_msg("status %d: %s%s", result.status, result.out.data, result.said);
    return result.out.data;
}

static double number(const char *report, const char *key) {
    cJSON *json = cJSON_Parse(report);
    double value = cJSON_GetNumberValue(cJSON_GetObjectItem(json, key));
    cJSON_Delete(json);
    return value;
}

TEST(a_late_drifting_capture_at_another_rate_passes) {
    SEND("gen:test-card");
    SOX("speed", "1.0001", "rate", "96k", "pad", "7", "1");
    const char *report = COMPARE(0);
    assert_near(number(report, "delay_s"), 7, 0.1 / 48000);
    assert_near(number(report, "drift_ppm"), -100, 2);
    assert_below(number(report, "rms_distance"), 0.002);
}

TEST(a_circle_passes_at_any_phase) {
    SEND("gen:circle");
    static const char *const cuts[] = {"77s", "200s", "400s", "600s"};
    for (int i = 0; i < 4; i++) {
        SOX("trim", cuts[i], "pad", "0.5", "0.5");
        assert_below(number(COMPARE(0), "rms_distance"), 1e-3);
    }
}

TEST(faults_are_named) {
    SEND("gen:text", "--text", "F");
    SOX("remix", "1v-1", "2");
    assert_contains(COMPARE(1), "[\"X is mirrored\"");
    SOX("remix", "2", "1v0.5");
    assert_contains(COMPARE(1), "[\"X and Y are swapped\", \"X has a gain error of -6.02 dB\"");
    SOX("remix", "1", "0");
    assert_contains(COMPARE(1), "Y is missing");
    SOX("pad", "100s@1");
    assert_int_equal(number(COMPARE(1), "slips"), 1);
    assert_refused("only one", "compare", "-", "-");
}

TEST(random_delays_drifts_and_inversions_are_recovered) {
    SEND("gen:text", "--text", "Fj");
    uint64_t seed = 5;
    for (int trial = 0; trial < 6; trial++) {
        double drift_ppm = random_between(&seed, -150, 150),
               delay_s = round(random_between(&seed, 0, 300)) / 100;
        char speed[32], pad[32];
        snprintf(speed, sizeof speed, "%.9f", 1 / (1 + drift_ppm / 1e6));
        snprintf(pad, sizeof pad, "%g", delay_s);
        SOX("remix", "1", trial % 2 ? "2v-1" : "2", "speed", speed, "rate", "48k", "pad", pad);
        const char *report = COMPARE(trial % 2);
        assert_near(number(report, "drift_ppm"), drift_ppm, 2);
        assert_near(remainder(number(report, "delay_s") - delay_s, (1 + drift_ppm / 1e6) / 60), 0,
                    0.1 / 48000);
        assert_below(number(report, "rms_distance_after_fit"), 0.002);
    }
}

/* A circle whose last tenth is blanked, and pushed aside by `detour`. */
static void write_arc(const char *name, float detour) {
    static float frames[8000][3];
    for (int i = 0; i < 8000; i++) {
        bool lit = i % 100 < 90;
        frames[i][0] = (float)cos(CRT_TAU * i / 100) / 2 + (lit ? 0 : detour);
        frames[i][1] = (float)sin(CRT_TAU * i / 100) / 2;
        frames[i][2] = lit;
    }
    scratch_write(name, frames, sizeof frames);
}

TEST(blanked_travel_does_not_count) {
    write_arc("direct", 0);
    write_arc("detour", 0.3F);
    assert_runs("compare", "direct", "detour", RAW_STEREO, "--channels", "x,y,z", "-o", "difference.png");
    assert_memory_equal(scratch_read("difference.png").data, "\x89PNG", 4);
    report_of(crtscope("compare", "direct", "detour", RAW_STEREO, "--channels", "x,y,-"), 1);
}

TEST(scenes_raise_no_false_alarm) {
    for (const crt_scene *scene = crt_scenes; scene->name; scene++) {
        char name[64];
        snprintf(name, sizeof name, "gen:%s", scene->name);
        if (strcmp(scene->name, "ecg") == 0) /* Its baseline lies well below the centre. */
            assert_contains(INSPECT(1, name, "--duration", "1"), "[\"Dependence on DC\"]");
        else
            INSPECT(0, name, "--duration", "1");
    }
}

TEST(flaws_are_found) {
    assert_near(number(INSPECT(1, "gen:star", "--refresh", "20", "--duration", "1"), "slowest_refresh_hz"),
                20, 0.05);
    SEND("gen:circle", "--level", "0.4");
    SOX("vol", "3");
    assert_contains(INSPECT(1, "heard.wav"), "[\"Clipping\"");
    SOX("dcshift", "0.3");
    assert_near(number(INSPECT(1, "heard.wav"), "dc_shift"), 0.3 * sqrt(2), 1e-3);
    SOX("pad", "1.5@1");
    assert_contains(INSPECT(1, "heard.wav"), "[\"Parked beam\"]");
    SEND("gen:function", "--frequency", "23000", "--level", "0.5");
    assert_near(number(INSPECT(1, "sent.wav"), "nyquist_rms"), 0.5, 0.01);

    /* A quarter of the rate, sampled 45 degrees from its crests. */
    float samples[800];
    for (int i = 0; i < 800; i++)
        samples[i] = i / 4 % 2 ? 0.9F : -0.9F;
    samples[400] = NAN;
    scratch_write("raw", samples, sizeof samples);
    assert_contains(INSPECT(1, "raw", RAW_STEREO), "[\"Bad samples\", \"Clipping between samples\"");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(a_late_drifting_capture_at_another_rate_passes),
        scratch_test(a_circle_passes_at_any_phase),
        scratch_test(faults_are_named),
        scratch_test(random_delays_drifts_and_inversions_are_recovered),
        scratch_test(blanked_travel_does_not_count),
        scratch_test(scenes_raise_no_false_alarm),
        scratch_test(flaws_are_found),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
