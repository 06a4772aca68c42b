#include "app/lesson/observer.h"

#include "base/memory.h"
#include "platform/clock.h"
#include "platform/thread.h"

#include <math.h>
#include <stdlib.h>

static const double IDLE_S = 0.05, PATIENCE_S = 5;

struct crt_observer {
    crt_worker *worker;
    crt_step running; /* The worker's. The rest is under its lock. */
    crt_step asked;
    bool has_asked, is_pending;
    unsigned era; /* Results of an earlier one are dropped. */
    crt_results results;
    crt_error trouble;
};

static void run_pending(crt_worker *worker, crt_observer *self) {
    self->running = self->asked;
    self->is_pending = false;
    unsigned era = self->era;
    crt_worker_unlock(worker);
    crt_results results;
    crt_error trouble = {""};
    crt_experiment_run(&self->running, &results, &trouble);
    crt_worker_lock(worker);
    if (era == self->era) {
        self->results = results;
        self->trouble = trouble;
    }
}

/* It rests at least as long as it works, which leaves the window its share while a knob is dragged. */
static void run(crt_worker *worker, void *state) {
    crt_observer *self = state;
    for (double worked_s = 0; crt_worker_rest(worker, fmax(worked_s, IDLE_S));) {
        double began_s = crt_clock_now_s();
        crt_worker_lock(worker);
        if (self->is_pending)
            run_pending(worker, self);
        crt_worker_unlock(worker);
        worked_s = crt_clock_now_s() - began_s;
    }
}

crt_observer *crt_observer_start(crt_error *err) {
    crt_observer *self = crt_allocate(1, sizeof *self, err);
    crt_worker *worker = self ? crt_worker_start((crt_worker_desc){run, free, self}, err) : NULL;
    if (!worker)
        return NULL;
    self->worker = worker;
    crt_observer_forget(self);
    return self;
}

void crt_observer_close(crt_observer *observer) {
    if (observer)
        crt_worker_dismiss(observer->worker, PATIENCE_S);
}

void crt_observer_forget(crt_observer *observer) {
    crt_worker_lock(observer->worker);
    observer->era++;
    observer->has_asked = observer->is_pending = false;
    observer->results = crt_results_unknown();
    observer->trouble.text[0] = '\0';
    crt_worker_unlock(observer->worker);
}

void crt_observer_exchange(crt_observer *observer, const crt_step *step, crt_results *results,
                           crt_error *trouble) {
    crt_worker_lock(observer->worker);
    if (!observer->has_asked || crt_benches_differ(&observer->asked.bench, &step->bench)) {
        observer->asked = *step;
        observer->has_asked = observer->is_pending = true;
    }
    *results = observer->results;
    *trouble = observer->trouble;
    crt_worker_unlock(observer->worker);
}
