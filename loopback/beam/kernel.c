#include "loopback/beam/kernel.h"

#include "base/numeric.h"

#include <pthread.h>

enum { CENTRE = CRT_SINC_TAPS / 2 - 1 };

static crt_kernel sinc_kernels[CRT_SINC_PHASES];

/* A sinc under an exponential-of-semicircle window, which is close to Kaiser's. */
static crt_kernel low_pass(double cutoff, double delay) {
    double taps[CRT_SINC_TAPS], sum = 0;
    for (int i = 0; i < CRT_SINC_TAPS; i++) {
        double from_centre = i - CENTRE - delay, reach = 2 * from_centre / CRT_SINC_TAPS;
        sum += taps[i] = crt_sinc(cutoff * from_centre) * exp(7 * sqrt(1 - reach * reach));
    }
    crt_kernel kernel;
    for (int i = 0; i < CRT_SINC_TAPS; i++)
        kernel.taps[i] = (float)(taps[i] / sum);
    return kernel;
}

static void make_sinc_kernels(void) {
    for (int phase = 0; phase < CRT_SINC_PHASES; phase++)
        sinc_kernels[phase] = low_pass(1, (double)phase / CRT_SINC_PHASES);
}

const crt_kernel *crt_sinc_kernels(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, make_sinc_kernels);
    return sinc_kernels;
}

crt_kernel crt_high_pass_kernel(double cutoff) {
    crt_kernel kernel = low_pass(cutoff, 0);
    for (int i = 0; i < CRT_SINC_TAPS; i++)
        kernel.taps[i] = (float)(i == CENTRE) - kernel.taps[i];
    return kernel;
}

/* Short runs are summed as floats for speed, and the runs as doubles for accuracy. */
double crt_dot(const float *a, const float *b, int count) {
    enum { RUN = 32 };
    double total = 0;
    int done = 0;
    for (; done + RUN <= count; done += RUN) {
        crt_four sum = {0};
        for (int i = done; i < done + RUN; i += 4)
            sum += crt_four_at(a + i) * crt_four_at(b + i);
        total += (sum[0] + sum[2]) + (sum[1] + sum[3]);
    }
    for (; done < count; done++)
        total += a[done] * b[done];
    return total;
}

crt_peak crt_peak_between(double before, double middle, double after) {
    double cosine = (before + after) / (2 * middle);
    if (cosine <= -0.99 || cosine >= 1)
        return (crt_peak){0, middle};
    double quadrature = (after - before) / (2 * sqrt(1 - cosine * cosine));
    return (crt_peak){atan2(quadrature, middle) / acos(cosine), hypot(middle, quadrature)};
}
