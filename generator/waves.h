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

/* Its phase at `time_s`, in turns. */
double crt_wave_turns(const crt_wave *wave, double time_s);

/* The sample at that phase. `noise_key` should differ for every frame and channel. */
double crt_wave_value(const crt_wave *wave, double rate_hz, double turns, uint64_t noise_key);
