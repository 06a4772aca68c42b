/* Lesson files and formulas, as teachers write them. */
#include "app/lesson/experiment.h"
#include "base/memory.h"
#include "tests/support/check.h"

#include <stdio.h>
#include <stdlib.h>

static bool look_up_seven(void *context, const crt_term *term, double *value, crt_error *err) {
    (void)context;
    *value = 7;
    return strcmp(term->name, "seven") == 0 || crt_fail(err, "no %s", term->name);
}

static bool evaluate(const char *text, double *value, crt_error *err) {
    crt_formula formula;
    snprintf(formula.text, sizeof formula.text, "%s", text);
    return crt_formula_evaluate(&formula, (crt_vocabulary){look_up_seven, NULL}, value, err);
}

TEST(formulas_follow_the_usual_precedence) {
    const struct {
        const char *text;
        double value;
    } cases[] = {
        {"1 + 2 * 3", 7},   {"8 / 4 / 2", 1},       {"1 - 2 - 3", -4},       {"-2^2", -4},
        {"2^3^2", 512},     {"2^-1", 0.5},          {"(1 + 2) * Seven", 21}, {"1k * 2m + 1e-1", 2.1},
        {"1 + 1 > 1.5", 1}, {"if(2 < 1, 3, 4)", 4}, {"sin(30 * deg)", 0.5},  {"mod(7, max(1, 4))", 3}};
    for (size_t i = 0; i < CRT_COUNT(cases); i++) {
        double value;
        assert_true(evaluate(cases[i].text, &value, NULL));
        assert_near(value, cases[i].value, 1e-12);
    }
}

TEST(a_bad_formula_says_where) {
    const char *cases[][2] = {
        {"2 pi", "at 'pi'"},      {"(1 + 2", "')' at the end"},   {"1 +", "a number or a name"},
        {"0,5", "decimal point"}, {"min(1)", "takes 2 values"},   {"eight", "no eight"},
        {"2ms", "at 'ms'"},       {"if(1,2,3,4)", "')' at ',4)'"}};
    for (size_t i = 0; i < CRT_COUNT(cases); i++) {
        double value;
        crt_error err;
        assert_false(evaluate(cases[i][0], &value, &err));
        assert_contains(err.text, cases[i][1]);
    }
}

TEST(a_file_reads_the_same_however_it_was_saved) {
    const char *texts[] = {
        "# T\nmode = a\n## S\nOne; two #3.\n\"Four\" = five\n    turn time-div = 1ms to 5ms as Sweep\n",
        "#\u00A0T\n\u00A0 mode\u00A0= a\n## S\nOne; two #3.\n\"Four\" = five\n\u00A0turn time-div = "
        "1\u2009ms to 5ms as Sweep",
        "\xEF\xBB\xBF#T \r\n\r\n\tMODE=A\r\n## S\r\n One; two #3.\r\n; gone\r\"Four\" = five\r"
        "Turn Time_Div=1 ms  TO  5ms As Sweep \t"};
    for (size_t i = 0; i < CRT_COUNT(texts); i++) {
        crt_lesson *lesson = crt_lesson_parse(texts[i], strlen(texts[i]), 1, NULL);
        assert_non_null(lesson);
        const crt_step *step = lesson->steps;
        assert_string_equal(lesson->opening.title.text, "T");
        assert_string_equal(step->text.text, "One; two #3. \"Four\" = five");
        assert_int_equal(step->bench.settings.mode, CRT_MODE_A);
        assert_string_equal(step->turns->label.text, "Sweep");
        assert_near(step->turns->high, 5e-3, 0);
        free(lesson);
    }
}

TEST(a_bad_file_names_the_line_and_the_cause) {
    const char *cases[][2] = {
        {"", "no steps"},
        {"Hello", "line 1: a lesson begins with"},
        {"# T\n## S\n\xB5", "not UTF-8"},
        {"# T\n# note", "line 2: expected one '# Title'"},
        {"# T\n## S\namp-dampng = 1", "line 3: amp-dampng: no such setting (did you mean amp-damping?)"},
        {"# T\n## S\nturn anode = 5kV to 1kV", "must run upwards"},
        {"# T\n## S\nturn source = a to b", "no control to turn"},
        {"# T\n## S\nturn corners = 3 to 5", "gen:function has no corners"},
        {"# T\n## S\nsource = device", "expected a built-in scene"},
        {"# T\n## S\nfrequency = 1MHz\n## Next", "the step at line 2"},
        {"# T\n## S\npredict = 1", "after a line 'measure"},
        {"# T\n## S\nmeasure = M\npredict = 1", "needs both"},
        {"# T\n## S\nmeasure = M\npredict = amp-hz", "write _ for -"},
        {"# T\n## S\nlet h = height\nmeasure = M\npredict = h", "only observe may take readings"},
        {"# T\n## S\nmeasure = M\nobserve = anode", "takes no reading"},
        {"# T\n## S\nlet loop = loop", "an earlier let"},
        {"# T\n## S\nmeasure = A\nmeasure = B\nmeasure = C\nmeasure = D", "at most 3 measures"}};
    for (size_t i = 0; i < CRT_COUNT(cases); i++) {
        crt_error err;
        assert_null(crt_lesson_parse(cases[i][0], strlen(cases[i][0]), 1, &err));
        assert_contains(err.text, cases[i][1]);
    }
}

TEST(an_endless_watch_is_refused) {
    const char *watches[][2] = {{"1M", "more than 2000000 samples"}, {"1 / 0", "cannot"}, {"-1", "cannot"}};
    for (size_t i = 0; i < CRT_COUNT(watches); i++) {
        crt_text text;
        snprintf(text.text, sizeof text.text,
                 "# T\n## S\nwatch = %s\nmeasure = M\npredict = 1\nobserve = top", watches[i][0]);
        crt_lesson *lesson = crt_lesson_parse(text.text, strlen(text.text), 1, NULL);
        crt_results results;
        crt_error err;
        assert_false(crt_experiment_run(lesson->steps, &results, &err));
        assert_contains(err.text, watches[i][1]);
        free(lesson);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(formulas_follow_the_usual_precedence),
        cmocka_unit_test(a_bad_formula_says_where),
        cmocka_unit_test(a_file_reads_the_same_however_it_was_saved),
        cmocka_unit_test(a_bad_file_names_the_line_and_the_cause),
        cmocka_unit_test(an_endless_watch_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
