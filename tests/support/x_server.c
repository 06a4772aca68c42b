#include "tests/support/x_server.h"

#include "tests/support/check.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static program server;

int x_server_enter(void **state) {
    int failure = sound_server_enter(state), ends[2];
    assert_int_equal(pipe(ends), 0);
    server = program_start(ARGUMENTS("setpriv", "--pdeathsig", "TERM", "Xvfb", "-displayfd", "1", "-nolisten",
                                     "tcp", "-noreset", "-screen", "0", "1280x800x24"),
                           -1, ends[1]);
    close(ends[1]);
    FILE *answer = fdopen(ends[0], "r");
    char display[16] = ":";
    if (!fgets(display + 1, sizeof display - 1, answer))
        fail_msg("Xvfb did not start: %s", program_wait(&server).said);
    fclose(answer);
    display[strcspn(display, "\n")] = '\0';
    setenv("DISPLAY", display, 1);
    unsetenv("WAYLAND_DISPLAY");
    /* GLFW unloads Mesa's driver as it ends, after which the driver's own tables look like leaks. */
    setenv("LSAN_OPTIONS", "detect_leaks=0", 1);
    return failure;
}

int x_server_leave(void **state) {
    kill(server.id, SIGTERM);
    program_wait(&server);
    return sound_server_leave(state);
}
