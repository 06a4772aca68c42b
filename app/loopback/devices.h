/* The output and the input that `loopback run` uses. */
#pragma once

#include "app/loopback/clip.h"
#include "capture/device/duplex.h"

typedef struct crt_loopback_devices {
    crt_text output_name, input_name;
    double rate_hz; /* Of what is played. */
    double buffer_s;
    crt_duplex *duplex;
} crt_loopback_devices; /* It must not move while it is open. */

/* `rate_hz` is a wish, or 0. `channels` picks the input's X and Y, or is "". Close them even if this fails.
 */
bool crt_loopback_devices_open(crt_loopback_devices *devices, const crt_loopback_options *options,
                               double rate_hz, const char *channels, crt_error *err);
void crt_loopback_devices_close(crt_loopback_devices *devices);

/* Warns that `what` is loud, plays it, and records what returns. The caller frees `heard`, also on failure.
 */
bool crt_loopback_devices_play(crt_loopback_devices *devices, const char *what, const float *frames,
                               size_t frame_count, crt_clip *heard, crt_error *err);
