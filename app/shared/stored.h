/* A table as the scope shows it: held in memory, and with the knobs set to suit it. */
#pragma once

#include "app/shared/input.h"

/* Reads a table into the scope's memory, and replaces the input's source by an endless, silent one that keeps
 * time. Other sources stay as they are, and so does a trace long enough to play. Failure closes the source.
 */
bool crt_input_store(crt_wired_source *input, crt_error *err);

/* Suits the settings to a table, except where the request chose them. Anything else leaves them alone.
 * What the user should know goes into the input's remark. */
bool crt_input_set_up(crt_wired_source *input, const crt_request *request, crt_settings *settings,
                      crt_error *err);
