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

/* What the channels give the time base. */
typedef struct crt_channel_span {
    crt_stroke outputs;
    crt_cubic trigger_v; /* The trigger source, after its coupling. */
} crt_channel_span;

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

/* Moves on by one span. False if the inlet has run dry. */
bool crt_channels_next(crt_channels *channels, const crt_inlet *inlet, crt_channel_span *span);
