#include "app/arguments.h"
#include "sim/preset.h"
#include "tests/app/fixtures.h"

#include <cJSON.h>
#include <stdio.h>

#define parse(...) parse_words(ARGUMENTS(__VA_ARGS__))

static crt_invocation parse_words(const char *const words[]) {
    int count = 0;
    while (words[count])
        count++;
    crt_invocation invocation;
    crt_error err;
    if (!crt_arguments_parse(count, (char *const *)words, &invocation, &err))
        fail_msg("%s", err.text);
    return invocation;
}

TEST(the_default_is_to_view_the_clock) {
    crt_invocation invocation = parse(NULL);
    assert_string_equal(invocation.command->name, "view");
    assert_string_equal(invocation.request.source, "gen:clock");
    assert_string_equal(invocation.request.preset.text, CRT_DEFAULT_PRESET);
    assert_string_equal(parse("song.wav").request.source, "song.wav");
}

TEST(flags_override_the_preset_in_any_order) {
    crt_settings before = parse("--fps", "24", "--preset", "ideal").request.settings;
    crt_settings after = parse("--preset=ideal", "--fps=24").request.settings;
    assert_near(before.fps, 24, 0);
    assert_near(after.fps, 24, 0);
    assert_false(before.graticule);
    assert_true(parse("--fps", "24").request.settings.graticule);
}

TEST(switches_have_three_spellings) {
    assert_true(parse("--preset", "ideal", "--graticule", "a.wav").request.settings.graticule);
    assert_false(parse("--no-graticule").request.settings.graticule);
    assert_false(parse("--graticule=off").request.settings.graticule);
}

TEST(values_and_operands_may_look_like_flags) {
    crt_invocation invocation =
        parse("--trigger-level", "-50mV", "trace", "--channels", "-,x,y", "-o", "-", "--", "--help");
    assert_string_equal(invocation.command->name, "trace");
    assert_near(invocation.request.settings.trigger.level_v, -0.05, 0);
    assert_string_equal(invocation.request.channels.text, "-,x,y");
    assert_string_equal(invocation.request.output.text, "-");
    assert_string_equal(invocation.request.source, "--help");
    assert_string_equal(parse("--", "render").request.source, "render");
}

TEST(no_two_tables_of_a_command_share_a_flag) {
    for (const crt_command *command = crt_commands; command->name; command++)
        for (const crt_option_table *const *table = command->options; *table; table++)
            for (const crt_option_table *const *later = table + 1; *later; later++)
                for (const crt_param *row = (*table)->rows; row->key; row++)
                    assert_null(crt_params_find((*later)->rows, row->key));
}

TEST(mistyped_names_get_a_suggestion) {
    assert_refused("did you mean render?", "rendr", "a.wav", "-o", "a.png");
    assert_refused("did you mean list?", "lsit");
    assert_refused("did you mean --phosphor?", "--phospor", "p7");
    assert_refused("did you mean --size?", "-size", "9x9");
    assert_refused("did you mean vintage?", "--preset", "vintge");
    assert_refused("did you mean gen:clock?", "trace", "gen:clok", "-o", "-");
    assert_refused("did you mean presets?", "list", "preset");
}

TEST(bad_usage_is_one_line) {
    assert_refused("unknown command 'frobnicate'", "frobnicate", "a.wav");
    assert_refused("unknown option --zzzzzz", "--zzzzzz=1");
    assert_refused("--fps needs a value", "--fps");
    assert_refused("--fps needs a value", "--fps", "--loop");
    assert_refused("--channels needs a value", "--channels=");
    assert_refused("takes no value", "--no-loop=on");
    assert_refused("--fps: expected", "--fps", "0");
    assert_refused("--size: expected", "--size", "900000x900000");
    assert_refused("--duration: expected", "--duration", "0");
    assert_refused("--renderer: expected auto|gl", "render", "a.wav", "--renderer", "vulkan");
    assert_refused("--channels: ", "trace", "gen:clock", "-o", "-", "--channels", "x,q");
    assert_refused("not both 'a.wav' and 'b.wav'", "a.wav", "b.wav");
    assert_refused("render needs a SOURCE", "render", "-o", "a.png");
    assert_refused("SOURCE is an empty word", "render", "", "-o", "a.png");
    assert_refused("render needs -o", "render", "gen:clock");
    assert_refused("trace needs -o", "trace", "gen:clock");
    assert_refused("devices|presets", "list");
    assert_refused("two?lines.wav", "trace", "two\nlines.wav", "-o", "-");
}

