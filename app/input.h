/* Any SOURCE that the user can name, opened and wired to the scope's inputs. */
#pragma once

#include "app/options.h"
#include "base/source.h"
#include "sim/scope.h"

typedef struct crt_input {
    crt_source *source; /* The caller closes it. */
    crt_signal signal;
    crt_error remark; /* For the user, when channels go unused without their asking; otherwise "". */
} crt_input;

/* Opens `name` with the request's --channels, --raw and --rate. It does not seek to --start. */
bool crt_input_open(const char *name, const crt_request *request, crt_input *input, crt_error *err);
