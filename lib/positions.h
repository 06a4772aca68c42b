/* The beam's positions, as far as the queue goes. */
#pragma once

#include "crtscope/crtscope.h"
#include "lib/queue.h"
#include "lib/setup.h"

typedef struct crt_positions {
    crt_queue_tap tap;
    double rate_hz;
    int64_t row; /* The next, which lies at row / rate_hz. */
} crt_positions;

bool crt_positions_open(crt_positions *positions, const crt_queue *queue, const crt_setup *setup,
                        crt_error *err);

/* Returns how many it gave, or -1. */
ptrdiff_t crt_positions_read(crt_positions *positions, crtscope_position *rows, size_t capacity,
                             crt_error *err);
