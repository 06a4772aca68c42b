/* Runs experiments on a thread of its own, so that the window never waits for one. */
#pragma once

#include "app/lesson/experiment.h"

typedef struct crt_observer crt_observer;

crt_observer *crt_observer_start(crt_error *err);
void crt_observer_close(crt_observer *observer);

/* Drops what was asked so far. Call it when the step is another. */
void crt_observer_forget(crt_observer *observer);

/* Asks for the step to be run, if its bench has changed, and gives the latest results. `trouble` is "" unless
 * their experiment failed. */
void crt_observer_exchange(crt_observer *observer, const crt_step *step, crt_results *results,
                           crt_error *trouble);