TEST(a_flag_that_does_not_apply_is_refused) {
    assert_refused("--loop does not apply to render", "render", "gen:clock", "-o", "a.png", "--loop");
    assert_refused("--at does not apply to trace", "trace", "gen:clock", "-o", "-", "--at", "1");
    assert_refused("--output does not apply to view", "a.wav", "-o", "a.png");
    assert_refused("--fps does not apply to list", "list", "presets", "--fps", "30");
    assert_refused("--at picks a single picture", "render", "gen:clock", "-o", "-", "--at", "1");
    assert_refused("not to a scene", "trace", "gen:clock", "-o", "-", RAW_STEREO);
}

static void assert_fits_the_page(const char *text) {
    for (; *text; text += strcspn(text, "\n") + 1)
        assert_in_range(strcspn(text, "\n"), 0, 80);
}

TEST(help_names_every_command_and_option) {
    const char *overview = assert_runs("--help").out.data;
    assert_fits_the_page(overview);
    for (const crt_command *command = crt_commands; command->name; command++) {
        assert_contains(overview, command->summary);
        const char *help = assert_runs(command->name, "--help").out.data;
        assert_fits_the_page(help);
        assert_string_equal(assert_runs("help", command->name).out.data, help);
        for (const crt_option_table *const *table = command->options; *table; table++)
            for (const crt_param *row = (*table)->rows;
                 row->key && *table != &crt_setting_options && *table != &crt_scene_flags; row++)
                assert_contains(help, row->key);
    }
    assert_contains(assert_runs("--version").out.data, "crtscope 0.");
}

TEST(lists_agree_with_their_json) {
    const char *const *topics = ARGUMENTS("presets", "phosphors", "scenes", "settings");
    for (; *topics; topics++) {
        const char *text = assert_runs("list", *topics).out.data;
        assert_fits_the_page(text);
        cJSON *entries = cJSON_Parse(assert_runs("list", *topics, "--json").out.data);
        assert_true(cJSON_GetArraySize(entries) > 0);
        for (const cJSON *entry = entries->child; entry; entry = entry->next)
            assert_contains(text, cJSON_GetStringValue(cJSON_GetObjectItem(entry, "name")));
        cJSON_Delete(entries);
    }
}

TEST(every_listed_default_can_be_typed_back) {
    cJSON *entries = cJSON_Parse(assert_runs("list", "settings", "--json").out.data);
    const cJSON *entry = entries->child;
    crt_settings usual = parse(NULL).request.settings;
    for (const crt_param *row = crt_settings_table; row->key; row++, entry = entry->next) {
        char flag[256];
        snprintf(flag, sizeof flag, "--%s=%s", row->key,
                 cJSON_GetStringValue(cJSON_GetObjectItem(entry, "default")));
        crt_settings typed = parse("--preset", "ideal", flag).request.settings;
        assert_string_equal(crt_param_text(row, &typed).text, crt_param_text(row, &usual).text);
    }
    cJSON_Delete(entries);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_default_is_to_view_the_clock),
        cmocka_unit_test(flags_override_the_preset_in_any_order),
        cmocka_unit_test(switches_have_three_spellings),
        cmocka_unit_test(values_and_operands_may_look_like_flags),
        cmocka_unit_test(no_two_tables_of_a_command_share_a_flag),
        cmocka_unit_test(mistyped_names_get_a_suggestion),
        cmocka_unit_test(bad_usage_is_one_line),
        cmocka_unit_test(a_flag_that_does_not_apply_is_refused),
        cmocka_unit_test(help_names_every_command_and_option),
        cmocka_unit_test(lists_agree_with_their_json),
        cmocka_unit_test(every_listed_default_can_be_typed_back),
    };
    return cmocka_run_group_tests(tests, scratch_enter, scratch_leave);
}
