/* Threads that share out numbered tasks. They sleep between jobs, where OpenMP's would spin on the cores that
 * an encoder needs. One thread at a time may use a pool. */
#pragma once

#include "base/error.h"

typedef struct crt_pool crt_pool;

/* `worker` is below the pool's thread count, and no two tasks that run at once share it. */
typedef void crt_task(void *context, int task, int worker);

int crt_processor_count(void);

/* The caller of crt_pool_run counts as one of the threads. */
crt_pool *crt_pool_create(int thread_count, crt_error *err);
void crt_pool_destroy(crt_pool *pool); /* Accepts NULL. */

/* Returns when all are done. Tasks start in order, and task 0 runs on the calling thread. */
void crt_pool_run(crt_pool *pool, int task_count, crt_task *task, void *context);
