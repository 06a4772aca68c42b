/* What every fuzz target defines, and what they share. */
#pragma once

#include "base/error.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

/* Returns 0, and aborts on a fault. */
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static inline void crt_require(bool holds) {
    if (!holds)
        abort();
}

/* A refusal must name its cause. */
static inline bool crt_accepted(bool accepted, const crt_error *err) {
    crt_require(accepted || err->text[0]);
    return accepted;
}

/* The input with a NUL after it, for free(). */
static inline char *crt_fuzz_text(const uint8_t *data, size_t size) {
    char *text = calloc(size + 1, 1);
    crt_require(text);
    return memcpy(text, data, size);
}
