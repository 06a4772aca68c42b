/* Arithmetic that every folder needs. */
#pragma once

#include <math.h>
#include <stddef.h>
#include <stdint.h>

#define CRT_TAU 6.283185307179586

/* Unlike fmin and fmax these compile to one instruction. They are not for NaN. */
#define CRT_MIN(a, b) ((a) < (b) ? (a) : (b))
#define CRT_MAX(a, b) ((a) > (b) ? (a) : (b))
#define CRT_CLAMP(value, low, high) CRT_MIN(CRT_MAX(value, low), high)

/* -1, 0 or 1, as qsort wants. */
#define CRT_ORDER_OF(a, b) (((a) > (b)) - ((a) < (b)))

static inline double crt_radians(double angle_deg) {
    return angle_deg * CRT_TAU / 360;
}

static inline double crt_degrees(double angle_rad) {
    return angle_rad * 360 / CRT_TAU;
}

/* From 0 to 1 as `share` goes from 0 to 1, starting and ending at rest. */
static inline float crt_smoothstep(float share) {
    return share * share * (3 - 2 * share);
}

static inline double crt_sinc(double x) {
    return x == 0 ? 1 : sin(CRT_TAU / 2 * x) / (CRT_TAU / 2 * x);
}

/* The modified Bessel function that Kaiser's window is made of, for x up to about 15. */
static inline double crt_bessel_i0(double x) {
    double sum = 1, term = 1;
    for (int k = 1; k < 30; k++) {
        term *= x / (2 * k) * (x / (2 * k));
        sum += term;
    }
    return sum;
}

enum { CRT_DOT_LANES = 8 };

/* `count` is a multiple of CRT_DOT_LANES. Separate sums let the compiler use vectors. */
static inline float crt_dot_in_lanes(const float *a, const float *b, size_t count) {
    float lanes[CRT_DOT_LANES] = {0}, sum = 0;
    for (size_t i = 0; i < count; i += CRT_DOT_LANES)
        for (int lane = 0; lane < CRT_DOT_LANES; lane++)
            lanes[lane] += a[i + lane] * b[i + lane];
    for (int lane = 0; lane < CRT_DOT_LANES; lane++)
        sum += lanes[lane];
    return sum;
}

static inline double crt_decibels(double amplitude_ratio) {
    return 20 * log10(amplitude_ratio);
}

static inline double crt_significant(double value, int digits) {
    double shift = value == 0 ? 1 : pow(10, digits - 1 - floor(log10(fabs(value))));
    return round(value * shift) / shift;
}

/* Random bits as a function of a key (SplitMix64's mixer), so that any sample's noise can be had directly. */
static inline uint64_t crt_hash(uint64_t key) {
    key = (key + 1) * 0x9E3779B97F4A7C15U;
    key = (key ^ key >> 30) * 0xBF58476D1CE4E5B9U;
    key = (key ^ key >> 27) * 0x94D049BB133111EBU;
    return key ^ key >> 31;
}

/* Near-Gaussian noise of RMS 1: the sum of four uniform numbers. */
static inline float crt_noise(uint64_t key) {
    uint64_t bits = crt_hash(key);
    int sum = (int)((bits & 0xFFFF) + (bits >> 16 & 0xFFFF) + (bits >> 32 & 0xFFFF) + (bits >> 48));
    return (float)(sum - 2 * 0xFFFF) * (1.7320508F / 65536);
}
