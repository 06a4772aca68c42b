#include "tests/support/sound_server.h"

#include "tests/support/check.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

/* Without norewinds a null sink's first samples come two seconds late. */
#define NULL_SINK "module-null-sink format=float32le rate=48000 channels=2 norewinds=1 sink_name="
static const char loop[] = NULL_SINK "loop", room[] = NULL_SINK "room";

static program server;

static void set_path(const char *variable, const char *prefix, const char *name) {
    char value[512];
    snprintf(value, sizeof value, "%s%s%s", prefix, scratch_folder(), name);
    setenv(variable, value, 1);
}

void sound_server_start(void) {
    char protocol[512];
    snprintf(protocol, sizeof protocol, "module-native-protocol-unix socket=%s/pulse.sock", scratch_folder());
    server = program_start(ARGUMENTS("setpriv", "--pdeathsig", "KILL", "pulseaudio", "-n", "--daemonize=no",
                                     "--exit-idle-time=-1", "--use-pid-file=no", "--disable-shm", "-L", loop,
                                     "-L", room, "-L", protocol),
                           -1, -1);
    for (int tries = 0; program_run(ARGUMENTS("pactl", "set-default-sink", "loop")).status != 0; tries++) {
        if (tries == 500) {
            kill(server.id, SIGKILL);
            fail_msg("PulseAudio did not start: %s", program_wait(&server).said);
        }
        nanosleep(&(struct timespec){.tv_nsec = 20000000}, NULL);
    }
    (void)pactl("set-default-source", "room.monitor");
}

void sound_server_signal(int number) {
    assert_true(server.id > 0);
    assert_int_equal(kill(server.id, number), 0);
}

void sound_server_kill(void) {
    sound_server_signal(SIGKILL);
    program_wait(&server);
    server.id = 0;
}

int sound_server_enter(void **state) {
    int failure = scratch_enter(state);
    set_path("HOME", "", "");
    set_path("XDG_RUNTIME_DIR", "", "");
    set_path("XDG_CONFIG_HOME", "", "");
    set_path("PULSE_SERVER", "unix:", "/pulse.sock");
    set_path("DBUS_SESSION_BUS_ADDRESS", "unix:path=", "/no-bus");
    set_path("DBUS_SYSTEM_BUS_ADDRESS", "unix:path=", "/no-bus");
    setenv("JACK_NO_START_SERVER", "1", 1);
    setenv("JACK_DEFAULT_SERVER", "crtscope-test", 1);
    unsetenv("PULSE_SINK");
    unsetenv("PULSE_SOURCE");
    sound_server_start();
    return failure;
}

int sound_server_leave(void **state) {
    if (server.id)
        sound_server_kill();
    return scratch_leave(state);
}
