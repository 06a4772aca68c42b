/* Threads for work that may never return, such as a call into a frozen sound server. */
#pragma once

#include "base/error.h"

#include <pthread.h>

/* The thread takes no signals. */
bool crt_thread_start(pthread_t *thread, void *(*run)(void *), void *argument, crt_error *err);

/* The same for one that nobody joins. */
bool crt_thread_start_detached(void *(*run)(void *), void *argument, crt_error *err);

typedef struct crt_worker crt_worker;

typedef struct crt_worker_desc {
    void (*run)(crt_worker *worker, void *state); /* Should return soon after it is dismissed. */
    void (*release)(void *state); /* Called once `run` has returned and the owner has dismissed it. */
    void *state;
} crt_worker_desc;

/* Takes over the state, also on failure. */
crt_worker *crt_worker_start(crt_worker_desc desc, crt_error *err);

/* The owner's last call. A worker that is still stuck after `patience_s` is left to release its own state. */
void crt_worker_dismiss(crt_worker *worker, double patience_s);

/* The worker's sleep, which a dismissal or a wake cuts short. False once it is dismissed. */
bool crt_worker_rest(crt_worker *worker, double duration_s);
void crt_worker_wake(crt_worker *worker);

/* One lock, for whatever the owner and the worker share. */
void crt_worker_lock(crt_worker *worker);
void crt_worker_unlock(crt_worker *worker);
