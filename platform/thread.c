#include "platform/thread.h"

#include "base/memory.h"
#include "platform/clock.h"

#include <pthread.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>

bool crt_thread_start(pthread_t *thread, void *(*run)(void *), void *argument, crt_error *err) {
    sigset_t all, before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    int failure = pthread_create(thread, NULL, run, argument);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return !failure || crt_fail(err, "cannot start a thread: %s", strerror(failure));
}

bool crt_thread_start_detached(void *(*run)(void *), void *argument, crt_error *err) {
    pthread_t thread;
    if (!crt_thread_start(&thread, run, argument, err))
        return false;
    pthread_detach(thread);
    return true;
}

struct crt_worker {
    crt_worker_desc desc;
    pthread_mutex_t lock;
    pthread_cond_t changed;
    bool woken, dismissed, returned, abandoned;
};

static void release(crt_worker *worker) {
    worker->desc.release(worker->desc.state);
    pthread_cond_destroy(&worker->changed);
    pthread_mutex_destroy(&worker->lock);
    free(worker);
}

/* With the lock held. */
static void wait_for(crt_worker *worker, const bool *flag, double duration_s) {
    double end_s = crt_clock_now_s() + duration_s;
    struct timespec end = {.tv_sec = (time_t)end_s};
    end.tv_nsec = (long)((end_s - (double)end.tv_sec) * 1e9);
    while (!*flag && pthread_cond_timedwait(&worker->changed, &worker->lock, &end) == 0) {
    }
}

static void *work(void *argument) {
    crt_worker *worker = argument;
    worker->desc.run(worker, worker->desc.state);
    crt_worker_lock(worker);
    worker->returned = true;
    bool abandoned = worker->abandoned;
    pthread_cond_broadcast(&worker->changed);
    crt_worker_unlock(worker);
    if (abandoned)
        release(worker);
    return NULL;
}

crt_worker *crt_worker_start(crt_worker_desc desc, crt_error *err) {
    crt_worker *worker = crt_allocate(1, sizeof *worker, err);
    if (!worker) {
        desc.release(desc.state);
        return NULL;
    }
    worker->desc = desc;
    pthread_condattr_t attributes;
    pthread_condattr_init(&attributes);
    pthread_condattr_setclock(&attributes, CLOCK_MONOTONIC);
    pthread_cond_init(&worker->changed, &attributes);
    pthread_condattr_destroy(&attributes);
    pthread_mutex_init(&worker->lock, NULL);
    if (crt_thread_start_detached(work, worker, err))
        return worker;
    release(worker);
    return NULL;
}

void crt_worker_dismiss(crt_worker *worker, double patience_s) {
    crt_worker_lock(worker);
    worker->dismissed = worker->woken = true;
    pthread_cond_broadcast(&worker->changed);
    wait_for(worker, &worker->returned, patience_s);
    bool returned = worker->returned;
    worker->abandoned = !returned;
    crt_worker_unlock(worker);
    if (returned)
        release(worker);
}

bool crt_worker_rest(crt_worker *worker, double duration_s) {
    crt_worker_lock(worker);
    if (duration_s > 0 && !worker->dismissed)
        wait_for(worker, &worker->woken, duration_s);
    worker->woken = false;
    bool employed = !worker->dismissed;
    crt_worker_unlock(worker);
    return employed;
}

void crt_worker_wake(crt_worker *worker) {
    crt_worker_lock(worker);
    worker->woken = true;
    pthread_cond_broadcast(&worker->changed);
    crt_worker_unlock(worker);
}

void crt_worker_lock(crt_worker *worker) {
    pthread_mutex_lock(&worker->lock);
}

void crt_worker_unlock(crt_worker *worker) {
    pthread_mutex_unlock(&worker->lock);
}
