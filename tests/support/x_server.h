/* A private Xvfb of 1280x800, beside the private PulseAudio of sound_server.h. */
#pragma once

#include "tests/support/sound_server.h"

/* A cmocka set-up and tear-down. They point this process and its children at both servers. */
int x_server_enter(void **state);
int x_server_leave(void **state);

#define x_server_test(name) cmocka_unit_test_setup_teardown(name, x_server_enter, x_server_leave)

/* Runs xdotool, which must succeed, and gives its output. */
#define xdotool(...) program_succeeded(program_run(ARGUMENTS("xdotool", __VA_ARGS__))).out.data
