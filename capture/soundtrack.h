/* Sends a playhead's queue to the speakers, and tells which frame they have reached. */
#pragma once

#include "capture/device/speaker.h"
#include "capture/playhead.h"

typedef struct crt_soundtrack {
    crt_speaker *speaker; /* The caller opens and closes it. May be NULL. */
    int channels[2];      /* For the left and the right. */
    bool sounding;
    int64_t sent; /* The number of the next frame to send. */
} crt_soundtrack;

/* Returns the number of the frame that sounds at `now_s`, or NaN if none does. */
double crt_soundtrack_play(crt_soundtrack *track, const crt_playhead *playhead, double now_s);

/* Falls silent. The next play starts again from the head. */
void crt_soundtrack_stop(crt_soundtrack *track);
