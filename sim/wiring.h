/* Which of a source's channels reaches which input of the scope. */
#pragma once

#include "base/error.h"

typedef enum crt_role {
    CRT_ROLE_X,
    CRT_ROLE_Y,
    CRT_ROLE_Z,
    CRT_ROLE_RED,
    CRT_ROLE_GREEN,
    CRT_ROLE_BLUE,
    CRT_ROLE_COUNT
} crt_role;

enum { CRT_UNWIRED = -1 };

typedef struct crt_wiring {
    int channel[CRT_ROLE_COUNT]; /* The source's channel for each role, or CRT_UNWIRED. */
    int listed_count;            /* How many channels the list covers, unused ones included. */
} crt_wiring;

/* Reads a list such as "x,y,-,z". */
bool crt_wiring_parse(const char *list, crt_wiring *wiring, crt_error *err);

/* Fails if it names a channel that a source of `channel_count` lacks. */
bool crt_wiring_check(const crt_wiring *wiring, int channel_count, crt_error *err);

/* One channel is A alone, two are X and Y, three add Z, and more use the first two. */
crt_wiring crt_wiring_default(int channel_count);
