/* A colour beam's red, green and blue, each as a share of Z. Ten bits apiece fit in what would be a stroke's
 * padding, so a tube pays nothing to carry them. */
#pragma once

#include <stdint.h>

enum { CRT_PRIMARIES = 3, CRT_TINT_BITS = 10, CRT_FULL_TINT = (1 << CRT_TINT_BITS) - 1 };

/* 0 where the source gives no colour. */
typedef uint32_t crt_tint;

/* No level may be above `z`. */
static inline crt_tint crt_tint_of(const float levels[CRT_PRIMARIES], float z) {
    crt_tint tint = 0;
    for (int primary = 0; primary < CRT_PRIMARIES && z > 0; primary++)
        tint |= (crt_tint)(levels[primary] / z * CRT_FULL_TINT + 0.5F) << CRT_TINT_BITS * primary;
    return tint;
}

static inline float crt_tint_share(crt_tint tint, int primary) {
    return (float)(tint >> CRT_TINT_BITS * primary & CRT_FULL_TINT) / CRT_FULL_TINT;
}
