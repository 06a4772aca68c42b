/* The renderer for machines without a GPU. Its pictures do not depend on the number of threads. */
#pragma once

#include "render/renderer.h"

typedef struct crt_cpu_options {
    int thread_count;
    int instruction_set; /* For crt_kernels_at: 0 is the fastest that this processor has. */
} crt_cpu_options;

/* A thread for each processor, as far as that helps. */
crt_cpu_options crt_cpu_defaults(void);

crt_renderer *crt_cpu_renderer_create(crt_cpu_options options, crt_error *err);
