/* Runs another program, with no shell in between. */
#pragma once

#include "base/error.h"

#include <stdio.h>

typedef enum crt_process_pipes { CRT_PIPE_INPUT = 1, CRT_PIPE_OUTPUT = 2 } crt_process_pipes;

typedef struct crt_process {
    int id;            /* 0 once it has ended. */
    int input, output; /* The caller's ends of the pipes, for the caller to close, or -1. */
    FILE *log;         /* Its standard error. This is a temporary file, so that it never fills up. */
} crt_process;

/* `arguments` ends with NULL, and the first is found through PATH. A stream without a pipe is empty or
 * discarded. The terminal's Ctrl-C does not reach the program, which ends when its pipes close. */
bool crt_process_start(crt_process *process, const char *const arguments[], int pipes, crt_error *err);

/* The start of what the program has written to its standard error so far, as a string. */
void crt_process_read_log(const crt_process *process, char *text, size_t size);

/* Waits for the end. True if the program succeeded. */
bool crt_process_wait(crt_process *process);

/* Kills the program if it still runs, and closes the log. Harmless on a process that is all zero. */
void crt_process_close(crt_process *process);
