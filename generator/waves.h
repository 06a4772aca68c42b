/* A function generator's channel. Any sample can be had directly, from its frame's number. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef enum crt_wave_shape {
    CRT_SINE,
    CRT_SQUARE,
    CRT_TRIANGLE,
    CRT_SAWTOOTH,
    CRT_PULSE,
    CRT_NOISE,
    CRT_CHIRP
} crt_wave_shape;

/* At a phase of 0 every shape rises through its middle at time 0. None goes beyond its amplitude. */
typedef struct crt_wave {
    crt_wave_shape shape;
    double frequency_hz, phase_deg, amplitude, offset;
    double duty; /* Of a pulse. */
    bool sharp;  /* Its edges are sampled as they are, and so alias. */
    double chirp_end_hz,
        chirp_s; /* A chirp glides from the frequency to this, evenly in pitch, and repeats. */
    double resistance_ohm, capacitance_f; /* Of a low-pass network after it. With either 0 there is none. */
} crt_wave;

/* Its phase, in turns, at each of `count` frames. */
void crt_wave_phases(const crt_wave *wave, double rate_hz, int64_t first_frame, double *turns, int count);

/* The samples at those phases. Noise depends on the key, which goes up by 2 a sample, so that two channels
 * can interleave theirs. */
void crt_wave_fill(const crt_wave *wave, double rate_hz, const double *turns, uint64_t first_noise_key,
                   double *values, int count);
