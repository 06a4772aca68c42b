/* Every built-in lesson, held to its formulas. */
#include "app/lesson/experiment.h"
#include "tests/support/check.h"

#include <stdlib.h>

enum { POSITIONS = 5, SEEDS = 12 };

static crt_lesson *load(const char *name, int seed) {
    crt_error err;
    crt_lesson *lesson = crt_lesson_load(name, seed, &err);
    if (!lesson)
        fail_msg("%s: %s", name, err.text);
    return lesson;
}

static crt_results run(const crt_step *step) {
    crt_results results;
    crt_error err;
    if (!crt_experiment_run(step, &results, &err))
        fail_msg("%s: %s", step->title.text, err.text);
    return results;
}

static int count_disagreements(const crt_step *step, const char *key, double value) {
    crt_results results = run(step);
    int count = 0;
    for (int i = 0; i < step->figure_count; i++)
        if (!crt_result_agrees(&results.of[i])) {
            print_error("%s, with %s at %g: %s is %g, not %g within %g\n", step->title.text, key, value,
                        step->figures[i].label.text, results.of[i].measured, results.of[i].predicted,
                        results.of[i].within);
            count++;
        }
    return count;
}

/* As the step begins, and with each of its controls at several places from end to end. */
static int walk(const crt_step *step) {
    int count = count_disagreements(step, "everything", 0);
    for (const crt_turn *turn = step->turns; !step->secret && turn < step->turns + step->turn_count; turn++) {
        crt_step turned = *step;
        double last = NAN;
        for (int i = 0; i < POSITIONS; i++) {
            double value = crt_turn_to(turn, &turned.bench, i / (POSITIONS - 1.0));
            count += value == last ? 0 : count_disagreements(&turned, turn->key.text, value);
            last = value;
        }
        assert_near(last, turn->high, 1e-9 * turn->high);
    }
    return count;
}

TEST(every_step_agrees_with_its_formulas_across_its_controls) {
    crt_caption name;
    int disagreements = 0;
    size_t count = 0;
    for (; crt_lesson_name_at(count, &name); count++) {
        crt_lesson *lesson = load(name.text, 1);
        for (int i = 0; i < lesson->step_count; i++) {
            assert_true(lesson->steps[i].figure_count > 0 && lesson->steps[i].turn_count > 0);
            disagreements += walk(&lesson->steps[i]);
        }
        free(lesson);
    }
    assert_int_equal(count, 11);
    assert_int_equal(disagreements, 0);
}

static crt_step step_of(const char *name, int index) {
    crt_lesson *lesson = load(name, 1);
    crt_step step = lesson->steps[index];
    free(lesson);
    return step;
}

static double measured(crt_step step, int figure) {
    return run(&step).of[figure].measured;
}

TEST(the_textbook_figures_are_measured) {
    assert_near(measured(step_of("electrons", 0), 0), 0.5, 0.001);
    assert_near(measured(step_of("electrons", 3), 0), 0.25, 0.0001);
    assert_near(measured(step_of("damping", 0), 0), 0.163, 0.0005);
    assert_near(measured(step_of("lissajous", 2), 0), 45, 0.05);
    assert_near(measured(step_of("coupling", 1), 0), 0.467, 0.0005);
}

TEST(explicit_euler_diverges_once_the_step_passes_twice_the_damping) {
    crt_step step = step_of("euler", 1);
    const crt_amplifier_settings *amplifier = &step.bench.settings.amplifier[CRT_Y];
    for (int tenths = 1; tenths <= 3; tenths++) {
        crt_bench_set(&step.bench, "y-amp-damping", tenths / 10.0);
        double limit_s = 2 * amplifier->damping / (CRT_TAU * amplifier->natural_hz);
        for (int beyond = 0; beyond < 2; beyond++) {
            crt_bench_set(&step.bench, "euler-step", limit_s * (beyond ? 1.03 : 0.97));
            assert_int_equal(measured(step, 0) > 1, beyond);
            assert_int_equal(measured(step, 1), beyond);
        }
    }
}

TEST(a_measurement_follows_the_scope_where_the_formula_does_not) {
    crt_step step = step_of("reading", 0);
    crt_bench_set(&step.bench, "y-clip", 2);
    crt_result result = run(&step).of[0];
    assert_near(result.predicted, 6, 1e-9);
    assert_near(result.measured, 4, 0.001);
    assert_false(crt_result_agrees(&result));
}

TEST(each_seed_has_its_own_signal_whose_answers_can_be_measured) {
    crt_wave waves[SEEDS];
    unsigned shapes = 0;
    for (int seed = 0; seed < SEEDS; seed++) {
        crt_lesson *lesson = load("unknown", seed), *again = load("unknown", seed);
        for (int i = 0; i < lesson->step_count; i++) {
            assert_true(lesson->steps[i].secret);
            assert_false(crt_benches_differ(&lesson->steps[i].bench, &again->steps[i].bench));
            assert_int_equal(walk(&lesson->steps[i]), 0);
        }
        assert_false(crt_benches_differ(&lesson->steps[0].bench, &lesson->steps[1].bench));
        const crt_wave *wave = &lesson->steps[0].bench.scene.waves[CRT_X];
        shapes |= 1U << wave->shape;
        waves[seed] = *wave;
        for (int other = 0; other < seed; other++)
            assert_true(waves[other].frequency_hz != wave->frequency_hz ||
                        waves[other].amplitude != wave->amplitude);
        free(lesson);
        free(again);
    }
    assert_int_equal(shapes, 7);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_step_agrees_with_its_formulas_across_its_controls),
        cmocka_unit_test(the_textbook_figures_are_measured),
        cmocka_unit_test(explicit_euler_diverges_once_the_step_passes_twice_the_damping),
        cmocka_unit_test(a_measurement_follows_the_scope_where_the_formula_does_not),
        cmocka_unit_test(each_seed_has_its_own_signal_whose_answers_can_be_measured),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
