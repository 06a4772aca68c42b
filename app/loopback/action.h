/* Which of its jobs `crtscope loopback` is asked to do. */
#pragma once

#include "app/shared/options.h"

/* Bits, so that a set of them is a number. */
typedef enum crt_loopback_action {
    CRT_WRITE_STIMULUS = 1,
    CRT_ANALYSE_FILE = 2,
    CRT_RUN_STIMULUS = 4,
    CRT_RUN_SOURCE = 8,
} crt_loopback_action;

/* As they are typed. Ends with NULL. */
extern const char *const crt_loopback_action_words[];

/* Fails if a flag would have no effect, or an output could not be written, before anything is played. */
bool crt_loopback_action_choose(const crt_request *request, crt_loopback_action *action, crt_error *err);
