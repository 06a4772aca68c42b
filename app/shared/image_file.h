/* Pictures as files. Each replaces `path` only with a complete new file. */
#pragma once

#include "base/param.h"

#include <stdint.h>

/* `rgba` is sRGB RGBA8, top row first. Its alpha is ignored. */
bool crt_png_write(const char *path, const uint8_t *rgba, crt_size size, crt_error *err);

/* `light` is one float a pixel, bottom row first. */
bool crt_pfm_write(const char *path, const float *light, crt_size size, crt_error *err);
