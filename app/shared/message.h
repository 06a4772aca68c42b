/* What the program says to its user, on standard error. */
#pragma once

#include "base/error.h"

/* Prints "crtscope: <message>" as one line, whatever a file's name holds. An empty message prints nothing. */
void crt_say(const char *format, ...) CRT_PRINTF(1);

/* Fails if the results could not be written to standard output, unless their reader has left. */
bool crt_results_flush(crt_error *err);

/* Shows how far a long job has come, on a terminal only. A total of 0 is unknown. */
void crt_progress_show(const char *verb, double done_s, double total_s);
void crt_progress_clear(void);
