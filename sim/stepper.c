#include "sim/stepper.h"

#include "base/numeric.h"

#define FURTHEST_DIV 1000.0 /* A solution that blows up stops growing here, far off screen. */

void crt_stepper_tune(crt_stepper *stepper, const crt_settings *settings,
                      const crt_amplifier_settings *amplifier) {
    stepper->step_s =
        settings->integrator != CRT_EXACT && amplifier->natural_hz > 0 ? settings->euler_step_s : 0;
    stepper->omega = CRT_TAU * amplifier->natural_hz;
    stepper->damping = amplifier->damping;
    stepper->is_explicit = settings->integrator == CRT_EXPLICIT_EULER;
}

void crt_stepper_rest_at(crt_stepper *stepper, double position_div, double time_s) {
    stepper->position_div = position_div;
    stepper->velocity_div_per_s = stepper->rise_div = 0;
    stepper->end_s = stepper->step_s > 0 ? ceil(time_s / stepper->step_s) * stepper->step_s : 0;
}

static void take_step(crt_stepper *self, double input_div) {
    double before = self->velocity_div_per_s, fastest = FURTHEST_DIV * self->omega;
    double acceleration =
        self->omega * (self->omega * (input_div - self->position_div) - 2 * self->damping * before);
    self->velocity_div_per_s = CRT_CLAMP(before + acceleration * self->step_s, -fastest, fastest);
    double position_div =
        self->position_div + (self->is_explicit ? before : self->velocity_div_per_s) * self->step_s;
    self->rise_div = CRT_CLAMP(position_div, -FURTHEST_DIV, FURTHEST_DIV) - self->position_div;
    self->position_div += self->rise_div;
    self->end_s = (round(self->end_s / self->step_s) + 1) * self->step_s;
}

static double position_at(const crt_stepper *self, double time_s) {
    return self->position_div - self->rise_div * fmin((self->end_s - time_s) / self->step_s, 1);
}

crt_cubic crt_stepper_run(crt_stepper *stepper, crt_cubic input, double from_s, double to_s) {
    double from_div = position_at(stepper, from_s);
    /* A step that falls on a sample, give or take rounding, sees that sample. */
    while (stepper->end_s < to_s - 1e-6 * stepper->step_s)
        take_step(stepper, crt_cubic_at(input, fmax((stepper->end_s - from_s) / (to_s - from_s), 0)));
    return crt_cubic_line(from_div, position_at(stepper, to_s));
}
