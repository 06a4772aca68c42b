/* Whether a measured path is good enough, and what to do if it is not. */
#pragma once

#include "base/quantity.h"
#include "loopback/limits.h"
#include "loopback/path.h"

typedef enum crt_outcome {
    CRT_UNMEASURED, /* Another fault, such as a dead channel, hides it. */
    CRT_PASSED,
    CRT_NOTED, /* It breaks no limit, but shows in the picture. */
    CRT_FAILED,
} crt_outcome;

typedef struct crt_check {
    const char *name;
    crt_outcome outcome;
    crt_short_text value[2]; /* Of X and Y. The second is "" where one value stands for both. */
    crt_short_text limit;    /* "" where there is none. */
    /* For what is noted or failed: what was found, what it does to the picture, and what to try. */
    char finding[192];
    const char *effect, *remedy;
} crt_check;

static inline bool crt_check_is_by_channel(const crt_check *check) {
    return check->value[1].text[0] != '\0';
}

enum { CRT_MOST_CHECKS = 20 };

typedef struct crt_verdict {
    crt_check checks[CRT_MOST_CHECKS];
    size_t count;
} crt_verdict;

crt_verdict crt_verdict_reach(const crt_path *path, const crt_limits *limits);

/* How many checks came out so. The path passes if none failed. */
size_t crt_verdict_count(const crt_verdict *verdict, crt_outcome outcome);

/* "lost", "inserted" or "silenced". */
const char *crt_dropout_name(crt_dropout_kind kind);
