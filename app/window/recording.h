/* The panel's REC button and --record: a recorder, with its file's name and what to tell the user. */
#pragma once

#include "base/param.h"
#include "capture/recorder.h"

typedef struct crt_recording {
    crt_recorder *recorder; /* NULL while stopped. */
    crt_text name;
} crt_recording;

/* Whether a recording could take this name. It changes nothing. */
bool crt_recording_check(const char *name, crt_error *err);

/* An empty `name` makes one up. No file is ever replaced. */
bool crt_recording_start(crt_recording *recording, const char *name, crt_source_kind kind, double rate_hz,
                         int channel_count, crt_error *err);

/* The player must have let go of the recorder. `outcome` says what was written, or what went wrong. */
bool crt_recording_stop(crt_recording *recording, crt_error *outcome);
