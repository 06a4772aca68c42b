/* The loopback test of libcrtscope, and the library in a host that writes decimal commas. */
#include "crtscope/crtscope.h"
#include "tests/app/fixtures.h"

#include <cJSON.h>
#include <locale.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>

enum { LOST_AT = 20000, LOST = 40 };

static float *sent, *heard;
static size_t sent_count, heard_count;
static crtscope_error err;

/* What is heard has Y inverted and halved, and a stretch lost. */
static int set_up(void **state) {
    sent = crtscope_stimulus(FIXTURE_RATE_HZ, &sent_count, &err);
    assert_int_equal(sent_count, 4 * FIXTURE_RATE_HZ);
    heard_count = sent_count - LOST;
    heard = malloc(2 * heard_count * sizeof *heard);
    for (size_t i = 0; i < 2 * heard_count; i++)
        heard[i] = sent[i < 2 * LOST_AT ? i : i + 2 * LOST] * (i % 2 ? -0.5F : 1);
    return scratch_enter(state);
}

static int tear_down(void **state) {
    free(sent);
    free(heard);
    return scratch_leave(state);
}

static double figure(const crtscope_report *report, const char *key) {
    double value;
    assert_true(crtscope_report_figure(report, key, &value, &err));
    return value;
}

static void assert_same_figures(const crtscope_report *report, const cJSON *object, const char *prefix) {
    for (const cJSON *item = object->child; item; item = item->next) {
        char key[64];
        snprintf(key, sizeof key, "%s%s", prefix, item->string);
        if (cJSON_IsNull(item))
            assert_true(isnan(figure(report, key)));
        else if (cJSON_IsNumber(item))
            assert_near(figure(report, key), item->valuedouble, 1e-9);
        else if (cJSON_IsBool(item) && strcmp(key, "pass") != 0)
            assert_near(figure(report, key), cJSON_IsTrue(item), 0);
    }
}

TEST(the_report_is_the_commands) {
    scratch_write("heard.raw", heard, 2 * heard_count * sizeof *heard);
    cJSON *json = cJSON_Parse(crtscope("loopback", "analyse", "heard.raw", RAW_STEREO, "--json").out.data);
    assert_non_null(json);
    crtscope_report *report = crtscope_analyse(heard, heard_count, FIXTURE_RATE_HZ, NULL, &err);
    assert_false(crtscope_report_passed(report));
    assert_near(figure(report, "y.gain_db"), -6.02, 0.02);
    assert_same_figures(report, json, "");
    assert_same_figures(report, cJSON_GetObjectItem(json, "x"), "x.");
    assert_same_figures(report, cJSON_GetObjectItem(json, "y"), "y.");

    const cJSON *failures = cJSON_GetObjectItem(json, "failures");
    const crtscope_check *check;
    int failed = 0;
    for (size_t i = 0; (check = crtscope_report_check(report, i)); i++)
        if (check->outcome == CRTSCOPE_FAILED)
            assert_string_equal(check->finding, cJSON_GetStringValue(cJSON_GetArrayItem(failures, failed++)));
    assert_int_equal(failed, 3);
    const crtscope_dropout *dropout = crtscope_report_dropout(report, 0);
    assert_string_equal(dropout->kind, "lost");
    assert_int_equal(dropout->samples, -LOST);
    assert_near(dropout->time_s, (double)LOST_AT / FIXTURE_RATE_HZ, 0.01);
    assert_null(crtscope_report_dropout(report, 1));
    crtscope_report_destroy(report);
    cJSON_Delete(json);
}

static void *analyse_sent(void *limits) {
    return crtscope_analyse(sent, sent_count, FIXTURE_RATE_HZ, limits, NULL);
}

TEST(two_threads_analyse_at_once_each_with_its_limits) {
    pthread_t thread;
    assert_int_equal(pthread_create(&thread, NULL, analyse_sent, NULL), 0);
    crtscope_report *lenient =
        crtscope_analyse(heard, heard_count, FIXTURE_RATE_HZ,
                         "allow-inversion = on\nmax-mismatch = 6.5\nmax-dropouts = 1", &err);
    void *clean;
    pthread_join(thread, &clean);
    assert_true(crtscope_report_passed(lenient));
    assert_true(crtscope_report_passed(clean));
    assert_near(figure(clean, "y.gain_db"), 0, 0.02);
    crtscope_report_destroy(lenient);
    crtscope_report_destroy(clean);
}

TEST(a_stimulus_is_found_late_in_a_long_recording) {
    enum { LOW_RATE_HZ = 8000, LATE_S = 41 };
    size_t count, before = (size_t)LATE_S * LOW_RATE_HZ;
    float *stimulus = crtscope_stimulus(LOW_RATE_HZ, &count, &err);
    float *recording = test_calloc(2 * (before + count), sizeof *recording);
    memcpy(recording + 2 * before, stimulus, 2 * count * sizeof *stimulus);
    crtscope_report *report = crtscope_analyse(recording, before + count, LOW_RATE_HZ, NULL, &err);
    assert_true(crtscope_report_passed(report));
    assert_near(figure(report, "latency_s"), LATE_S, 1e-4);
    crtscope_report_destroy(report);
    test_free(recording);
    free(stimulus);
}

