/* Pictures inside a page. */
#pragma once

#include "base/param.h"

#include <stdint.h>
#include <stdio.h>

/* An <img> that holds its own PNG. `rgba` is sRGB RGBA8, top row first, and opaque. */
bool crt_picture_write(FILE *out, const uint8_t *rgba, crt_size size, const char *description,
                       crt_error *err);
