/* What the command line asks of `crtscope loopback`. */
#pragma once

#include "loopback/limits.h"

/* An empty text or a time of 0 was not given. */
typedef struct crt_loopback_options {
    crt_text output_device, input_device;
    double buffer_s;
    crt_text junit, report, save_profile;
    crt_text limits_file;
    crt_limits limits; /* The defaults, then the file, then the flags. */
} crt_loopback_options;
