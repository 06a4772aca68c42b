#include "capture/table/table.h"
#include "tests/support/check.h"

#include <stdio.h>
#include <stdlib.h>

static crt_source *parse(const char *text, size_t size, double rate_hz) {
    crt_error err;
    crt_source *source = crt_table_parse(text, size, rate_hz, &err);
    if (!source)
        fail_msg("%s, in\n%s", err.text, text);
    return source;
}

static void check_frames(crt_source *source, double rate_hz, int channel_count, const float *want,
                         int count) {
    float got[64];
    assert_near(source->rate_hz, rate_hz, 0);
    assert_int_equal(source->channel_count, channel_count);
    assert_int_equal(source->read(source, got, 16, NULL) * channel_count, count);
    for (int i = 0; i < count; i++)
        assert_true(isnan(want[i]) ? isnan(got[i]) : fabsf(got[i] - want[i]) < 1e-6F);
    source->close(source);
}

static const float one[] = {0.5F, -1, 0.25F}, two[] = {0.5F, 2, -1, 3, 0.25F, 1};

TEST(every_makers_layout_gives_the_same_two_channels) {
    static const char *const tables[] = {
        "X,CH1,CH2,Start,Increment,\r\nSequence,Volt,Volt,-1e-6,1e-6\r\n0,0.5,2,\r\n1,-1,3,\r\n2,.25,1,\r\n",
        "CH1V,CH2V,t0 =-1e-06, tInc = 1.0e-06,\n0.5,2,,\n-1,3,,\n0.25,1,,\n",
        "x-axis,1,2\nsecond,Volt,Volt\n-1.0E-06,+500E-03,2\n+0.0E+00,-1,3\n+1.0E-06,250E-03,1\n",
        "Model,MSO\nSample Interval,1e-6,,Sample Interval,1e-6\n\nTIME,CH1,,TIME,CH2\n0,0.5,,0,2\n"
        "1e-6,-1,,1e-6,3\n2e-6,0.25,,2e-6,1\n",
        "Record Length,3,,Source,CH1,CH2\nSample Interval,CH1:1e-6,,Second,Volt,Volt\n"
        "Vertical Scale,0.5,,0,0.5,2\n,,,1e-6,-1,3\n,,,2e-6,0.25,1\n",
        "in s,C1 in V,C2 in V\n0,0.5,2\n1e-6,-1,3\n2e-6,0.25,1\n",
        "Time;Channel A;Channel B\n(us);(mV);(V)\n\n0,0;500,0;2\n1,0;-1000;3\n2,0;250;1\n;;\n",
        "Index,Time(s),CH2[V],CH1[V]\n1,0,2,0.5\n2,1e-6,3,-1\n3,2e-6,1,0.25\n",
        "\xEF\xBB\xBF\"TIME "
        "(MS)\",\"a\",\"b\"\r\"0\",\"0,5\",\"2\"\r\r\"0,001\",\"−1\",\"3\"\r\"0,002\",\"0,25\",\"1\"",
        "# Sample rate: 1 MSa/s\n# a (V)  b (V)\n 0.5  2\n -1   3\n 0.25 1\nend\n",
        "0\t0.5\t2\n1e-6\t-1\t3\n2e-6\t0.25\t1\n"};
    for (size_t i = 0; i < sizeof tables / sizeof *tables; i++)
        check_frames(parse(tables[i], strlen(tables[i]), 0), 1e6, 2, two, 6);
}

TEST(every_makers_layout_gives_the_same_one_channel) {
    static const char *const tables[] = {
        "Record Length,3,,0,0.5,\nSample Interval,1e-6,,1e-6,-1,\nSource,CH1,,2e-6,0.25,\n",
        ("LECROY,1,Waveform\nSegments,1,SegmentSize,3\n#1,01-Jan-2020 "
         "10:00:00,0\nTime,Ampl\n0,0.5\n1e-6,-1\n2e-6,.25\n"),
        "Channel  :,CH1\nTime interval  :,1.00uS\n\nindex,CH1_Voltage(mV)\n0,500.00\n1,-1000.00\n2,250.00\n",
        "Time（µs）,CH1（mV）\n0,500\n1,-1000\n2,250\n",
        "#CHANNEL:CH1\n#CLOCK=0.000001S\n#UNITS:mV\n\n500\n-1000\n250\n"};
    for (size_t i = 0; i < sizeof tables / sizeof *tables; i++)
        check_frames(parse(tables[i], strlen(tables[i]), 0), 1e6, 1, one, 3);
}

TEST(utf16_and_a_given_rate) {
    const char text[] = "0.5,2\n-1,3\n0.25,1\n";
    char wide[2 * sizeof text] = "\xFF\xFE";
    for (size_t i = 0; text[i]; i++)
        wide[2 + 2 * i] = text[i];
    check_frames(parse(wide, sizeof wide, 1e10), 1e10, 2, two, 6);
}

