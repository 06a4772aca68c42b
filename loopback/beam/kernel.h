/* Short filters, and the sums that measurements of a beam are made of. */
#pragma once

#include <string.h>

enum { CRT_SINC_TAPS = 32, CRT_SINC_PHASES = 1024 };

typedef float crt_four __attribute__((vector_size(4 * sizeof(float))));

typedef struct crt_kernel {
    _Alignas(crt_four) float taps[CRT_SINC_TAPS];
} crt_kernel;

/* Kernel n gives the signal n / CRT_SINC_PHASES of a sample later. Any thread may call this. */
const crt_kernel *crt_sinc_kernels(void);

/* Passes what lies above `cutoff`, a share of the Nyquist frequency. */
crt_kernel crt_high_pass_kernel(double cutoff);

static inline crt_four crt_four_at(const float *values) {
    crt_four four;
    memcpy(&four, values, sizeof four);
    return four;
}

/* Reads half the taps on either side of `sample`. */
static inline float crt_kernel_apply(const crt_kernel *kernel, const float *sample) {
    const float *first = sample - (CRT_SINC_TAPS / 2 - 1);
    crt_four sum = crt_four_at(kernel->taps) * crt_four_at(first);
    for (int i = 4; i < CRT_SINC_TAPS; i += 4)
        sum += crt_four_at(kernel->taps + i) * crt_four_at(first + i);
    return (sum[0] + sum[2]) + (sum[1] + sum[3]);
}

double crt_dot(const float *a, const float *b, int count);

typedef struct crt_peak {
    double offset, height;
} crt_peak;

/* The top of the cosine through three values, of which the middle one is positive and the greatest. */
crt_peak crt_peak_between(double before, double middle, double after);