TEST(bad_arguments_are_refused_and_an_empty_recording_fails) {
    assert_null(crtscope_stimulus(NAN, &(size_t){0}, &err));
    assert_contains(err.text, "8000 to 384000 Hz");
    assert_null(crtscope_analyse(NULL, 1, FIXTURE_RATE_HZ, NULL, &err));
    assert_contains(err.text, "samples is NULL");
    assert_null(crtscope_analyse(sent, sent_count, -1, NULL, &err));
    assert_null(crtscope_analyse(sent, sent_count, FIXTURE_RATE_HZ, "max-skw = 1", &err));
    assert_contains(err.text, "limits: line 1: max-skw");
    assert_false(crtscope_report_passed(NULL));

    crtscope_report *report = crtscope_analyse(sent, 0, FIXTURE_RATE_HZ, NULL, &err);
    assert_false(crtscope_report_passed(report));
    assert_true(isnan(figure(report, "swapped")));
    assert_false(crtscope_report_figure(report, "x.gain", &(double){0}, &err));
    assert_contains(err.text, "x.gain: no such figure");
    crtscope_report_destroy(report);
}

static void assert_host_writes_commas(void) {
    char text[8];
    snprintf(text, sizeof text, "%.1f", 0.5);
    assert_string_equal(text, "0,5");
}

static uint64_t picture_hash(void) {
    crtscope *scope = crtscope_create(NULL, FIXTURE_RATE_HZ, 2, CRTSCOPE_FRAMES, &err);
    assert_true(crtscope_set(scope, "size", "32x32", &err) && crtscope_push(scope, sent, sent_count, &err) &&
                crtscope_set(scope, "at", "1", &err) && crtscope_next_frame(scope, &err) == 1);
    const uint8_t *rgba = crtscope_read_picture(scope, &err)->rgba;
    uint64_t hash = 0;
    for (int i = 0; i < RAW_FRAME_BYTES; i++)
        hash = crt_hash(hash + rgba[i]);
    crtscope_destroy(scope);
    return hash;
}

TEST(a_host_with_decimal_commas_gets_points_and_keeps_its_locale) {
    const char numeric[] =
        "LC_NUMERIC\ndecimal_point \",\"\nthousands_sep \"\"\ngrouping -1\nEND LC_NUMERIC\n";
    scratch_write("comma.def", numeric, strlen(numeric));
    program_run(
        ARGUMENTS("localedef", "--force", "-i", "./comma.def", "./comma")); /* It misses the other parts. */
    setenv("LOCPATH", scratch_folder(), 1);
    uint64_t with_points = picture_hash();
    assert_non_null(setlocale(LC_NUMERIC, "comma"));
    assert_host_writes_commas();
    assert_int_equal(picture_hash(), with_points);

    crtscope *scope = crtscope_create("ideal", FIXTURE_RATE_HZ, 2, CRTSCOPE_POSITIONS, &err);
    assert_true(crtscope_load_preset(scope, "base = ideal\na-position = 0.25", &err) &&
                crtscope_set(scope, "a-volts-div", "0.5", &err) &&
                crtscope_set_number(scope, "b-volts-div", 0.4, &err));
    crtscope_position row;
    assert_true(crtscope_push(scope, (float[]){1, 1}, 1, &err) && crtscope_finish(scope, &err));
    assert_int_equal(crtscope_read_positions(scope, &row, 1, &err), 1);
    assert_near(row.x_div, 2.25, 1e-4);
    assert_near(row.y_div, 2.5, 1e-4);
    crtscope_destroy(scope);

    crtscope_report *report =
        crtscope_analyse(heard, heard_count, FIXTURE_RATE_HZ, "max-mismatch = 1.5", &err);
    size_t index = 0;
    while (strcmp(crtscope_report_check(report, index)->name, "Mismatch") != 0)
        index++;
    assert_contains(crtscope_report_check(report, index)->finding, "the limit is 1.50 dB");
    crtscope_report_destroy(report);
    assert_host_writes_commas();
    setlocale(LC_NUMERIC, "C");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_report_is_the_commands),
        cmocka_unit_test(two_threads_analyse_at_once_each_with_its_limits),
        cmocka_unit_test(a_stimulus_is_found_late_in_a_long_recording),
        cmocka_unit_test(bad_arguments_are_refused_and_an_empty_recording_fails),
        cmocka_unit_test(a_host_with_decimal_commas_gets_points_and_keeps_its_locale),
    };
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
