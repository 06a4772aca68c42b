/* The live scope in a window. */
#pragma once

#include "app/shared/options.h"

/* Returns when the user closes the window. */
bool crt_window_run(const crt_request *request, crt_error *err);
