/* The check that every command makes of a file before it starts work on it. */
#pragma once

#include "app/shared/options.h"

/* Whether `name` could be written, and is none of the files that the request reads. */
bool crt_destination_check(const char *name, const crt_request *request, crt_error *err);
