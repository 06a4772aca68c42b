#include "sim/trigger.h"

void crt_trigger_configure(crt_trigger *trigger, const crt_settings *settings) {
    const crt_channel_settings *source = &settings->channel[settings->trigger.source];
    trigger->sign = settings->trigger.slope == CRT_RISING ? 1 : -1;
    trigger->level_v = settings->trigger.level_v;
    trigger->hysteresis_v = settings->trigger.hysteresis_div * source->volts_per_div * source->fine;
}

/* Where a cubic that starts below zero and ends above it crosses, by bisection. */
static double crossing(crt_cubic excess) {
    double low = 0, width = 0.5;
    for (int i = 0; i < 24; i++) {
        low += crt_cubic_at(excess, low + width) < 0 ? width : 0;
        width /= 2;
    }
    return low;
}

double crt_trigger_scan(crt_trigger *trigger, const crt_pickoff *step) {
    crt_cubic excess = crt_cubic_scaled(step->volts, trigger->sign, -trigger->sign * trigger->level_v);
    trigger->primed |= excess.c0 < -trigger->hysteresis_v;
    if (!trigger->primed || (excess.c0 < 0 && crt_cubic_end(excess) < 0))
        return INFINITY;
    trigger->primed = false;
    return step->start_s + (excess.c0 < 0 ? crossing(excess) * (step->end_s - step->start_s) : 0);
}
