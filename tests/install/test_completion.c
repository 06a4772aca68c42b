/* Completion, through the real bash-completion. Words are split as bash splits them, also at = and :. */
#include "tests/app/fixtures.h"

#include <sys/stat.h>

static const char press_tab[] = "BASH_COMPLETION_COMPAT_DIR=none BASH_COMPLETION_USER_FILE=/dev/null\n"
                                "source /usr/share/bash-completion/bash_completion; source \"$0\"\n"
                                "COMP_WORDS=(\"$@\") COMP_CWORD=$(($# - 1)) COMP_LINE=$*\n"
                                "COMP_LINE=${COMP_LINE// = /=}; COMP_LINE=${COMP_LINE// : /:}\n"
                                "COMP_POINT=${#COMP_LINE}\n"
                                "_crtscope \"$1\"; echo -n \"${COMPREPLY[*]}\"";

#define assert_offers(want, ...)                                                                             \
    assert_string_equal(                                                                                     \
        program_run(ARGUMENTS("bash", "-c", press_tab, BASH_SCRIPT, CRTSCOPE, __VA_ARGS__)).out.data, want)

static void commands_and_their_operands(void **state) {
    (void)state;
    assert_offers("loopback lesson list", "l");
    assert_offers("render", "--fps", "30", "ren");
    assert_offers("run stimulus analyse", "loopback", "");
    assert_offers("presets phosphors", "list", "p");
    assert_offers("damping", "lesson", "dam");
    assert_offers("monitor", "mon");
    assert_offers("", "gen", "mon");
    assert_offers("clock", "render", "--mute", "gen", ":", "clo");
}

static void flags_are_those_of_the_command(void **state) {
    (void)state;
    assert_offers("--trace-rate", "trace", "--trace");
    assert_offers("", "render", "--trace");
    assert_offers("--no-graticule", "--no-gr");
    assert_offers("", "trace", "--", "--trace");
}

static void values_suit_their_flag(void **state) {
    (void)state;
    assert_offers("auto gl cpu", "render", "--renderer", "");
    assert_offers("cpu", "render", "--renderer", "=", "c");
    assert_offers("vintage vector-monitor", "--preset", "v");
    assert_offers("", "render", "--unknown", "=", "c");
}

static void files_are_offered_only_where_they_fit(void **state) {
    (void)state;
    scratch_write("song.wav", "", 0);
    assert_int_equal(mkdir("sheets", 0700), 0);
    assert_offers("song.wav", "compare", "gen", ":", "clock", "so");
    assert_offers("song.wav", "render", "-o", "so");
    assert_offers("sheets", "lesson", "--export", "s");
    assert_offers("", "render", "--fps", "so");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(commands_and_their_operands), scratch_test(flags_are_those_of_the_command),
        scratch_test(values_suit_their_flag), scratch_test(files_are_offered_only_where_they_fit)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
