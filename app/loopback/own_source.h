/* `crtscope loopback run SOURCE`: sends the user's own picture round, and compares what returns. */
#pragma once

#include "app/shared/options.h"

bool crt_loopback_run_source(const crt_request *request, bool *passed, crt_error *err);
