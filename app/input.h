/* Any SOURCE that the user can name, opened and wired to the scope's inputs. */
#pragma once

#include "app/options.h"
#include "base/source.h"
#include "sim/scope.h"

typedef struct crt_wired_source {
    crt_source *source; /* The caller closes it. */
    crt_signal signal;
    crt_error remark; /* For the user, when channels go unused without their asking; otherwise "". */
} crt_wired_source;

/* Opens `name` with the request's --channels, --raw and --rate. It does not seek to --start. */
bool crt_wired_source_open(const char *name, const crt_request *request, crt_wired_source *input,
                           crt_error *err);
