/* Output that replaces a file only with a complete new one. It is written beside its target and renamed.
 * A symbolic link is followed, and an old file's permissions are kept. "-" is standard output; that, devices
 * and FIFOs are written directly. */
#pragma once

#include "base/error.h"

#include <limits.h>
#include <stdio.h>

typedef struct crt_output_file {
    FILE *stream;
    const char *name;
    char target[PATH_MAX], temporary[PATH_MAX]; /* `temporary` is "" when writing directly. */
} crt_output_file;                              /* It must not move while it is open. */

/* Whether `name` could be written. It changes nothing, so a job can be refused before its work. */
bool crt_output_check(const char *name, crt_error *err);

/* Fails if writing `name` would spoil the file `input`, which may be "-" for standard input. */
bool crt_output_spares(const char *name, const char *input, crt_error *err);

/* Whether two names lead to one file, which need not exist yet. */
bool crt_output_is_same(const char *name, const char *other);

/* Whether `name` would be written directly. */
bool crt_output_is_stream(const char *name);

/* `name` must outlive the file. */
bool crt_output_open(crt_output_file *file, const char *name, crt_error *err);

bool crt_output_write(crt_output_file *file, const void *bytes, size_t size, crt_error *err);

/* Puts a `complete` file in its place, or else discards it. Returns whether it is in place. */
bool crt_output_close(crt_output_file *file, bool complete, crt_error *err);

bool crt_is_terminal(FILE *stream);
