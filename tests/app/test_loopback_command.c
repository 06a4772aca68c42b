/* `crtscope loopback`, with the stimulus carried as files through real tools. */
#include "tests/app/loopback_fixtures.h"

#include <expat.h>
#include <stdio.h>
#include <unistd.h>

#define sox(...) program_succeeded(program_run(ARGUMENTS("sox", "-R", __VA_ARGS__)))
#define ffmpeg(...) program_succeeded(program_run(ARGUMENTS("ffmpeg", "-v", "error", "-y", __VA_ARGS__)))
#define analyse(status, ...) report_of(crtscope("loopback", "analyse", "--json", __VA_ARGS__), status)

static int write_stimulus(void **state) {
    int failure = scratch_enter(state);
    assert_runs("loopback", "stimulus", "-o", "sent.wav");
    return failure;
}

static void write_text(const char *name, const char *text) {
    scratch_write(name, text, strlen(text));
}

TEST(a_chain_through_sox_is_measured) {
    sox("sent.wav", "-b", "16", "heard.wav", "remix", "2v-0.8", "1", "highpass", "-1", "10", "pad", "0.25",
        "0.5");
    const cJSON *report = analyse(1, "heard.wav");
    assert_true(cJSON_IsTrue(field(report, NULL, "swapped")));
    assert_true(cJSON_IsTrue(field(report, "y", "inverted")));
    assert_true(cJSON_IsFalse(field(report, "x", "inverted")));
    assert_near(figure(report, "y", "gain_db"), crt_decibels(0.8), 0.05);
    assert_near(figure(report, "x", "highpass_hz"), 10, 0.5);
    assert_near(figure(report, NULL, "latency_s"), 0.25, 0.05 / 48000);
    assert_int_equal(cJSON_GetArraySize(field(report, NULL, "failures")), 3);
}

TEST(a_long_file_is_searched_to_its_end) {
    assert_runs("loopback", "stimulus", "--rate", "8k", "-o", "slow.wav");
    sox("slow.wav", "heard.wav", "pad", "50", "5"); /* It straddles the end of the second stretch. */
    assert_near(figure(analyse(0, "heard.wav"), NULL, "latency_s"), 50, 1e-5);
    assert_true(isnan(figure(analyse(1, "heard.wav", "--duration", "45"), NULL, "latency_s")));
}

TEST(each_fault_says_what_it_does_and_what_to_try) {
    sox("sent.wav", "heard.wav", "remix", "1", "2v-1");
    program_result result = crtscope("loopback", "analyse", "heard.wav");
    assert_int_equal(result.status, 1);
    assert_contains(result.out.data, "Y is inverted\n    Effect  ");
    assert_contains(result.out.data, "\n    Try     ");
    assert_contains(result.out.data, "\nFAIL: 1 fault\n");
}

TEST(two_swaps_cancel_and_the_report_says_what_it_covers) {
    sox("sent.wav", "heard.wav", "swap", "swap");
    assert_contains(assert_runs("loopback", "analyse", "heard.wav").out.data, "combined path");
    assert_contains(cJSON_GetStringValue(field(analyse(0, "heard.wav"), NULL, "covers")), "combined path");
}

TEST(an_mp3_encoder_costs_bandwidth_and_adds_noise) {
    ffmpeg("-i", "sent.wav", "-b:a", "192k", "-cutoff", "16000", "heard.mp3");
    const cJSON *report = analyse(0, "heard.mp3");
    assert_near(figure(report, "x", "bandwidth_hz"), 16000, 1000);
    assert_above(figure(report, "x", "noise_dbfs"), -70);
    assert_true(cJSON_GetArraySize(field(report, NULL, "notes")) >= 1);
}

TEST(what_is_not_the_stimulus_has_no_figures) {
    write_spiral("other.wav", 5, 2);
    const cJSON *report = analyse(1, "other.wav", "--report", "none.html");
    static const char *const keys[][2] = {{NULL, "latency_s"}, {NULL, "swapped"}, {NULL, "dropouts"},
                                          {"x", "gain_db"},    {"y", "inverted"}, {"y", "highpass_hz"}};
    for (size_t i = 0; i < sizeof keys / sizeof *keys; i++)
        assert_true(cJSON_IsNull(field(report, keys[i][0], keys[i][1])));
    assert_contains(scratch_read("none.html").data, "No signal");
    assert_null(strstr(scratch_read("none.html").data, "<svg"));
}

TEST(a_mono_recording_lacks_y) {
    sox("sent.wav", "heard.wav", "remix", "1");
    const cJSON *report = analyse(1, "heard.wav");
    assert_string_equal(cJSON_GetStringValue(field(report, NULL, "failures")->child), "Y is missing");
    assert_true(cJSON_IsNull(field(report, "y", "gain_db")));
}

