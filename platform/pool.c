#include "platform/pool.h"

#include "base/memory.h"
#include "platform/thread.h"

#include <stdlib.h>
#include <unistd.h>

struct crt_pool {
    pthread_mutex_t lock;
    pthread_cond_t posted, done;
    crt_task *task;
    void *context;
    int task_count, started, finished;
    int helper_count, named_count;
    bool closing;
    pthread_t helpers[];
};

int crt_processor_count(void) {
    long count = sysconf(_SC_NPROCESSORS_ONLN);
    return count > 1 ? (int)count : 1;
}

/* Called with the lock held. */
static void work(crt_pool *pool, int worker) {
    while (pool->started < pool->task_count) {
        int task = pool->started++;
        pthread_mutex_unlock(&pool->lock);
        pool->task(pool->context, task, worker);
        pthread_mutex_lock(&pool->lock);
        if (++pool->finished == pool->task_count)
            pthread_cond_signal(&pool->done);
    }
}

static void *help(void *argument) {
    crt_pool *pool = argument;
    pthread_mutex_lock(&pool->lock);
    int worker = ++pool->named_count;
    for (work(pool, worker); !pool->closing; work(pool, worker))
        pthread_cond_wait(&pool->posted, &pool->lock);
    pthread_mutex_unlock(&pool->lock);
    return NULL;
}

crt_pool *crt_pool_create(int thread_count, crt_error *err) {
    crt_pool *pool = crt_allocate(1, sizeof *pool + (size_t)thread_count * sizeof(pthread_t), err);
    if (!pool)
        return NULL;
    pthread_mutex_init(&pool->lock, NULL);
    pthread_cond_init(&pool->posted, NULL);
    pthread_cond_init(&pool->done, NULL);
    for (; pool->helper_count < thread_count - 1; pool->helper_count++) {
        if (!crt_thread_start(&pool->helpers[pool->helper_count], help, pool, err)) {
            crt_pool_destroy(pool);
            return NULL;
        }
    }
    return pool;
}

void crt_pool_destroy(crt_pool *pool) {
    if (!pool)
        return;
    pthread_mutex_lock(&pool->lock);
    pool->closing = true;
    pthread_cond_broadcast(&pool->posted);
    pthread_mutex_unlock(&pool->lock);
    for (int i = 0; i < pool->helper_count; i++)
        pthread_join(pool->helpers[i], NULL);
    pthread_cond_destroy(&pool->posted);
    pthread_cond_destroy(&pool->done);
    pthread_mutex_destroy(&pool->lock);
    free(pool);
}

void crt_pool_run(crt_pool *pool, int task_count, crt_task *task, void *context) {
    pthread_mutex_lock(&pool->lock);
    pool->task = task;
    pool->context = context;
    pool->task_count = task_count;
    pool->started = pool->finished = 0;
    pthread_cond_broadcast(&pool->posted);
    work(pool, 0);
    while (pool->finished < pool->task_count)
        pthread_cond_wait(&pool->done, &pool->lock);
    pthread_mutex_unlock(&pool->lock);
}
