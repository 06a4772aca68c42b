/* The queue of samples at the scope's sockets: wired up, made safe, and with the input's noise added. */
#pragma once

#include "base/source.h"
#include "sim/scope.h"

/* The reconstruction filter sees this many samples on either side. */
enum { CRT_SINC_REACH = 16 };

typedef struct crt_sample {
    float volts[2];
    float z;
    crt_tint tint;
    bool missing, silent;
} crt_sample;

typedef struct crt_inlet {
    crt_signal signal;
    CRT_ARRAY(crt_sample) queue;
    int64_t queue_frame; /* The source's frame at the head of the queue. */
    int64_t end_frame;   /* One past the last frame pushed. */
    int64_t bad_frames;
    float held_volts[2]; /* The last good sample, which stands in for bad ones. */
    int blank_frames;    /* Still to be blanked after a gap. */
    bool finished;
} crt_inlet;

void crt_inlet_restart(crt_inlet *inlet, int64_t first_frame);

/* Frames more than the filter's reach and Z's delay before `oldest_wanted` are dropped. */
bool crt_inlet_push(crt_inlet *inlet, const crt_settings *settings, const float *frames, size_t count,
                    int64_t oldest_wanted);

void crt_inlet_finish(crt_inlet *inlet);

/* `copy` keeps memory of its own. False when that runs out. */
bool crt_inlet_copy(crt_inlet *copy, const crt_inlet *inlet);

/* Whether `frame` and what the filter needs after it have arrived. */
static inline bool crt_inlet_has(const crt_inlet *inlet, int64_t frame) {
    return inlet->queue.count > 0 && frame + (inlet->finished ? 0 : CRT_SINC_REACH + 1) < inlet->end_frame;
}

static inline int64_t crt_z_delay_frames(const crt_settings *settings, double rate_hz) {
    return (int64_t)(settings->z_delay_s * rate_hz + 0.5);
}

static inline const crt_sample *crt_inlet_at(const crt_inlet *inlet, int64_t frame) {
    return &inlet->queue.items[frame - inlet->queue_frame];
}