TEST(channels_picks_the_pair_to_analyse) {
    sox("sent.wav", "heard.wav", "remix", "0", "2", "0", "1");
    analyse(0, "heard.wav", "--channels=-,y,-,x");
}

TEST(flags_override_the_file_of_limits) {
    write_text("limits.ini", "\xEF\xBB\xBF[limits]\r\nmin-bandwidth = 40 kHz ; a 96 kHz card\r\n");
    analyse(1, "sent.wav", "--limits", "limits.ini");
    analyse(0, "sent.wav", "--min-bandwidth", "20k", "--limits", "limits.ini");
}

TEST(reports_keep_an_odd_name_as_text) {
    const char *name = "<b>&\"\xE9.wav";
    sox("sent.wav", "heard.wav", "swap");
    assert_int_equal(rename("heard.wav", name), 0);
    analyse(1, name, "--junit", "r.xml", "--report", "r.html");
    scratch_bytes xml = scratch_read("r.xml");
    XML_Parser parser = XML_ParserCreate(NULL);
    assert_int_equal(XML_Parse(parser, xml.data, (int)xml.size, true), XML_STATUS_OK);
    XML_ParserFree(parser);
    assert_contains(xml.data, " failures=\"1\"");
    assert_contains(xml.data, "<failure message=\"X and Y are swapped\">");
    const char *page = scratch_read("r.html").data, *picture = "src=\"data:image/png;base64,iVBORw0KGgo";
    assert_contains(page, "<h1>&lt;b&gt;&amp;&quot;\uFFFD.wav</h1>");
    assert_contains(page, picture);
    assert_contains(strstr(page, picture) + 1, picture);
    assert_contains(page, "<title>Step response</title>");
    assert_null(strstr(page, "http:"));
}

TEST(a_saved_profile_holds_the_path_and_loads) {
    sox("sent.wav", "heard.wav", "remix", "1", "2v0.5");
    analyse(1, "heard.wav", "--save-profile", "card.ini");
    assert_runs("trace", "sent.wav", "--profile", "card.ini", "--duration", "1ms", "-o", "-");
    assert_contains(scratch_read("card.ini").data, "-6.02");
}

TEST(mistakes_are_refused_before_any_work) {
    write_text("bad.ini", "max-skw = 1\n");
    assert_refused("run, stimulus or analyse", "loopback");
    assert_refused("did you mean analyse", "loopback", "analize", "sent.wav");
    assert_refused("needs a FILE", "loopback", "analyse");
    assert_refused("gone.wav", "loopback", "analyse", "gone.wav");
    assert_refused("needs -o", "loopback", "stimulus");
    assert_refused("unknown format", "loopback", "stimulus", "-o", "x.mp3");
    assert_refused("Hz", "loopback", "stimulus", "--rate", "100", "-o", "x.wav");
    assert_refused("--json does not apply", "loopback", "stimulus", "--json", "-o", "x.wav");
    assert_refused("--tolerance does not apply", "loopback", "analyse", "sent.wav", "--tolerance", "1%");
    assert_refused("--buffer does not apply", "loopback", "analyse", "sent.wav", "--buffer", "1");
    assert_refused("it is the input", "loopback", "analyse", "sent.wav", "--report", "sent.wav");
    assert_refused("two outputs", "loopback", "analyse", "sent.wav", "--report", "x", "--junit", "x");
    assert_refused("bad.ini: line 1", "loopback", "analyse", "sent.wav", "--limits", "bad.ini");
    write_text("empty.ini", "");
    assert_refused("holds no settings", "loopback", "analyse", "sent.wav", "--limits", "empty.ini");
    assert_int_equal(access("x.wav", F_OK), -1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_chain_through_sox_is_measured),
        cmocka_unit_test(a_long_file_is_searched_to_its_end),
        cmocka_unit_test(each_fault_says_what_it_does_and_what_to_try),
        cmocka_unit_test(two_swaps_cancel_and_the_report_says_what_it_covers),
        cmocka_unit_test(an_mp3_encoder_costs_bandwidth_and_adds_noise),
        cmocka_unit_test(what_is_not_the_stimulus_has_no_figures),
        cmocka_unit_test(a_mono_recording_lacks_y),
        cmocka_unit_test(channels_picks_the_pair_to_analyse),
        cmocka_unit_test(flags_override_the_file_of_limits),
        cmocka_unit_test(reports_keep_an_odd_name_as_text),
        cmocka_unit_test(a_saved_profile_holds_the_path_and_loads),
        cmocka_unit_test(mistakes_are_refused_before_any_work),
    };
    return cmocka_run_group_tests(tests, write_stimulus, scratch_leave);
}
