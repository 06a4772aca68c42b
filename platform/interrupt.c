#include "platform/interrupt.h"

#include "base/memory.h"

#include <signal.h>
#include <stdatomic.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

static const char *_Atomic unfinished_files[32];
static atomic_bool deferring, interrupted;
static atomic_int writer_id;
static const char *farewell_line;

static void on_signal(int number) {
    if (atomic_exchange(&deferring, false)) {
        interrupted = true;
        return;
    }
    if (writer_id > 0 && kill(writer_id, SIGKILL) == 0)
        waitpid(writer_id, NULL, 0);
    bool discarded = false;
    for (size_t i = 0; i < CRT_COUNT(unfinished_files); i++) {
        const char *path = unfinished_files[i];
        discarded |= path && unlink(path) == 0;
    }
    if (discarded)
        (void)!write(STDERR_FILENO, farewell_line, strlen(farewell_line));
    /* Dying of the signal itself tells a calling shell to stop its script too. */
    signal(number, SIG_DFL);
    raise(number);
}

void crt_interrupt_install(const char *farewell) {
    farewell_line = farewell;
    static const int signals[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT};
    struct sigaction action = {.sa_handler = on_signal, .sa_flags = SA_RESTART}, inherited;
    sigfillset(&action.sa_mask);
    for (size_t i = 0; i < CRT_COUNT(signals); i++)
        if (sigaction(signals[i], NULL, &inherited) == 0 &&
            inherited.sa_handler != SIG_IGN) /* As by nohup. */
            sigaction(signals[i], &action, NULL);
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
}

void crt_interrupt_defer(void) {
    deferring = true;
}

bool crt_interrupted(void) {
    return interrupted;
}

static bool replace_entry(const char *before, const char *after) {
    for (size_t i = 0; i < CRT_COUNT(unfinished_files); i++) {
        const char *expected = before;
        if (atomic_compare_exchange_strong(&unfinished_files[i], &expected, after))
            return true;
    }
    return false;
}

bool crt_interrupt_watch_file(const char *path) {
    return replace_entry(NULL, path);
}

void crt_interrupt_forget_file(const char *path) {
    replace_entry(path, NULL);
}

void crt_interrupt_watch_process(int id) {
    writer_id = id;
}
