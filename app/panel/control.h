/* One row of a crt_param table as something to turn: how its values lie along a knob's travel. */
#pragma once

#include "base/param.h"

typedef struct crt_control {
    const crt_param *param;
    void *fields;
    const void *defaults; /* What a reset copies from, or NULL for the row's initial value. */
    double low, high;     /* The part of the row's range that the travel spans. */
    bool is_geared;       /* Drags and steps move it half as far. */
} crt_control;

crt_control crt_control_for(const crt_param *param, void *fields, const void *defaults);

/* How many positions it clicks into, or 0 if it turns smoothly. */
int crt_control_detents(const crt_control *control);

/* Travel runs from 0 to 1. A row that can be off is off at 0. */
double crt_control_travel(const crt_control *control);
double crt_control_value_at(const crt_control *control, double travel);
void crt_control_turn_to(const crt_control *control, double travel);

/* By detents, or by fiftieths of the travel. */
void crt_control_step(const crt_control *control, double steps);

/* The next choice, and after the last the first. */
void crt_control_cycle(const crt_control *control);

void crt_control_reset(const crt_control *control);

/* For display: "200 µs", "off", "rising". */
crt_short_text crt_control_text(const crt_control *control);

static inline double crt_control_gearing(const crt_control *control) {
    return control->is_geared ? 0.5 : 1;
}

static inline double crt_control_value(const crt_control *control) {
    return crt_param_get(control->param, control->fields);
}
