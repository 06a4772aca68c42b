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

/* Reads the value of a `version` key, and refuses a file from a later release. */
bool crt_ini_check_version(const char *value, int newest, crt_error *err);

/* Writes "key = value". The caller checks the stream for errors. */
void crt_ini_write(FILE *stream, const crt_param *param, const void *fields);
