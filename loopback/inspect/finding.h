/* When one kind of flaw occurred, as a few spans however often that was. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum { CRT_MOST_SPANS = 4 };

typedef struct crt_time_span {
    double from_s, to_s;
} crt_time_span;

typedef struct crt_finding {
    double worst, worst_at_s; /* Of all that was noted, within the limit or not. */
    int64_t count;            /* Of notes beyond the limit. */
    int span_count;           /* 0 if there was none. */
    crt_time_span spans[CRT_MOST_SPANS + 1];
} crt_finding;

/* Notes come in order of time. Spans that nearly touch are joined, and then the closest, as need be. */
void crt_finding_note(crt_finding *finding, crt_time_span when, double value, bool beyond_limit);
