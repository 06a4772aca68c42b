/* An ILDA file in true colour (format 5), built in memory because every header counts all the frames. */
#pragma once

#include "base/memory.h"

#include <stdint.h>

enum { CRT_ILDA_MOST_POINTS = 65535, CRT_ILDA_MOST_FRAMES = 65535 };

/* It starts all zero. Free the bytes' items. */
typedef struct crt_ilda_writer {
    CRT_ARRAY(uint8_t) bytes;
    size_t frame_count;
} crt_ilda_writer;

/* Adds one point or more, as samples of CRT_ILDA_CHANNELS. Black ones are blanked. Fails past a limit. */
bool crt_ilda_add_frame(crt_ilda_writer *writer, const float *samples, size_t count, crt_error *err);

/* Makes the bytes a whole file. */
bool crt_ilda_finish(crt_ilda_writer *writer, crt_error *err);