TEST(empty_cells_are_gaps) {
    const char text[] = "t,a,b\n0,,2\n0.1,1,-∞\n0.2,3,4\n0.3,5\n";
    check_frames(parse(text, strlen(text), 0), 10, 2, (const float[]){NAN, 2, 1, NAN, 3, 4, 5, NAN}, 8);
}

TEST(a_row_without_a_time_keeps_its_place_or_is_reported) {
    const char even[] = "t,v\n0,1\n,2\nNaN,NaN\n0.3,4\n#N/A,#N/A\n", total[] = "t,v\n0,1\n0.1,2\n,3\n,4\n";
    crt_source *source = parse(even, strlen(even), 0);
    assert_string_equal(source->notice.text, "");
    check_frames(source, 10, 1, (const float[]){1, 2, NAN, 4}, 4);
    source = parse(total, strlen(total), 0);
    assert_string_equal(source->notice.text, "left out 2 rows with values but no time, from line 4");
    check_frames(source, 10, 1, (const float[]){1, 2}, 2);
    const char extra[] = "t,v\n0,1\n0.1,2\n,9\n0.2,3\n0.3,4\n";
    check_frames(parse(extra, strlen(extra), 0), 10, 1, (const float[]){1, 2, 3, 4}, 4);
}

TEST(unusual_spaces_around_numbers_are_blanks) {
    const char text[] = "t,a,b\n0,\u00A00.5,2\u202F\n0.1,\u00A0 -1,3\u202F\n0.2,\u00A0.25,1\u202F\n";
    check_frames(parse(text, strlen(text), 0), 10, 2, two, 6);
}

TEST(a_record_laid_along_its_rows_is_refused_for_that) {
    static char text[2 * 6000 * 4];
    for (size_t i = 0; i < sizeof text; i++)
        text[i] = (char)((i + 1) % (sizeof text / 2) ? "1.5,"[i % 4] : '\n');
    crt_error err;
    assert_null(crt_table_parse(text, sizeof text, 1000, &err));
    assert_contains(err.text, "expected a sample to a row");
}

TEST(rounded_stamps_leave_the_samples_alone) {
    for (int decimals = 4; decimals <= 7; decimals++) {
        char text[1 << 15] = "Sample Rate,48000\nt,v\n";
        for (int i = 0; i < 1000; i++)
            sprintf(text + strlen(text), "%.*f,%d\n", decimals, i / 48000.0, i % 7);
        crt_source *source = parse(text, strlen(text), 0);
        assert_near(source->rate_hz, 48000, 0);
        assert_int_equal(source->length_frames, 1000);
        source->close(source);
    }
}

TEST(uneven_stamps_are_joined_by_lines) {
    const char text[] = "time_ms,v\n0,0\n1,1\n1.5,1.5\n4,4\n";
    crt_source *source = parse(text, strlen(text), 0);
    float volts;
    for (int i = 0; source->read(source, &volts, 1, NULL) == 1; i++)
        assert_near(volts, 1000 * i / source->rate_hz, 1e-4);
    assert_near(volts, 4, 0);
    source->close(source);
}

TEST(doubt_is_refused_with_its_line) {
    static const char *const cases[][2] = {
        {"0.5,2\n-1,3\n0.25,1\n", "--rate"},
        {"t,v\n0,1\n1,oops\n2,3\n", "line 3: expected a number in column 2"},
        {"t,v\n0,1\n1,2\nt,v\n0,3\n1,4\n", "line 4: expected a number"},
        {"t,v\n0,1\n2,2\n1,3\n", "line 4: the time goes back"},
        {"t;v\n0,5;1\n1,5;1.234\n", "line 3 has a point"},
        {"Volt\n1,5\n0,25\n1,75\n", "line 2: a comma may be"},
        {"Frequency (Hz),dB\n0,1.5\n10,2\n", "spectrum"},
        {"t,v\nca. 0,1\n1,2\n2,3\n", "line 2: expected a number in column 1"},
        {"t,a,b\n0,1,2 mV\n1,2,3 mV\n", "line 2: expected a number in column 3"},
        {"t,v\n", "no table of numbers"}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        crt_error err;
        assert_null(crt_table_parse(cases[i][0], strlen(cases[i][0]), 0, &err));
        assert_contains(err.text, cases[i][1]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_makers_layout_gives_the_same_two_channels),
                                       cmocka_unit_test(every_makers_layout_gives_the_same_one_channel),
                                       cmocka_unit_test(utf16_and_a_given_rate),
                                       cmocka_unit_test(empty_cells_are_gaps),
                                       cmocka_unit_test(a_row_without_a_time_keeps_its_place_or_is_reported),
                                       cmocka_unit_test(unusual_spaces_around_numbers_are_blanks),
                                       cmocka_unit_test(a_record_laid_along_its_rows_is_refused_for_that),
                                       cmocka_unit_test(rounded_stamps_leave_the_samples_alone),
                                       cmocka_unit_test(uneven_stamps_are_joined_by_lines),
                                       cmocka_unit_test(doubt_is_refused_with_its_line)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
