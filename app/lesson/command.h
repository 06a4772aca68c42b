/* `crtscope lesson`. */
#pragma once

#include "app/shared/options.h"

extern const crt_option_table crt_lesson_flags;

bool crt_lesson_run(const crt_request *request, crt_error *err);
