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

/* How often the step must be halved to follow what happens next. `input` starts now and is per whole step. */
int crt_amplifier_halvings(const crt_amplifier *amplifier, crt_cubic input);

/* Moves on by 2^-halvings of a step, and gives the output over that time. */
crt_cubic crt_amplifier_step(crt_amplifier *amplifier, crt_cubic input, int halvings);

static inline double crt_halved(int halvings) {
    return halvings == 0 ? 1 : 1.0 / (1 << halvings);
}
