#include "sim/amplifier.h"

#include "base/numeric.h"

#define RESOLVED_RADIANS 1.0 /* A cubic follows this much of a swing to 0.3%. */
#define SUBSTEP_RADIANS 1e-3 /* Keeps Euler within 0.1% of a step's height. */
#define SETTLED_DIV 5e-4

/* The state is position, velocity and the four coefficients of the input, with time counted in steps. */
enum { POSITION, VELOCITY, INPUT, ORDER = INPUT + 4 };

/* A step's matrix is held as its difference from the identity, which keeps tiny sub-steps accurate. */
typedef struct matrix {
    double at[ORDER][ORDER];
} matrix;

/* a * b * product_gain + b * b_gain */
static matrix multiply_add(const matrix *a, const matrix *b, double product_gain, double b_gain) {
    matrix result;
    for (int row = 0; row < ORDER; row++)
        for (int column = 0; column < ORDER; column++) {
            double sum = 0;
            for (int k = 0; k < ORDER; k++)
                sum += a->at[row][k] * b->at[k][column];
            result.at[row][column] = sum * product_gain + b->at[row][column] * b_gain;
        }
    return result;
}

static matrix twice(const matrix *step) {
    return multiply_add(step, step, 1, 2);
}

/* The derivative of the state, times `length`. */
static matrix rates(double omega, double damping, double length) {
    matrix rate = {{{0}}};
    rate.at[POSITION][VELOCITY] = length;
    rate.at[VELOCITY][POSITION] = -omega * omega * length;
    rate.at[VELOCITY][VELOCITY] = -2 * damping * omega * length;
    rate.at[VELOCITY][INPUT] = omega * omega * length;
    for (int power = 1; power < 4; power++)
        rate.at[INPUT + power - 1][INPUT + power] = power * length;
    return rate;
}

/* The matrix exponential, by Horner's rule. The series has converged to a double by its sixth term. */
static matrix exact_substep(const matrix *rate) {
    matrix step = *rate;
    for (int term = 6; term >= 2; term--)
        step = multiply_add(&step, rate, 1.0 / term, 1);
    return step;
}

/* Explicit Euler moves the position by the old velocity, and semi-implicit Euler by the new one. */
static matrix euler_substep(const matrix *rate, bool is_explicit) {
    matrix step = exact_substep(rate); /* The input is given, not integrated. */
    double length = rate->at[POSITION][VELOCITY];
    for (int column = 0; column < ORDER; column++) {
        step.at[VELOCITY][column] = rate->at[VELOCITY][column];
        step.at[POSITION][column] =
            length * ((column == VELOCITY) + (is_explicit ? 0 : rate->at[VELOCITY][column]));
    }
    return step;
}

/* Overdamping splits the poles into one this much faster than ω and one as much slower. */
static double pole_spread(double damping) {
    return damping > 1 ? damping + sqrt(damping * damping - 1) : 1;
}

static int halvings_to_reach(double radians, double limit) {
    return radians > limit ? (int)ceil(log2(radians / limit)) : 0;
}

static void build_matrices(crt_amplifier *amplifier, crt_integrator integrator) {
    double fastest = amplifier->radians_per_step * pole_spread(amplifier->settings.damping);
    amplifier->resolving_halvings = CRT_MIN(halvings_to_reach(fastest, RESOLVED_RADIANS), CRT_MAX_HALVINGS);
    int substep_halvings =
        CRT_MAX(halvings_to_reach(fastest, SUBSTEP_RADIANS), CRT_MAX_HALVINGS * (integrator == CRT_EXACT));
    matrix rate =
        rates(amplifier->radians_per_step, amplifier->settings.damping, ldexp(1, -substep_halvings));
    matrix step = integrator == CRT_EXACT ? exact_substep(&rate)
                                          : euler_substep(&rate, integrator == CRT_EXPLICIT_EULER);
    for (int halvings = CRT_MAX(substep_halvings, CRT_MAX_HALVINGS); halvings >= 0; halvings--) {
        if (halvings < substep_halvings)
            step = twice(&step);
        /* Only the other axis can ask for less than one Euler sub-step, which is then cut short. */
        double share = halvings > substep_halvings ? ldexp(1, substep_halvings - halvings) : 1;
        for (int row = POSITION; row <= VELOCITY && halvings <= CRT_MAX_HALVINGS; row++)
            for (int column = 0; column < ORDER; column++)
                amplifier->matrix[halvings][row][column] = (row == column) + share * step.at[row][column];
    }
}

void crt_amplifier_tune(crt_amplifier *amplifier, const crt_amplifier_settings *settings,
                        crt_integrator integrator, double step_s) {
    if (amplifier->step_s > 0)
        amplifier->velocity_div_per_step *= step_s / amplifier->step_s;
    amplifier->settings = *settings;
    amplifier->step_s = step_s;
    amplifier->radians_per_step = CRT_TAU * settings->natural_hz * step_s;
    amplifier->slew_div_per_step =
        settings->slew_div_per_s > 0 ? settings->slew_div_per_s * step_s : INFINITY;
    build_matrices(amplifier, integrator);
}

double crt_amplifier_memory_s(const crt_amplifier_settings *settings) {
    const double time_constants = 14, longest_swing_div = 40;
    double slowest =
        CRT_TAU * settings->natural_hz * fmin(settings->damping, 1 / pole_spread(settings->damping));
    return (slowest > 0 ? time_constants / slowest : 0) +
           (settings->slew_div_per_s > 0 ? longest_swing_div / settings->slew_div_per_s : 0);
}

/* Whether the output already lies on the cubic that it would follow once all ringing had died. */
static bool is_settled(const crt_amplifier *amplifier, crt_cubic input) {
    double inverse = 1 / amplifier->radians_per_step;
    double lag = 2 * amplifier->settings.damping * inverse, inertia = inverse * inverse;
    double c2 = input.c2 - 3 * lag * input.c3;
    double c1 = input.c1 - 2 * lag * c2 - 6 * inertia * input.c3;
    double c0 = input.c0 - lag * c1 - 2 * inertia * c2;
    return fabs(amplifier->position_div - c0) + fabs(amplifier->velocity_div_per_step - c1) * inverse <
           SETTLED_DIV;
}

int crt_amplifier_stiff_halvings(const crt_amplifier *amplifier, crt_cubic input) {
    if (is_settled(amplifier, input))
        return 0;
    if (isinf(amplifier->slew_div_per_step))
        return amplifier->resolving_halvings;
    /* Far from its input a slewing beam runs straight, for at least as long as they would take to meet. */
    double closing = 2 * (amplifier->slew_div_per_step + 3 * crt_cubic_reach(input));
    double distance = fmax(fabs(input.c0 - amplifier->position_div), 1e-12);
    return CRT_MIN(halvings_to_reach(closing, distance), amplifier->resolving_halvings);
}

/* The rails keep the beam from winding up far off screen. */
crt_cubic crt_amplifier_slew(crt_amplifier *amplifier, double from_div, double length) {
    double velocity = copysign(amplifier->slew_div_per_step, amplifier->position_div - from_div);
    double rail_div = amplifier->settings.clip_div > 0 ? amplifier->settings.clip_div : INFINITY;
    amplifier->position_div = CRT_CLAMP(from_div + velocity * length, -rail_div, rail_div);
    amplifier->velocity_div_per_step = velocity;
    return crt_cubic_line(from_div, amplifier->position_div);
}
