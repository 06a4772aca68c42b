/* The settings table, units, wiring and phosphor data. */
#include "sim/phosphor.h"
#include "sim/preset.h"
#include "tests/support/bench.h"
#include "tests/support/check.h"

TEST(quantities_are_read_as_people_type_them) {
    static const struct {
        const char *text, *unit;
        double value;
    } cases[] = {{"200us", "s", 200e-6}, {"200 µs", "s", 200e-6},  {"20MHz", "Hz", 20e6},
                 {"48k", "Hz", 48000},   {"44.1khz", "Hz", 44100}, {"50mV", "V", 0.05},
                 {"1:30", "s", 90},      {"2min", "s", 120},       {"2cm", "mm", 20},
                 {"0.35mm", "mm", 0.35}, {"50%", "", 0.5},         {"30000/1001", "", 30000.0 / 1001}};
    for (size_t i = 0; i < CRT_COUNT(cases); i++) {
        double value;
        assert_true(crt_quantity_parse(cases[i].text, cases[i].unit, &value));
        assert_near(value, cases[i].value, 1e-15 * cases[i].value);
    }
    static const char *const refused[] = {"", "nan", "inf", "1/0", "5V", "1,5", "2 s x", "1:75"};
    for (size_t i = 0; i < CRT_COUNT(refused); i++)
        assert_false(crt_quantity_parse(refused[i], "s", &(double){0}));
    assert_string_equal(crt_quantity_format(999.96, "Hz", 3).text, "1 kHz");
    assert_string_equal(crt_quantity_format(-2.345e-4, "s", 2).text, "-230 µs");
}

TEST(every_setting_survives_being_written_and_read) {
    uint64_t seed = 4;
    for (const crt_param *row = crt_settings_table; row->key; row++) {
        crt_settings written = crt_settings_ideal(), read = written;
        assert_true(crt_param_parse(row, &written, row->initial, NULL));
        assert_ptr_equal(crt_params_find(crt_settings_table, row->key), row);
        for (int i = 0; i < 20; i++) {
            crt_param_set(row, &written,
                          random_between(&seed, row->min, row->max + crt_param_choice_count(row)));
            assert_true(crt_param_parse(row, &read, crt_param_text(row, &written).text, NULL));
            assert_true(crt_param_get(row, &read) == crt_param_get(row, &written));
        }
    }
}

TEST(refusals_say_what_was_expected) {
    crt_settings settings = crt_settings_ideal();
    crt_error err;
    assert_false(crt_params_set(crt_settings_table, &settings, "amp-hz", "5", &err));
    assert_contains(err.text, "100Hz to 100MHz, or off");
    assert_false(crt_params_set(crt_settings_table, &settings, "phospor", "p1", &err));
    assert_contains(err.text, "did you mean phosphor?");
    assert_false(crt_params_set(crt_settings_table, &settings, "integrator", "eulre", &err));
    assert_contains(err.text, "did you mean euler?");
    assert_false(crt_preset_builtin("antique", &settings, &err));
    assert_contains(err.text, "vintage");
}

TEST(channel_lists_wire_any_channel_to_any_role) {
    crt_wiring wiring;
    crt_error err;
    assert_true(crt_wiring_parse("-,-,-,-,X, y,-,z", &wiring, NULL));
    assert_int_equal(wiring.channel[CRT_ROLE_X], 4);
    assert_int_equal(wiring.channel[CRT_ROLE_Y], 5);
    assert_int_equal(wiring.channel[CRT_ROLE_Z], 7);
    crt_settings settings = crt_settings_ideal();
    assert_null(crt_scope_create(&settings, &(crt_signal){48000, 2, wiring}, &err));
    assert_contains(err.text, "has only 2");
    assert_false(crt_wiring_parse("x,x", &wiring, NULL));
    assert_false(crt_wiring_parse("x,,y", &wiring, NULL));
    assert_false(crt_wiring_parse("z", &wiring, NULL));
}

static double afterglow_at(const char *flags, double time_s) {
    crt_afterglow terms[CRT_MAX_DECAY_TERMS];
    int count = crt_phosphor_afterglow(crt_phosphors[settings_with(flags).phosphor].layers, 0, terms);
    double now = 0, at_first = 0;
    for (int i = 0; i < count; i++) {
        at_first += terms[i].share / terms[i].time_constant_s;
        now += terms[i].share / terms[i].time_constant_s * exp(-time_s / terms[i].time_constant_s);
    }
    return now / at_first;
}

TEST(decay_meets_the_tektronix_table) {
    static const struct {
        const char *flags;
        double tenth_ms, hundredth_ms, thousandth_ms;
    } table[] = {{"phosphor=p1", 27, 60, 95},
                 {"phosphor=p2", 0.37, 4.7, 51},
                 {"phosphor=p4", 0.32, 3.3, 20},
                 {"phosphor=p11", 0.274, 2.6, 17},
                 {"phosphor=p31", 0.34, 4.5, 32}};
    for (size_t i = 0; i < CRT_COUNT(table); i++) {
        assert_near(afterglow_at(table[i].flags, table[i].tenth_ms / 1000), 0.1, 0.002);
        assert_near(afterglow_at(table[i].flags, table[i].hundredth_ms / 1000), 0.01, 0.0002);
        assert_near(afterglow_at(table[i].flags, table[i].thousandth_ms / 1000), 0.001, 0.00002);
    }
}

/* A persistence longer than every decay leaves one time constant, however many layers share the light. */
TEST(frames_held_sum_a_geometric_series) {
    for (int i = 0; crt_phosphor_names[i]; i++) {
        crt_settings settings = settings_with("persistence=10 fps=50");
        settings.phosphor = i;
        double kept = exp(-1.0 / 50 / 10);
        assert_near(crt_phosphor_frames_held(&settings, 20), (1 - pow(kept, 20)) / (1 - kept), 1e-9);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(quantities_are_read_as_people_type_them),
        cmocka_unit_test(every_setting_survives_being_written_and_read),
        cmocka_unit_test(refusals_say_what_was_expected),
        cmocka_unit_test(channel_lists_wire_any_channel_to_any_role),
        cmocka_unit_test(decay_meets_the_tektronix_table),
        cmocka_unit_test(frames_held_sum_a_geometric_series),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
