/* Arithmetic that every folder needs. */
#pragma once

#include <math.h>
#include <stdint.h>

#define CRT_TAU 6.283185307179586

/* Unlike fmin and fmax these compile to one instruction. They are not for NaN. */
#define CRT_MIN(a, b) ((a) < (b) ? (a) : (b))
#define CRT_MAX(a, b) ((a) > (b) ? (a) : (b))
#define CRT_CLAMP(value, low, high) CRT_MIN(CRT_MAX(value, low), high)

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
