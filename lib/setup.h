/* The keys that the library has beside the instrument's settings. A 0 or an empty text was not given. */
#pragma once

#include "sim/scope.h"

typedef struct crt_setup {
    crt_settings settings;
    crt_text channels;
    crt_wiring wiring; /* What `channels` says. */
    double start_s, at_s, trace_rate_hz;
    int thread_count;
} crt_setup;

bool crt_setup_init(crt_setup *setup, const char *preset, int channel_count, crt_error *err);

/* Leaves it unchanged on failure. Once `running`, only the instrument's knobs turn. */
bool crt_setup_set(crt_setup *setup, const char *key, const char *value, int channel_count, bool running,
                   crt_error *err);
