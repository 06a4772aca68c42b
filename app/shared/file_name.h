/* Names of numbered files. */
#pragma once

#include "base/param.h"

#include <stdint.h>

/* A name with a place for a frame's number, written %d or %04d. Any other % is plain text. */
typedef struct crt_name_pattern {
    const char *text;
    const char *place, *after_place; /* NULL when the name has no number. */
    int digits;
} crt_name_pattern;

/* Fails if there is more than one place. `text` must outlive the pattern. */
bool crt_name_pattern_parse(const char *text, crt_name_pattern *pattern, crt_error *err);

typedef struct crt_file_name {
    char text[sizeof(crt_text) + 32];
} crt_file_name;

crt_file_name crt_name_pattern_fill(const crt_name_pattern *pattern, int64_t number);
