/* The samples that the host has pushed, and the scopes that draw on them. A scope takes only what its next
 * step needs, so nothing depends on when or how the samples arrived. */
#pragma once

#include "sim/scope.h"

typedef struct crt_queue {
    crt_signal signal;
    CRT_ARRAY(float) samples; /* They end at `end_frame`. */
    int64_t end_frame;
    bool finished;
} crt_queue;

/* Nothing before `oldest_wanted` need be kept, be it old or new. */
bool crt_queue_push(crt_queue *queue, const float *frames, size_t count, int64_t oldest_wanted,
                    crt_error *err);

/* Infinity until it is finished. */
double crt_queue_end_s(const crt_queue *queue);

/* How a step came out. */
typedef enum crt_progress { CRT_BROKEN = -1, CRT_STARVED = 0, CRT_DONE = 1 } crt_progress;

typedef struct crt_queue_tap {
    const crt_queue *queue;
    crt_scope *scope;
    int64_t next_frame;
    double from_s; /* The beam is not watched before this. */
} crt_queue_tap;

/* Passes over the frames that make no difference from `from_s` on. The caller destroys the scope. */
bool crt_queue_tap_open(crt_queue_tap *tap, const crt_queue *queue, const crt_settings *settings,
                        double from_s, crt_error *err);

/* Between two open taps. False when memory runs out. */
bool crt_queue_tap_copy(crt_queue_tap *copy, const crt_queue_tap *tap);

/* Whether the queue holds all that the beam needs to reach `until_s`. */
bool crt_queue_tap_reaches(const crt_queue_tap *tap, double until_s);

/* Runs the beam unseen towards `from_s` if it is not there yet, and gives the scope what it needs to go on to
 * `until_s`. */
crt_progress crt_queue_tap_fill(crt_queue_tap *tap, double until_s, crt_error *err);
