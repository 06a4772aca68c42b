/* Opens a source on a thread of its own, since a pipe, a decoder or a sound server may take for ever. */
#pragma once

#include "app/shared/input.h"

typedef struct crt_opener crt_opener;

typedef enum crt_opening { CRT_OPENING, CRT_OPENED, CRT_OPEN_FAILED } crt_opening;

crt_opener *crt_opener_start(const char *name, const crt_request *request, crt_error *err);

/* After CRT_OPENED the source is the caller's. */
crt_opening crt_opener_poll(crt_opener *opener, crt_wired_source *input, crt_error *err);

/* Returns at once. A source that opens later is closed. */
void crt_opener_close(crt_opener *opener);
