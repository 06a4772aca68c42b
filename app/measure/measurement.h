/* What `compare` and `inspect` share: reading a span of a source, and the form of their reports. */
#pragma once

#include "app/shared/input.h"
#include "base/quantity.h"
#include "loopback/beam/track.h"

#include <cJSON.h>

/* A row for a limit's flag, whose help gives its default. */
#define CRT_LIMIT_OPTION(type, flag, field, initial_text, sentence, ...)                                     \
    {                                                                                                        \
        .key = (flag), .offset = offsetof(type, field), .initial = (initial_text),                           \
        .help = sentence "; default " initial_text, __VA_ARGS__                                              \
    }

/* Opens a source and moves to --start. On failure nothing is left open. */
bool crt_measured_source_open(const char *name, const crt_request *request, crt_wired_source *input,
                              crt_error *err);

/* Passes on the source's notice. */
void crt_measured_source_close(const crt_wired_source *input);

/* --duration, or else all that a source holds, unless it is endless. */
double crt_measured_duration_s(const crt_request *request, bool endless);

/* "1.250 s" or "12:03.500". */
crt_short_text crt_time_stamp(double time_s);

/* Prints and deletes the object, which may be NULL if it could not be made. */
bool crt_json_print(cJSON *json, crt_error *err);
