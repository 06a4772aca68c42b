/* A temporary folder for a test's files. A failure here fails the test. */
#pragma once

#include <stddef.h>

/* A cmocka set-up and tear-down, for a test or a group. They make an empty folder and work inside it, so a
 * test names its files by relative paths, and then delete it. */
int scratch_enter(void **state);
int scratch_leave(void **state);

#define scratch_test(name) cmocka_unit_test_setup_teardown(name, scratch_enter, scratch_leave)

/* The folder's absolute path. */
const char *scratch_folder(void);

/* How many entries the folder has, hidden ones included. */
int scratch_count(void);

void scratch_write(const char *name, const void *bytes, size_t size);

typedef struct scratch_bytes {
    char *data; /* Followed by a NUL. It lasts until scratch_leave. */
    size_t size;
} scratch_bytes;

scratch_bytes scratch_read(const char *name);
