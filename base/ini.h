/* INI text as people write it: any line end, indentation, comments after ; or #, and quoted values. */
#pragma once

#include "base/param.h"

#include <stdio.h>

enum { CRT_LARGEST_INI_BYTES = 1 << 20 };

typedef struct crt_ini_entry {
    const char *section, *key, *value; /* The section is "" before the first heading. */
} crt_ini_entry;

typedef bool crt_ini_handler(void *context, const crt_ini_entry *entry, crt_error *err);

/* Stops at the first fault, and puts its line and key before the handler's message. */
bool crt_ini_read(const char *text, size_t size, crt_ini_handler *handler, void *context, crt_error *err);

typedef struct crt_ini_format {
    const char *name; /* Such as "preset", which is also the one section heading allowed. */
    int newest_version;
} crt_ini_format;

/* The same for a stored list of settings. It checks `version` first and keeps it from the handler, and
 * refuses sections, a key that is set twice, and a file with nothing in it. */
bool crt_ini_read_flat(const char *text, size_t size, const crt_ini_format *format, crt_ini_handler *handler,
                       void *context, crt_error *err);

/* Writes "key = value". The caller checks the stream for errors. */
void crt_ini_write(FILE *stream, const crt_param *param, const void *fields);
