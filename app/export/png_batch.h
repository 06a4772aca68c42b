/* Numbered PNG files. Packing a frame takes several times as long as drawing it, so frames wait until there
 * is one for each processor. They are saved in order. */
#pragma once

#include "app/shared/file_name.h"
#include "app/shared/png_encoder.h"
#include "platform/pool.h"

enum { CRT_LARGEST_PNG_BATCH = 8 };

/* All zero to begin with. */
typedef struct crt_png_batch {
    crt_pool *pool;
    int count, capacity;
    crt_png_encoder encoders[CRT_LARGEST_PNG_BATCH];
    crt_file_name names[CRT_LARGEST_PNG_BATCH];
} crt_png_batch;

bool crt_png_batch_add(crt_png_batch *batch, const crt_file_name *name, const uint8_t *rgba, crt_size size,
                       crt_error *err);

/* Saves the frames that still wait, and releases the batch. */
bool crt_png_batch_close(crt_png_batch *batch, crt_error *err);
