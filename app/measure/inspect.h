/* `crtscope inspect`: will this signal draw well on real hardware? */
#pragma once

#include "app/shared/options.h"

extern const crt_option_table crt_inspect_options;

bool crt_inspect_judge(const crt_request *request, bool *passed, crt_error *err);
