/* Writes samples to a WAV file as they come, on a thread of its own. They are stored as floats, a gap as
 * silence, and the file turns into RF64 past 4 GiB. Its header is kept true, so a crash loses little. */
#pragma once

#include "base/source.h"

#include <stdio.h>

typedef struct crt_recorder crt_recorder;

typedef struct crt_recorder_status {
    double written_s, lost_s; /* Samples are lost only if the disk stalls for many seconds. */
    crt_error failure;        /* "" while all is well. */
} crt_recorder_status;

/* Takes over `file`, which is new and empty, also on failure. */
crt_recorder *crt_recorder_start(FILE *file, double rate_hz, int channel_count, crt_error *err);

/* A crt_tap for a crt_recorder. It never waits. */
void crt_recorder_take(void *recorder, const float *frames, size_t count);

crt_recorder_status crt_recorder_get_status(crt_recorder *recorder);

/* Writes what is left and closes the file. Nothing may be calling crt_recorder_take. */
crt_recorder_status crt_recorder_finish(crt_recorder *recorder);
