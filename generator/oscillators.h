/* Two waves as X and Y, which can be retuned while they run. */
#pragma once

#include "generator/tracer/course.h"
#include "generator/waves.h"

/* A resistor that charges a capacitor, which starts empty. */
typedef struct crt_network {
    double kept, lag; /* What a frame leaves of the difference between the two, and of the input's change. */
    double input, output;
} crt_network;

typedef struct crt_oscillators {
    double rate_hz; /* Set this and zero the rest. */
    crt_wave waves[2], old_waves[2];
    /* Retuning keeps the phase unbroken, by a slip that then dies away. So the two channels always come back
     * to the phases that were asked for. */
    double slip_turns[2];
    crt_network networks[2];
    int64_t fade_frames, fade_left; /* From the old waves to the new. */
} crt_oscillators;

/* Fails if a wave would alias. */
bool crt_oscillators_check(const crt_wave waves[2], double rate_hz, crt_error *err);

/* With `fade_frames` 0 the change is immediate and leaves no trace. */
void crt_oscillators_tune(crt_oscillators *self, const crt_wave waves[2], int64_t frame, int64_t fade_frames);

void crt_oscillators_read(crt_oscillators *self, int64_t frame, crt_beam_sample *samples, size_t count);
