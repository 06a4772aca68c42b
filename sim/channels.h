/* The two channels, from the sound card's samples through coupling, gain and position to the outputs of
 * their deflection amplifiers. */
#pragma once

#include "sim/amplifier.h"
#include "sim/converter.h"
#include "sim/stepper.h"
#include "sim/stroke.h"

/* A capacitor that charges towards the signal through a resistor. */
typedef struct crt_capacitor {
    double charge_share; /* How far it gets in a step. 0 when it is not in the circuit. */
    double volts;
} crt_capacitor;

typedef struct crt_channel {
    double input_gain;   /* 0 when grounded. */
    double probe_excess; /* By which share a probe passes edges more strongly than levels. */
    crt_capacitor probe, coupling;
    double div_per_volt, position_div;
    crt_amplifier amplifier;
    crt_stepper stepper; /* In the amplifier's place, when Euler's step is fixed. */
} crt_channel;

/* What the trigger sees during one step: its source after the coupling, and before the amplifier. */
typedef struct crt_pickoff {
    double start_s, end_s;
    crt_cubic volts;
} crt_pickoff;

typedef struct crt_channels {
    crt_channel channel[2];
    crt_converter converter;
    crt_reconstruction reconstruction;
    bool colour_beam;
    int64_t z_delay_frames;
    int trigger_source;
    int step_count;     /* To a sample. */
    int least_halvings; /* So that each fixed Euler step shows. */

    int64_t frame;
    int step;
    uint32_t progress; /* Through the step, in 2^-CRT_MAX_HALVINGS. */
    bool at_rest;      /* The amplifiers have yet to be put on the first sample. */
    crt_cubic volts[CRT_SINC_KNOTS][2];
    crt_cubic z;
    crt_tint tints[CRT_SINC_KNOTS];
} crt_channels;

/* In a sweep both channels pass through the Y amplifier. */
void crt_channels_configure(crt_channels *channels, const crt_settings *settings, bool sweeping,
                            double rate_hz);
void crt_channels_restart(crt_channels *channels, int64_t frame);

/* How long they take to forget where they started. */
double crt_channels_memory_s(const crt_settings *settings);

/* Moves on by one span: a step, or a part of one while an amplifier rings. False if the inlet has run dry. */
bool crt_channels_next(crt_channels *channels, const crt_inlet *inlet, crt_stroke *outputs);

/* From a sample's start, moves on by all of it with the amplifiers left idle. They start afresh afterwards.
 */
bool crt_channels_pass(crt_channels *channels, const crt_inlet *inlet);

/* For a step of `frame`, which is the sample that was last begun. */
static inline crt_pickoff crt_channels_pickoff(const crt_channels *channels, int64_t frame, int step,
                                               double rate_hz) {
    double length = channels->step_count == 2 ? 0.5 : 0.25, from = (double)frame + step * length;
    return (crt_pickoff){from / rate_hz, (from + length) / rate_hz,
                         channels->volts[step][channels->trigger_source]};
}
