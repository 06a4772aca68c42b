/* An ILDA file's frames, as one run of points. */
#pragma once

#include "base/memory.h"

#include <stdint.h>

typedef struct crt_ilda_colour {
    uint8_t red, green, blue;
} crt_ilda_colour;

typedef struct crt_ilda_point {
    int16_t x, y;
    crt_ilda_colour colour;
} crt_ilda_point;

typedef struct crt_ilda_show {
    CRT_ARRAY(crt_ilda_point) points;
    size_t frame_count;
    crt_error damage; /* The first fault that cost a part of the file, or "". */
} crt_ilda_show;

/* Fills a zeroed show, and fails if no frame is whole. Free the points' items even then. */
bool crt_ilda_show_read(const uint8_t *bytes, size_t size, crt_ilda_show *show, crt_error *err);
