/* Files that the window makes without asking for a name. None ever replaces another. */
#pragma once

#include "base/param.h"

/* Makes an empty file such as crtscope-20270102-135418.png in the working folder, and gives its name. */
bool crt_new_file_reserve(const char *extension, crt_text *name, crt_error *err);
