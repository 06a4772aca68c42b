/* One deflection amplifier: x'' + 2ζωx' + ω²x = ω²u, with a slew limit.
 *
 * The system is linear and its input is a cubic, so a step of any length is one small matrix, whichever
 * integrator built it. An amplifier too fast for the step keeps matrices for its halves, quarters and so on,
 * and uses them only while it rings. */
#pragma once

#include "sim/cubic.h"
#include "sim/settings.h"

enum { CRT_MAX_HALVINGS = 30 };

typedef struct crt_amplifier {
    crt_amplifier_settings settings;
    double step_s;
    double radians_per_step, slew_div_per_step;
    /* [halvings][position, velocity] from position, velocity and the input's four coefficients. */
    double matrix[CRT_MAX_HALVINGS + 1][2][6];
    int resolving_halvings; /* This many make a step short enough to show the ringing. */
    double position_div, velocity_div_per_step;
} crt_amplifier;

/* Keeps the position and velocity. */
void crt_amplifier_tune(crt_amplifier *amplifier, const crt_amplifier_settings *settings,
                        crt_integrator integrator, double step_s);

/* How long it takes to forget where it started. */
double crt_amplifier_memory_s(const crt_amplifier_settings *settings);

/* The rest runs a million times a second, so its usual path is inline. These two are the others. */
int crt_amplifier_stiff_halvings(const crt_amplifier *amplifier, crt_cubic input);
/* The beam falls behind, and runs straight at the limit. */
crt_cubic crt_amplifier_slew(crt_amplifier *amplifier, double from_div, double length);

/* How often the step must be halved to follow what happens next. `input` starts now and is per whole step. */
static inline int crt_amplifier_halvings(const crt_amplifier *amplifier, crt_cubic input) {
    return amplifier->resolving_halvings == 0 ? 0 : crt_amplifier_stiff_halvings(amplifier, input);
}

static inline double crt_halved(int halvings) {
    return halvings == 0 ? 1 : 1.0 / (1 << halvings);
}

static inline double crt_amplifier_advance(const double row[6], double position, double velocity,
                                           crt_cubic input) {
    double driven = (row[2] * input.c0 + row[3] * input.c1) + (row[4] * input.c2 + row[5] * input.c3);
    return (row[0] * position + driven) + row[1] * velocity;
}

/* Moves on by 2^-halvings of a step, and gives the output over that time. */
static inline crt_cubic crt_amplifier_step(crt_amplifier *amplifier, crt_cubic input, int halvings) {
    double length = crt_halved(halvings), limit = amplifier->slew_div_per_step;
    double position = amplifier->position_div, velocity = amplifier->velocity_div_per_step;
    crt_cubic output;
    if (amplifier->radians_per_step == 0) {
        output = crt_cubic_part(input, 0, length);
        amplifier->position_div = crt_cubic_end(output);
    } else {
        double reached = crt_amplifier_advance(amplifier->matrix[halvings][1], position, velocity, input);
        amplifier->position_div =
            crt_amplifier_advance(amplifier->matrix[halvings][0], position, velocity, input);
        amplifier->velocity_div_per_step = fabs(reached) > limit ? copysign(limit, reached) : reached;
        output = crt_cubic_hermite(position, velocity * length, amplifier->position_div,
                                   amplifier->velocity_div_per_step * length);
    }
    return fabs(amplifier->position_div - position) > limit * length
               ? crt_amplifier_slew(amplifier, position, length)
               : output;
}
