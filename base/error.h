/* Failures travel as one line of text that says where, what, and what was expected. */
#pragma once

#include <stdbool.h>

#define CRT_PRINTF(format_index) __attribute__((format(printf, format_index, (format_index) + 1)))

typedef struct crt_error {
    char text[1024];
} crt_error; /* Owned by the caller. Every function that takes one accepts NULL. */

void crt_error_set(crt_error *err, const char *format, ...) CRT_PRINTF(2);

/* Puts "<place>: " before the message, as a failure passes up through a caller that knows more. */
void crt_error_place(crt_error *err, const char *format, ...) CRT_PRINTF(2);

static inline bool crt_false(void) {
    return false;
}

/* `return crt_fail(err, ...)`. These are macros so that static analysis sees the false. */
#define crt_fail(...) (crt_error_set(__VA_ARGS__), crt_false())
#define crt_fail_in(...) (crt_error_place(__VA_ARGS__), crt_false())
#define crt_out_of_memory(err) crt_fail(err, "out of memory")
