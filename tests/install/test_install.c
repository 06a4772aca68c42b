/* Installs the build under DESTDIR, moves it, and uses it from there. */
#include "app/command.h"
#include "tests/app/fixtures.h"

#include <stdio.h>
#include <unistd.h>

#define ROOT "moved here"
#define DOC ROOT DOCDIR "/"

static const char installed_program[] = ROOT BINDIR "/crtscope";
#define installed(...) program_succeeded(program_run(ARGUMENTS(installed_program, __VA_ARGS__)))

static int install(void **state) {
    if (scratch_enter(state) != 0)
        return -1;
    program_succeeded(program_run(
        ARGUMENTS("env", "DESTDIR=stage", CMAKE, "--install", BUILD_FOLDER, "--component", "program")));
    return rename("stage", ROOT);
}

static void the_program_draws_what_the_built_one_does(void **state) {
    (void)state;
    installed("render", "gen:text", SMALL, "--at", "50ms", "--renderer", "cpu", "-o", "installed.png");
    assert_runs("render", "gen:text", SMALL, "--at", "50ms", "--renderer", "cpu", "-o", "built.png");
    assert_same_bytes(scratch_read("installed.png"), scratch_read("built.png"));
}

static void the_copies_of_presets_and_examples_open(void **state) {
    (void)state;
    const char *drawing = DOC "examples/gears.svg", *preset = DOC "presets/lab.ini";
    assert_same_bytes(installed("trace", drawing, "--preset", preset, "--duration", "1ms", "-o", "-").out,
                      installed("trace", drawing, "--preset", "lab", "--duration", "1ms", "-o", "-").out);
    assert_int_equal(access(DOC "lessons/01-pictures.md", R_OK), 0);
    assert_int_equal(access(DOC "docs/controls.md", R_OK), 0);
}

static void the_fonts_come_with_their_notices(void **state) {
    (void)state;
    const char *notices = scratch_read(DOC "NOTICES").data;
    assert_non_null(strstr(notices, "A. V. Hershey"));
    assert_non_null(strstr(notices, "Roboto"));
}

static void the_manual_has_every_flag(void **state) {
    (void)state;
    char *page = scratch_read(ROOT MANDIR "/man1/crtscope.1").data, *end = page;
    for (const char *c = page; *c; c++)
        if (*c != '\\')
            *end++ = *c;
    *end = '\0';
    for (const crt_command *command = crt_commands; command->name; command++)
        for (const crt_option_table *const *table = command->options; *table; table++)
            for (const crt_param *row = (*table)->rows; row->key; row++) {
                crt_text entry;
                snprintf(entry.text, sizeof entry.text, "fB--%sfR", row->key);
                if (!strstr(page, entry.text))
                    fail_msg("the manual lacks --%s", row->key);
            }
    assert_non_null(strstr(page, "fBgen:clockfR"));
}

static void the_desktop_entry_is_valid(void **state) {
    (void)state;
    program_result result = program_succeeded(
        program_run(ARGUMENTS("desktop-file-validate", ROOT DATADIR "/applications/crtscope.desktop")));
    assert_string_equal(result.out.data, "");
    assert_int_equal(access(ROOT DATADIR "/icons/hicolor/scalable/apps/crtscope.svg", R_OK), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(the_program_draws_what_the_built_one_does),
                                       cmocka_unit_test(the_copies_of_presets_and_examples_open),
                                       cmocka_unit_test(the_fonts_come_with_their_notices),
                                       cmocka_unit_test(the_manual_has_every_flag),
                                       cmocka_unit_test(the_desktop_entry_is_valid)};
    return cmocka_run_group_tests(tests, install, scratch_leave);
}
