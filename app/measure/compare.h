/* Compares two open sources and reports the result, for `compare` and `loopback run SOURCE`. */
#pragma once

#include "app/shared/input.h"

#include <cJSON.h>

/* The limits' flags, which fill in request->compare. A command that compares must list this table. */
extern const crt_option_table crt_compare_limit_options;

/* Reads both sources from where they stand, and leaves them open. Only their `source` and `signal.wiring` are
 * used. The request gives the limits and how much of the reference to read (--duration); --start is only
 * added to the times reported. The result is added to the object `json`, or printed if that is NULL.
 * `picture` names a PNG file to write, or is NULL. */
bool crt_compare_sources(const crt_wired_source *reference, const crt_wired_source *captured,
                         const crt_request *request, const char *picture, cJSON *json, bool *passed,
                         crt_error *err);

extern const crt_option_table crt_compare_options;

bool crt_compare_judge(const crt_request *request, bool *passed, crt_error *err);
