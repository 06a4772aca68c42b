/* Pictures as PNG, in memory. libdeflate packs a frame in under half the time that libpng takes with zlib,
 * and smaller. Taking a picture is apart from packing it, so that several can be packed at once. */
#pragma once

#include "base/memory.h"
#include "base/param.h"

#include <stdint.h>

/* All zero to begin with. It keeps its memory from one picture to the next. */
typedef struct crt_png_encoder {
    struct libdeflate_compressor *compressor;
    crt_size size;
    CRT_ARRAY(uint8_t) rows, file;
} crt_png_encoder;

/* `rgba` is sRGB RGBA8, top row first. Its alpha is ignored, and it is not needed afterwards. */
bool crt_png_take(crt_png_encoder *encoder, const uint8_t *rgba, crt_size size, crt_error *err);

/* Fills `file` from the picture that was taken last. */
void crt_png_pack(crt_png_encoder *encoder);

void crt_png_release(crt_png_encoder *encoder);
