/* Runs the commands of the README and of every page in docs/. */
#include "tests/support/check.h"
#include "tests/support/x_server.h"

#include <glob.h>

TEST(every_command_in_the_manual_works) {
    glob_t pages;
    assert_int_equal(glob(SOURCE_FOLDER "/README.md", 0, NULL, &pages), 0);
    assert_int_equal(glob(SOURCE_FOLDER "/docs/*.md", GLOB_APPEND, NULL, &pages), 0);
    pactl("set-default-source", "loop.monitor"); /* The cable for a loopback. */
    for (size_t i = 0; i < pages.gl_pathc; i++)
        program_succeeded(
            program_run(ARGUMENTS(SOURCE_FOLDER "/tests/docs/run_page", CRTSCOPE, pages.gl_pathv[i])));
    globfree(&pages);
}

int main(void) {
    const struct CMUnitTest tests[] = {x_server_test(every_command_in_the_manual_works)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
