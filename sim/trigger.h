/* The trigger comparator. It fires where the signal crosses the level, and must then fall back by the
 * hysteresis before it can fire again, so noise on the wrong slope never fires it. */
#pragma once

#include "sim/channels.h"

typedef struct crt_trigger {
    double sign; /* -1 turns a falling slope into a rising one. */
    double level_v, hysteresis_v;
    bool primed;
} crt_trigger;

void crt_trigger_configure(crt_trigger *trigger, const crt_settings *settings);

/* The instant within the step at which it fires, or INFINITY. Every step must pass through here once. */
double crt_trigger_scan(crt_trigger *trigger, const crt_pickoff *step);
