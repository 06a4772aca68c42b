#include "tests/support/program.h"

#include "tests/support/check.h"

#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

program program_start(const char *const arguments[], int input, int output) {
    program running = {.out_path = "/tmp/crtscope-out-XXXXXX", .said_path = "/tmp/crtscope-said-XXXXXX"};
    int out = mkstemp(running.out_path), said = mkstemp(running.said_path);
    assert_true(out >= 0 && said >= 0);
    running.id = fork();
    assert_true(running.id >= 0);
    if (running.id == 0) {
        dup2(input >= 0 ? input : open("/dev/null", O_RDONLY), STDIN_FILENO);
        dup2(output >= 0 ? output : out, STDOUT_FILENO);
        dup2(said, STDERR_FILENO);
        signal(SIGINT, SIG_DFL); /* A shell starts background jobs with it ignored. */
        execvp(arguments[0], (char *const *)arguments);
        perror(arguments[0]);
        _exit(127);
    }
    close(out);
    close(said);
    return running;
}

program_result program_wait(const program *running) {
    int status;
    assert_int_equal(waitpid(running->id, &status, 0), running->id);
    program_result result = {.status = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status),
                             .out = scratch_read(running->out_path),
                             .said = scratch_read(running->said_path).data};
    unlink(running->out_path);
    unlink(running->said_path);
    return result;
}

program_result program_run(const char *const arguments[]) {
    program running = program_start(arguments, -1, -1);
    return program_wait(&running);
}

program_result program_succeeded(program_result result) {
    if (result.status != 0)
        fail_msg("exit status %d: %s", result.status, result.said);
    return result;
}
