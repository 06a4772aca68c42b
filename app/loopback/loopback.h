/* `crtscope loopback`: measures a signal path. */
#pragma once

#include "app/shared/options.h"

extern const crt_option_table crt_loopback_flags, crt_limit_flags;

/* Sets the limits to the defaults, and then to those of the --limits file. */
bool crt_loopback_load_limits(crt_loopback_options *options, crt_error *err);

bool crt_loopback_judge(const crt_request *request, bool *passed, crt_error *err);
