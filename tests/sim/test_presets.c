/* Presets: the built-in ones, and files as people write them. */
#include "base/embedded.h"
#include "sim/preset.h"
#include "tests/support/bench.h"
#include "tests/support/check.h"

#include <stdlib.h>

extern const crt_embedded_file saved_presets[];

static crt_settings parsed(const char *text) {
    crt_settings settings;
    crt_error err;
    if (!crt_preset_parse(text, strlen(text), &settings, &err))
        fail_msg("%s", err.text);
    return settings;
}

static void assert_same_settings(const crt_settings *got, const crt_settings *want) {
    for (const crt_param *row = crt_settings_table; row->key; row++)
        if (crt_param_get(row, got) != crt_param_get(row, want))
            fail_msg("%s is %s, not %s", row->key, crt_param_text(row, got).text,
                     crt_param_text(row, want).text);
}

TEST(any_settings_survive_saving) {
    uint64_t seed = 9;
    crt_preset_info info;
    size_t count = 0;
    for (; crt_preset_at(count, &info); count++) {
        crt_settings settings;
        assert_true(crt_preset_builtin(info.name, &settings, NULL));
        assert_true(*info.description);
        for (const crt_param *row = crt_params_find(crt_settings_table, "view-width"); row->key; row++)
            if (random_between(&seed, 0, 1) < 0.5)
                crt_param_set(row, &settings,
                              random_between(&seed, row->min, row->max + crt_param_choice_count(row)));
        char *text;
        size_t size;
        FILE *stream = open_memstream(&text, &size);
        crt_preset_write(stream, &settings);
        fclose(stream);
        crt_settings again = parsed(text);
        assert_same_settings(&again, &settings);
        free(text);
    }
    assert_true(count >= 6);
}

TEST(a_file_saved_in_format_1_opens_whole) {
    const crt_embedded_file *file = crt_embedded_find(saved_presets, "preset-format-1.ini");
    crt_settings settings = parsed(file->data);
    assert_int_equal(settings.mode, CRT_MODE_DUAL);
    assert_near(settings.trigger.holdoff_s, 2.5e-3, 0);
    assert_near(settings.amplifier[CRT_X].natural_hz, 2.16e6, 0);
    assert_true(settings.channel[CRT_B].invert);
}

TEST(a_typed_file_changes_only_what_it_names) {
    crt_settings want = settings_with("preset=vintage phosphor=p7 time-div=2ms graticule=off");
    static const char *const texts[] = {
        "phosphor = p7\ntime-div = 2ms\ngraticule = off\n",
        "\xEF\xBB\xBF; Mine\r\n[Preset]\r\n  PHOSPHOR=P7 ; blue\r\n\r\n\ttime_div: 2 ms # slow\r\n  "
        "Graticule = \"no\"",
        "\u00A0phosphor\u00A0=\u00A0p7\u00A0\ntime-div = 2\u202Fms\u00A0# slow\n\u00A0\ngraticule = "
        "off\u200B",
        "phosphor = p7\rtime-div = 0.002\rgraticule = false\rbase = vintage\rversion = 1\r"};
    for (size_t i = 0; i < CRT_COUNT(texts); i++) {
        crt_settings got = parsed(texts[i]);
        assert_same_settings(&got, &want);
    }
}

TEST(a_typeset_minus_is_a_minus) {
    crt_settings got = parsed("x-position = −1.5"), want = parsed("x-position = -1.5");
    assert_same_settings(&got, &want);
}

TEST(a_fault_is_named_with_its_line) {
    static const char *const cases[][2] = {
        {"focus = 0\r\n\r\nintensty = 2\r\n", "line 3: intensty: no such setting (did you mean intensity?)"},
        {"# note\nfocus = 7", "line 2: focus: expected -1 to 1, not '7'"},
        {"focus = 0,5", "decimal point"},
        {"focus 0.5", "line 1: expected key = value"},
        {"[a]\nvolts-div = 1", "line 2: volts-div: a preset file has no section [a]"},
        {"focus = 0\nfocus = 1", "line 2: focus: it is set twice"},
        {"warp = 9\nversion = 2", "from a later crtscope"},
        {"base = lap", "did you mean lab?"},
        {"\n", "no settings"}};
    for (size_t i = 0; i < CRT_COUNT(cases); i++) {
        crt_settings settings = crt_settings_ideal(), before = settings;
        crt_error err;
        assert_false(crt_preset_parse(cases[i][0], strlen(cases[i][0]), &settings, &err));
        assert_contains(err.text, cases[i][1]);
        assert_same_settings(&settings, &before);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_settings_survive_saving),
        cmocka_unit_test(a_file_saved_in_format_1_opens_whole),
        cmocka_unit_test(a_typed_file_changes_only_what_it_names),
        cmocka_unit_test(a_typeset_minus_is_a_minus),
        cmocka_unit_test(a_fault_is_named_with_its_line),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
