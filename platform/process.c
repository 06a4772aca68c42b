#define _GNU_SOURCE /* For pipe2: another thread's child must never inherit an end of our pipes. */
#include "platform/process.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

static void close_if_open(int descriptor) {
    if (descriptor >= 0)
        close(descriptor);
}

/* Returns 0 or an errno value. */
static int spawn(pid_t *id, const char *const arguments[], const int streams[3]) {
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    for (int stream = 0; stream < 3; stream++)
        if (streams[stream] >= 0)
            posix_spawn_file_actions_adddup2(&actions, streams[stream], stream);
        else
            posix_spawn_file_actions_addopen(&actions, stream, "/dev/null", O_RDWR, 0);
    sigset_t none;
    sigemptyset(&none);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigmask(&attributes, &none);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGMASK);
    int failure = posix_spawnp(id, arguments[0], &actions, &attributes, (char *const *)arguments, environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    return failure;
}

bool crt_process_start(crt_process *process, const char *const arguments[], int pipes, crt_error *err) {
    int to[2] = {-1, -1}, from[2] = {-1, -1};
    FILE *log = tmpfile();
    bool ready = log && (!(pipes & CRT_PIPE_INPUT) || pipe2(to, O_CLOEXEC) == 0) &&
                 (!(pipes & CRT_PIPE_OUTPUT) || pipe2(from, O_CLOEXEC) == 0);
    pid_t id = 0;
    int failure = ready ? spawn(&id, arguments, (int[]){to[0], from[1], fileno(log)}) : errno;
    close_if_open(to[0]);
    close_if_open(from[1]);
    *process = (crt_process){.id = failure ? 0 : id, .input = to[1], .output = from[0], .log = log};
    if (!failure)
        return true;
    close_if_open(to[1]);
    close_if_open(from[0]);
    crt_process_close(process);
    if (ready && failure == ENOENT)
        return crt_fail(err, "the %s program is not installed, or not on the PATH", arguments[0]);
    return crt_fail(err, "cannot start %s: %s", arguments[0], strerror(failure));
}

void crt_process_read_log(const crt_process *process, char *text, size_t size) {
    ssize_t got = pread(fileno(process->log), text, size - 1, 0);
    text[got < 0 ? 0 : got] = '\0';
}

bool crt_process_wait(crt_process *process) {
    int status = -1;
    while (process->id && waitpid(process->id, &status, 0) < 0 && errno == EINTR) {
    }
    process->id = 0;
    return status == 0;
}

void crt_process_close(crt_process *process) {
    if (process->id) {
        kill(process->id, SIGKILL);
        crt_process_wait(process);
    }
    if (process->log)
        fclose(process->log);
    *process = (crt_process){.input = -1, .output = -1};
}
