/* "Did you mean": offer every known name, then read the nearest. */
#pragma once

#include "base/quantity.h"

typedef struct crt_suggestion {
    const char *typed;   /* Set this and zero the rest. */
    const char *nearest; /* NULL while nothing offered is close. */
    int distance;
} crt_suggestion;

/* `name` must outlive the suggestion. */
void crt_suggestion_offer(crt_suggestion *suggestion, const char *name);

/* " (did you mean <prefix><nearest>?)", or "" when nothing was close. */
crt_short_text crt_suggestion_hint(const crt_suggestion *suggestion, const char *prefix);
