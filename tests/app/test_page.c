/* The pieces of HTML pages. */
#include "app/page/markup.h"
#include "app/page/plot.h"
#include "base/memory.h"
#include "tests/support/check.h"

static char written[1 << 15];

static FILE *start(void) {
    written[0] = '\0';
    return fmemopen(written, sizeof written, "w");
}

static const char *finish(FILE *out) {
    assert_int_equal(fclose(out), 0);
    return written;
}

TEST(text_stays_text_and_stays_well_formed) {
    static const char *const cases[][2] = {
        {"<a href=\"x\">&'", "&lt;a href=&quot;x&quot;&gt;&amp;&#39;"},
        {"µs → \U0001F600\n", "µs → \U0001F600\n"},
        {"\x01|\xE9|\xC0\xBC|\xED\xA0\x80|\xE2\x86", "\uFFFD|\uFFFD|\uFFFD|\uFFFD|\uFFFD"}};
    for (size_t i = 0; i < CRT_COUNT(cases); i++) {
        FILE *out = start();
        crt_markup_text(out, cases[i][0]);
        assert_string_equal(finish(out), cases[i][1]);
    }
}

TEST(base64_pads_every_length) {
    static const char *const want[] = {"", "/w==", "//4=", "//4A", "//4AYQ=="};
    for (size_t size = 0; size < CRT_COUNT(want); size++) {
        FILE *out = start();
        crt_markup_base64(out, "\xFF\xFE\0a", size);
        assert_string_equal(finish(out), want[size]);
    }
}

static void write_context(FILE *out, const void *text) {
    crt_markup_text(out, text);
}

TEST(slots_are_filled_once_and_must_exist) {
    const crt_markup_slot slots[] = {{"name", write_context}, {0}};
    FILE *out = start();
    assert_true(crt_markup_fill(out, "a{b}{{name}}c{{name}}", slots, "{{name}}", NULL));
    assert_string_equal(finish(out), "a{b}{{name}}c{{name}}");
    crt_error err;
    out = start();
    assert_false(crt_markup_fill(out, "{{nam}}", slots, "", &err));
    assert_contains(err.text, "{{nam");
    finish(out);
}

TEST(a_line_lies_where_its_axes_say_and_breaks_at_a_gap) {
    crt_plot_line line = {"<X>", (double[]){10, 100, 300, 1000}, (double[]){-1, 0, NAN, 1}, 4};
    FILE *out = start();
    crt_plot_write(out,
                   &(crt_plot){"Title", 260, 170, {"Hz", 10, 1000, true}, {"V", -1, 1, false}, &line, 1});
    assert_contains(finish(out), "d=\"M44.0 128.0L144.0 78.0M244.0 28.0\"");
    assert_contains(written, ">1k<");
    assert_contains(written, ">−0.5<");
    assert_contains(written, "&lt;X&gt;");
}

TEST(an_axis_widens_to_round_numbers) {
    crt_plot_axis axis = {.low = -3, .high = 3};
    crt_plot_axis_include(&axis, (double[]){-27, NAN, -INFINITY}, 3);
    assert_near(axis.low, -30, 1e-9);
    assert_near(axis.high, 5, 1e-9);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(text_stays_text_and_stays_well_formed),
        cmocka_unit_test(base64_pads_every_length),
        cmocka_unit_test(slots_are_filled_once_and_must_exist),
        cmocka_unit_test(a_line_lies_where_its_axes_say_and_breaks_at_a_gap),
        cmocka_unit_test(an_axis_widens_to_round_numbers),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
