/* As many floats as one instruction takes on the processor that a file is compiled for. This is the
 * `crt_real` of shaders/shared/tone.h in C: no compiler will choose the fast inverse square root by itself.
 */
#pragma once

#include "shaders/shared/prelude.h"

#include <stdint.h>

#if defined(__AVX512F__)
#include <immintrin.h>
#define CRT_LANES 16
#define crt_inverse_sqrt _mm512_rsqrt14_ps
#elif defined(__AVX__)
#include <immintrin.h>
#define CRT_LANES 8
#define crt_inverse_sqrt _mm256_rsqrt_ps
#elif defined(__SSE__)
#include <xmmintrin.h>
#define CRT_LANES 4
#define crt_inverse_sqrt _mm_rsqrt_ps
#else
#define CRT_LANES 4
#endif

/* Each may lie at any address, over plain floats or integers. */
typedef float crt_real __attribute__((vector_size(4 * CRT_LANES), aligned(4), may_alias));
typedef int32_t crt_whole __attribute__((vector_size(4 * CRT_LANES), aligned(4), may_alias));

typedef uint32_t crt_bits __attribute__((vector_size(4 * CRT_LANES)));

#define CRT_LANES_AT(floats) (*(crt_real *)(floats))
#define crt_all(value) ((crt_real){0} + (value))

CRT_FN crt_real crt_positive(crt_real x) {
    return (crt_real)((crt_whole)x & (x > 0));
}

#ifndef crt_inverse_sqrt
CRT_FN crt_real crt_inverse_sqrt(crt_real x) {
    for (int i = 0; i < CRT_LANES; i++)
        x[i] = 1 / sqrtf(x[i]);
    return x;
}
#endif
