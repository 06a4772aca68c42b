#include "loopback/analysis/band.h"

#include <kiss_fft.h>
#include <stdlib.h>
#include <string.h>

static const double band_rate_hz = 8000, centre_hz = 2500, width_hz = 2200, filter_s = 0.005;

size_t crt_pilot_band_stride(double rate_hz) {
    return (size_t)(rate_hz / band_rate_hz);
}

bool crt_pilot_band_extract(crt_pilot_band *band, const float *samples, size_t count, double rate_hz,
                            crt_error *err) {
    size_t stride = crt_pilot_band_stride(rate_hz);
    size_t taps = (size_t)(filter_s * rate_hz / CRT_DOT_LANES) * CRT_DOT_LANES, half = taps / 2;
    crt_stereo kernel;
    *band = (crt_pilot_band){crt_allocate(count / stride + 1, sizeof *band->samples, err), count / stride};
    if (!band->samples || !crt_stereo_allocate(&kernel, taps, err))
        return false;
    for (size_t tap = 0; tap < taps; tap++) {
        double away = (double)tap - (double)half;
        double complex value = width_hz / rate_hz * crt_sinc(away * width_hz / rate_hz) *
                               crt_kaiser(away / (double)half, 8) *
                               crt_phasor(-CRT_TAU * centre_hz * away / rate_hz);
        kernel.channel[0][tap] = (float)creal(value);
        kernel.channel[1][tap] = (float)cimag(value);
    }
    for (size_t i = half / stride + 1; i * stride + half < count; i++) {
        const float *first = samples + i * stride - half;
        band->samples[i] = crt_complex_float(crt_dot_in_lanes(first, kernel.channel[0], taps),
                                             crt_dot_in_lanes(first, kernel.channel[1], taps));
    }
    crt_stereo_free(&kernel);
    return true;
}

static void transform(const crt_finder *finder, const float complex *in, float complex *out) {
    kiss_fft(finder->forward, (const kiss_fft_cpx *)in, (kiss_fft_cpx *)out);
}

bool crt_finder_open(crt_finder *finder, crt_pilot_band band, crt_error *err) {
    size_t size = crt_fft_size_from((double)band.count);
    *finder = (crt_finder){.band = band,
                           .size = size,
                           .spectrum = crt_allocate(3 * size, sizeof(float complex), err),
                           .energy_before = crt_allocate(band.count + 1, sizeof(double), err),
                           .forward = kiss_fft_alloc((int)size, 0, NULL, NULL)};
    if (!finder->spectrum || !finder->energy_before || !finder->forward)
        return crt_out_of_memory(err);
    finder->work = finder->spectrum + size;
    finder->product = finder->work + size;
    memcpy(finder->work, band.samples, band.count * sizeof *band.samples);
    transform(finder, finder->work, finder->spectrum);
    for (size_t i = 0; i < band.count; i++)
        finder->energy_before[i + 1] = finder->energy_before[i] + crt_power(band.samples[i]);
    return true;
}

void crt_finder_close(crt_finder *finder) {
    free(finder->band.samples);
    free(finder->spectrum);
    free(finder->energy_before);
    kiss_fft_free(finder->forward);
}

crt_excerpt_match crt_finder_find(const crt_finder *finder, const float complex *excerpt, size_t count) {
    crt_excerpt_match best = {0};
    double energy = 0;
    for (size_t i = 0; i < count; i++)
        energy += crt_power(excerpt[i]);
    if (energy < 1e-14)
        return best;
    memset(finder->work, 0, finder->size * sizeof *finder->work);
    memcpy(finder->work, excerpt, count * sizeof *excerpt);
    transform(finder, finder->work, finder->product);
    /* Transforming the conjugate forward stands in for the inverse, as only magnitudes are wanted. */
    for (size_t i = 0; i < finder->size; i++)
        finder->product[i] *= conjf(finder->spectrum[i]);
    transform(finder, finder->product, finder->work);
    double least = finder->energy_before[finder->band.count] * (double)count / (double)finder->band.count / 4;
    for (size_t at = 0; at + count <= finder->band.count; at++) {
        double there = CRT_MAX(finder->energy_before[at + count] - finder->energy_before[at], least);
        double explained = crt_power(finder->work[at] / (float)finder->size) / there;
        if (explained > best.likeness * energy)
            best = (crt_excerpt_match){(ptrdiff_t)at, explained / energy, sqrt(explained / there)};
    }
    return best;
}
