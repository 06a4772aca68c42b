/* A private PulseAudio with no hardware. It has a sink "loop", the default, and a sink "room" whose monitor
 * is the default source and so stands for a microphone. Both are float32 stereo at 48 kHz. */
#pragma once

#include "tests/support/program.h"

/* A cmocka set-up and tear-down that include scratch_enter and scratch_leave. They point this process and its
 * children at the server. It also ends if the test program dies. */
int sound_server_enter(void **state);
int sound_server_leave(void **state);

#define sound_server_test(name) cmocka_unit_test_setup_teardown(name, sound_server_enter, sound_server_leave)

void sound_server_start(void);
void sound_server_kill(void);
void sound_server_signal(int number);

/* Runs pactl, which must succeed, and gives its output. */
#define pactl(...) program_succeeded(program_run(ARGUMENTS("pactl", __VA_ARGS__))).out.data
