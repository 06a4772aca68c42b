#include "loopback/analysis/maths.h"

#include "base/numeric.h"

#include <kiss_fftr.h>
#include <stdlib.h>

bool crt_fft_open(crt_fft *fft, size_t size, crt_error *err) {
    *fft = (crt_fft){size, crt_allocate(size, sizeof(float), err), crt_allocate(size, sizeof(float), err),
                     kiss_fftr_alloc((int)size, 0, NULL, NULL), kiss_fftr_alloc((int)size, 1, NULL, NULL)};
    if (!fft->samples || !fft->hann || !fft->forward || !fft->inverse)
        return crt_out_of_memory(err);
    for (size_t i = 0; i < size; i++)
        fft->hann[i] = (float)crt_hann(2 * (double)i / (double)size - 1);
    return true;
}

void crt_fft_close(crt_fft *fft) {
    free(fft->samples);
    free(fft->hann);
    kiss_fftr_free(fft->forward);
    kiss_fftr_free(fft->inverse);
}

void crt_fft_from_samples(const crt_fft *fft, float complex *bins) {
    kiss_fftr(fft->forward, fft->samples, (kiss_fft_cpx *)bins);
}

void crt_fft_to_samples(const crt_fft *fft, const float complex *bins) {
    kiss_fftri(fft->inverse, (const kiss_fft_cpx *)bins, fft->samples);
}

void crt_fft_windowed(const crt_fft *fft, const float *samples, float complex *bins) {
    for (size_t i = 0; i < fft->size; i++)
        fft->samples[i] = samples[i] * fft->hann[i];
    crt_fft_from_samples(fft, bins);
}

size_t crt_fft_size_from(double least) {
    return 4 * (size_t)kiss_fft_next_fast_size((int)ceil(least / 4));
}

double crt_hann(double place) {
    return 0.5 + 0.5 * cos(CRT_TAU / 2 * place);
}

double crt_kaiser(double place, double beta) {
    return crt_bessel_i0(beta * sqrt(fmax(0, 1 - place * place))) / crt_bessel_i0(beta);
}

static int by_value(const void *a, const void *b) {
    double first = *(const double *)a, second = *(const double *)b;
    return CRT_ORDER_OF(first, second);
}

double crt_median(double *values, size_t count) {
    if (!count)
        return NAN;
    qsort(values, count, sizeof *values, by_value);
    return values[count / 2];
}

bool crt_stereo_allocate(crt_stereo *stereo, size_t count, crt_error *err) {
    float *samples = crt_allocate(2 * count + 1, sizeof *samples, err);
    *stereo = samples ? (crt_stereo){{samples, samples + count}, count} : (crt_stereo){0};
    return samples;
}

void crt_stereo_free(crt_stereo *stereo) {
    free(stereo->channel[0]);
    *stereo = (crt_stereo){0};
}
