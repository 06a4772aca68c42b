/* `crtscope render` and `crtscope trace`. */
#pragma once

#include "app/shared/options.h"

bool crt_render_run(const crt_request *request, crt_error *err);
bool crt_trace_run(const crt_request *request, crt_error *err);
