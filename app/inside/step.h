/* The Y amplifier's answer to a step, traced on scopes of its own. */
#pragma once

#include "sim/settings.h"

#define CRT_SETTLED_SHARE 0.02

enum { CRT_STEP_PLOT_POINTS = 400, CRT_STEP_LEAD_POINTS = 32 };

typedef struct crt_step_curve {
    float level[CRT_STEP_PLOT_POINTS]; /* From 0 to 1. The step comes at CRT_STEP_LEAD_POINTS. */
    int peak;                          /* The highest point. */
    double overshoot;                  /* As a share of the step. */
    double settling_s; /* Until it stays within CRT_SETTLED_SHARE; infinity if it is not seen to. */
    bool diverges;
} crt_step_curve;

/* It must start all zero. */
typedef struct crt_step_response {
    crt_settings settings; /* Only what bears on the response differs from the ideal. */
    double point_s;
    int curve_count;          /* Every integrator when Euler's step is fixed, and otherwise one. */
    crt_step_curve curves[3]; /* In the order of crt_integrator. */
} crt_step_response;

/* `channel` is the one whose probe the step passes through. Cheap when nothing has changed. */
bool crt_step_response_update(crt_step_response *response, const crt_settings *settings, int channel,
                              crt_error *err);
