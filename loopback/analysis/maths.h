/* Transforms, windows and statistics that the stages of the analysis share. */
#pragma once

#include "base/memory.h"
#include "base/numeric.h"

#include <complex.h>

/* Transforms of an even number of real samples, to and from size / 2 + 1 bins. Neither way scales. */
typedef struct crt_fft {
    size_t size;
    float *samples;
    float *hann;
    struct kiss_fftr_state *forward, *inverse;
} crt_fft;

/* Close it even after a failure. */
bool crt_fft_open(crt_fft *fft, size_t size, crt_error *err);
void crt_fft_close(crt_fft *fft);
void crt_fft_from_samples(const crt_fft *fft, float complex *bins);
void crt_fft_to_samples(const crt_fft *fft, const float complex *bins);
void crt_fft_windowed(const crt_fft *fft, const float *samples, float complex *bins);

/* A multiple of 4 that transforms quickly. */
size_t crt_fft_size_from(double least);

/* Both windows span -1 to 1. */
double crt_hann(double place);
double crt_kaiser(double place, double beta);

/* glibc gives C11's CMPLX only to GCC. */
#define crt_complex(real, imaginary) __builtin_complex((double)(real), (double)(imaginary))
#define crt_complex_float(real, imaginary) __builtin_complex((float)(real), (float)(imaginary))

/* Sorts the values. NaN if there are none. */
double crt_median(double *values, size_t count);

static inline double crt_square(double value) {
    return value * value;
}

static inline double crt_power(double complex value) {
    return crt_square(creal(value)) + crt_square(cimag(value));
}

static inline double complex crt_phasor(double radians) {
    return crt_complex(cos(radians), sin(radians));
}

/* Sums for a weighted straight line through points. */
typedef struct crt_line_fit {
    double weight, mean_x, mean_y, xx, xy;
} crt_line_fit;

static inline void crt_line_fit_add(crt_line_fit *fit, double x, double y, double weight) {
    double dx = x - fit->mean_x;
    fit->weight += weight;
    fit->mean_x += dx * weight / fit->weight;
    fit->mean_y += (y - fit->mean_y) * weight / fit->weight;
    fit->xx += weight * dx * (x - fit->mean_x);
    fit->xy += weight * dx * (y - fit->mean_y);
}

/* Two channels of equal length. */
typedef struct crt_stereo {
    float *channel[2];
    size_t count;
} crt_stereo;

bool crt_stereo_allocate(crt_stereo *stereo, size_t count, crt_error *err);
void crt_stereo_free(crt_stereo *stereo);
