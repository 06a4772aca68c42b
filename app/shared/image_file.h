/* Pictures as files. Each replaces `path` only with a complete new file. */
#pragma once

#include "app/shared/png_encoder.h"

bool crt_png_save(const char *path, const crt_png_encoder *packed, crt_error *err);

/* `rgba` is sRGB RGBA8, top row first. Its alpha is ignored. */
bool crt_png_write(const char *path, const uint8_t *rgba, crt_size size, crt_error *err);

/* `light` is one float a pixel, bottom row first. */
bool crt_pfm_write(const char *path, const float *light, crt_size size, crt_error *err);
