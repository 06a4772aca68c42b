#include "app/panel/control.h"

#include "base/numeric.h"

#include <stdio.h>

static const double OFF_TRAVEL = 0.04, STEP_TRAVEL = 0.02;

static bool is_number(const crt_param *param) {
    return param->kind == CRT_NUMBER || param->kind == CRT_INTEGER;
}

crt_control crt_control_for(const crt_param *param, void *fields, const void *defaults) {
    if (is_number(param))
        return (crt_control){param, fields, defaults, .low = param->min, .high = param->max};
    return (crt_control){param, fields, defaults, .high = crt_param_choice_count(param) - 1};
}

/* The 1-2-5 sequence, with 1 at index 0. Dividing gives the very doubles that typing the values does. */
static double value_125(double index) {
    double decade = floor(index / 3), mantissa = (const double[]){1, 2, 5}[(int)(index - 3 * decade)];
    return decade < 0 ? mantissa / pow(10, -decade) : mantissa * pow(10, decade);
}

/* The scale on which the control moves evenly. Detents are its whole numbers. */
static double to_scale(const crt_param *param, double value) {
    if (param->taper == CRT_LINEAR || param->kind == CRT_INTEGER)
        return value;
    if (param->taper == CRT_LOG)
        return log(value);
    double index = floor(3 * log10(value)) - 1;
    while (value_125(index + 1) <= value)
        index++;
    return index + log(value / value_125(index)) / log(value_125(index + 1) / value_125(index));
}

static bool can_be_off(const crt_control *control) {
    return control->param->zero && control->low > 0;
}

int crt_control_detents(const crt_control *control) {
    const crt_param *param = control->param;
    if (param->kind == CRT_NUMBER && param->taper != CRT_STEPS_125)
        return 0;
    return (int)lround(to_scale(param, control->high) - to_scale(param, control->low)) + 1 +
           can_be_off(control);
}

static double off_travel(const crt_control *control) {
    int detents = crt_control_detents(control);
    return !can_be_off(control) ? 0 : detents ? 1.0 / (detents - 1) : OFF_TRAVEL;
}

double crt_control_travel(const crt_control *control) {
    const crt_param *param = control->param;
    double value = crt_control_value(control), off = off_travel(control);
    if ((off > 0 && value == 0) || control->high <= control->low)
        return 0;
    double low = to_scale(param, control->low), high = to_scale(param, control->high);
    return off + (1 - off) * CRT_CLAMP((to_scale(param, value) - low) / (high - low), 0, 1);
}

/* To three digits of `magnitude`, so that a saved value reads as a typed one would. */
static double tidied(double value, double magnitude) {
    double digits = 2 - floor(log10(magnitude)), power = pow(10, fabs(digits));
    return (digits > 0 ? round(value * power) / power : round(value / power) * power) + 0.0;
}

double crt_control_value_at(const crt_control *control, double travel) {
    const crt_param *param = control->param;
    double off = off_travel(control);
    if (off > 0 && travel < off / 2)
        return 0;
    double low = to_scale(param, control->low), high = to_scale(param, control->high);
    double place = low + (high - low) * CRT_CLAMP((travel - off) / (1 - off), 0, 1);
    if (crt_control_detents(control))
        return param->taper == CRT_STEPS_125 ? value_125(round(place)) : round(place);
    return param->taper == CRT_LOG ? tidied(exp(place), exp(place))
                                   : tidied(place, crt_control_gearing(control) * (high - low) / 2);
}

void crt_control_turn_to(const crt_control *control, double travel) {
    crt_param_set(control->param, control->fields, crt_control_value_at(control, travel));
}

void crt_control_step(const crt_control *control, double steps) {
    double travel = crt_control_travel(control), off = off_travel(control);
    int gaps = crt_control_detents(control) - 1;
    if (gaps > 0) { /* From between two detents, the first step ends at the nearer in that direction. */
        double index = steps > 0 ? floor(travel * gaps + 1e-6) : ceil(travel * gaps - 1e-6);
        travel = (index + copysign(ceil(fabs(steps)), steps)) / gaps;
    } else if (off > 0 && travel <= off && (steps < 0 || travel == 0)) {
        travel = steps < 0 ? 0 : off;
    } else {
        travel = fmax(travel + steps * STEP_TRAVEL * crt_control_gearing(control), off);
    }
    crt_control_turn_to(control, travel);
}

void crt_control_cycle(const crt_control *control) {
    double next = crt_control_value(control) + 1;
    crt_param_set(control->param, control->fields, next > control->high ? control->low : next);
}

void crt_control_reset(const crt_control *control) {
    const crt_param *param = control->param;
    if (control->defaults)
        crt_param_set(param, control->fields, crt_param_get(param, control->defaults));
    else
        crt_param_parse(param, control->fields, param->initial, NULL);
}

crt_short_text crt_control_text(const crt_control *control) {
    const crt_param *param = control->param;
    if (param->kind == CRT_NUMBER && !(crt_control_value(control) == 0 && param->zero))
        return crt_quantity_format(crt_control_value(control), crt_param_unit(param), 3);
    crt_short_text text;
    snprintf(text.text, sizeof text.text, "%s", crt_param_text(param, control->fields).text);
    return text;
}
