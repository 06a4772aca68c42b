/* Runs programs as a user would, inside the scratch folder, which their captured output leaves untouched. */
#pragma once

#include "tests/support/scratch.h"

#include <sys/types.h>

typedef struct program_result {
    int status; /* The exit status, or 128 plus the signal that ended it. */
    scratch_bytes out;
    const char *said; /* Standard error. */
} program_result;

typedef struct program {
    pid_t id;
    char out_path[64], said_path[64];
} program;

/* `arguments` ends with NULL; the first is found through PATH. Standard input is the descriptor `input`, or
 * empty for -1. Standard output is the descriptor `output`, or captured for -1. */
program program_start(const char *const arguments[], int input, int output);
program_result program_wait(const program *running);
program_result program_run(const char *const arguments[]);

#define ARGUMENTS(...) ((const char *const[]){__VA_ARGS__, NULL})

/* CRTSCOPE is the built program's path, in tests that link crt_app_test_support. */
#define crtscope(...) program_run(ARGUMENTS(CRTSCOPE, __VA_ARGS__))

/* Fails the test, showing what the program said, unless its status is 0. */
program_result program_succeeded(program_result result);
