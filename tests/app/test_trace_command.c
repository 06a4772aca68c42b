#include "tests/app/fixtures.h"

#include <stdlib.h>

#define TRACE "trace", "--preset", "ideal", "-o", "-"

enum { TIME, X, Y, INTENSITY, COLUMNS };

static const char *first_row(program_result result) {
    static const char header[] = "t_s,x_div,y_div,intensity\n";
    assert_memory_equal(result.out.data, header, strlen(header));
    return result.out.data + strlen(header);
}

static bool read_row(const char **text, double row[COLUMNS]) {
    if (!**text)
        return false;
    for (int i = 0; i < COLUMNS; i++) {
        char *end;
        row[i] = strtod(*text, &end);
        assert_int_equal(*end, i == INTENSITY ? '\n' : ',');
        *text = end + 1;
    }
    return true;
}

/* Returns the number of rows. */
static int check_spiral_rows(program_result result, double start_s, double rate_hz, double tolerance_div) {
    int count = 0;
    double row[COLUMNS];
    for (const char *text = first_row(result); read_row(&text, row); count++) {
        assert_near(row[TIME], start_s + count / rate_hz, 1e-4 / rate_hz);
        assert_near(row[X], 4 * spiral_volts(row[TIME], 0), tolerance_div);
        assert_near(row[Y], 4 * spiral_volts(row[TIME], 1), tolerance_div);
        assert_near(row[INTENSITY], 1, 0);
    }
    return count;
}

TEST(there_is_a_row_for_every_sample) {
    write_spiral("in.wav", 1.5, 2);
    program_result result = assert_runs(TRACE, "in.wav", "--reconstruction", "linear");
    assert_int_equal(check_spiral_rows(result, 0, FIXTURE_RATE_HZ, 1e-5), 12000);
    assert_string_equal(result.said, "");
}

TEST(a_span_keeps_the_time_of_the_source) {
    write_spiral("in.wav", 3, 2);
    program_result dense =
        assert_runs(TRACE, "in.wav", "--start", "2.5", "--duration", "10us", "--trace-rate", "300M");
    assert_int_equal(check_spiral_rows(dense, 2.5, 3e8, 5e-3), 3000);
    program_result sparse = assert_runs(TRACE, "in.wav", "--start", "1", "--trace-rate", "3");
    assert_int_equal(check_spiral_rows(sparse, 1, 3, 5e-3), 6);
}

TEST(times_stay_distinct_late_in_a_source) {
    const char *text = first_row(
        assert_runs(TRACE, "gen:clock", "--start", "100h", "--duration", "1us", "--trace-rate", "100M"));
    double row[COLUMNS];
    int count = 0;
    while (read_row(&text, row))
        assert_near(row[TIME], 360000 + count++ * 1e-8, 1e-10);
    assert_int_equal(count, 100);
}

TEST(pipes_give_the_same_rows_as_a_file) {
    write_spiral("in.wav", 2, 2);
    scratch_bytes wav = scratch_read("in.wav");
    scratch_write("in.raw", wav.data + WAV_HEADER_BYTES, wav.size - WAV_HEADER_BYTES);
    scratch_bytes want = assert_runs(TRACE, "in.wav", "--start", "1.5").out;
    assert_same_bytes(crtscope_piped("in.wav", TRACE, "-", "--start", "1.5").out, want);
    assert_same_bytes(crtscope_piped("in.raw", TRACE, "-", "--start", "1.5", RAW_STEREO).out, want);
}

TEST(unused_channels_and_bad_samples_are_mentioned) {
    write_spiral("six.wav", 0.01, 6);
    assert_contains(assert_runs(TRACE, "six.wav").said, "first two of its 6 channels");
    assert_string_equal(assert_runs(TRACE, "six.wav", "--channels", "x,y,-,z").said, "");
    const float samples[] = {0.1F, 0.1F, NAN, 0.2F, 0.3F, 0.3F};
    scratch_write("bad.raw", samples, sizeof samples);
    assert_contains(assert_runs(TRACE, "bad.raw", RAW_STEREO).said, "1 bad sample ");
}

TEST(bad_requests_are_refused) {
    write_spiral("in.wav", 0.25, 2);
    write_spiral("header.wav", 0, 2);
    assert_refused("lasts 0.25 s", TRACE, "in.wav", "--start", "1");
    assert_refused("its own rate, 8000 Hz", TRACE, "in.wav", "--rate", "48k");
    assert_refused("no row", TRACE, "in.wav", "--start", "0.1", "--duration", "0.1", "--trace-rate", "1");
    assert_refused("header.wav", TRACE, "header.wav");
    assert_refused("in.wav", TRACE, "in.wav", "--channels", "x,y,z");
    assert_refused("unknown format", "trace", "in.wav", "-o", "header.wav");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(there_is_a_row_for_every_sample),
        scratch_test(a_span_keeps_the_time_of_the_source),
        scratch_test(times_stay_distinct_late_in_a_source),
        scratch_test(pipes_give_the_same_rows_as_a_file),
        scratch_test(unused_channels_and_bad_samples_are_mentioned),
        scratch_test(bad_requests_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
