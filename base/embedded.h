/* Files compiled into the program by crt_embed() in CMake. */
#pragma once

#include <stddef.h>

typedef struct crt_embedded_file {
    const char *name; /* Without its folder. NULL ends a table. */
    const char *data; /* Followed by a NUL, so text is a C string. */
    size_t size;
} crt_embedded_file;

/* NULL if the table has no such file. */
const crt_embedded_file *crt_embedded_find(const crt_embedded_file *table, const char *name);
