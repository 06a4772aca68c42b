/* A deflection amplifier solved by Euler's method with a fixed step, however coarse, so that the method can
 * be watched as it goes wrong. The beam moves in a straight line from each step to the next. */
#pragma once

#include "sim/cubic.h"
#include "sim/settings.h"

typedef struct crt_stepper {
    double step_s; /* 0 when the amplifier is solved accurately instead. */
    double omega, damping;
    bool is_explicit;
    double position_div, velocity_div_per_s; /* At the end of the step in progress. */
    double rise_div, end_s;                  /* Over that step, and when it ends. */
} crt_stepper;

void crt_stepper_tune(crt_stepper *stepper, const crt_settings *settings,
                      const crt_amplifier_settings *amplifier);

/* Steps fall on whole multiples of the step, in the source's time. */
void crt_stepper_rest_at(crt_stepper *stepper, double position_div, double time_s);

/* The output from `from_s` to `to_s`, given the input over that time. */
crt_cubic crt_stepper_run(crt_stepper *stepper, crt_cubic input, double from_s, double to_s);
