/* Decides how many frames each tick of the display exposes. It reads no clock: the caller passes the time. */
#pragma once

#include <stdint.h>

typedef struct crt_pacer {
    double tick_hz;         /* The frame rate, or the display's if that is lower. */
    double frames_per_tick; /* 1 or more. */
    double burst_frames;    /* How many frames one sample lasts, which is many in slow motion. */
    double next_s;          /* No tick comes before this, even if the swap does not block. */
} crt_pacer;

/* How many of the `ready` frames, whose samples have arrived, to expose now. A tick's worth may stay in
 * hand, so that jitter between the display and the sound card gives neither 0 frames nor 2. */
int64_t crt_pacer_take(crt_pacer *pacer, double now_s, int64_t ready);
