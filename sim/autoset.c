#include "sim/autoset.h"

#include "sim/timebase.h"

#include <math.h>

#define ONE_TRACE_DIV 7.5
#define FIGURE_DIV 8.2 /* Full-scale art keeps the scale at which it just fills the graticule. */
#define FEWEST_PERIODS 2.0
#define QUIET_V 1e-4

static void set(crt_settings *settings, const char *key, double value) {
    crt_param_set(crt_params_find(crt_settings_table, key), settings, value);
}

/* The first of 1, 2, 5, 10 and so on that is not below `least`. */
static double step_up_125(double least) {
    double decade = pow(10, floor(log10(least)));
    double mantissa = least / decade * (1 - 1e-6);
    return decade * (mantissa <= 1 ? 1 : mantissa <= 2 ? 2 : mantissa <= 5 ? 5 : 10);
}

static double swing_v(const crt_channel_measure *measure) {
    return measure->max_v - measure->min_v;
}

static double middle_v(const crt_channel_measure *measure) {
    return (measure->max_v + measure->min_v) / 2;
}

/* A level with no swing is scaled so that its distance from zero shows. */
static double volts_per_div_for(const crt_channel_measure *measure, double height_div, double otherwise_v) {
    double span_v = swing_v(measure) > QUIET_V ? swing_v(measure) : 2 * fabs(middle_v(measure));
    return span_v > QUIET_V ? step_up_125(span_v / height_div) : otherwise_v;
}

/* Returns the voltage that the coupling takes away. */
static double place(crt_settings *settings, int index, const crt_channel_measure *measure,
                    double volts_per_div, double centre_div) {
    crt_channel_settings *channel = &settings->channel[index];
    set(settings, index == CRT_A ? "a-volts-div" : "b-volts-div", volts_per_div);
    double offset_v = swing_v(measure) > QUIET_V ? middle_v(measure) : 0;
    bool beyond_reach = fabs(offset_v / channel->volts_per_div) > 8;
    double blocked_v = beyond_reach ? measure->mean_v : 0;
    channel->coupling = beyond_reach ? CRT_AC : CRT_DC;
    channel->position_div =
        round(10 * (centre_div - (offset_v - blocked_v) / channel->volts_per_div)) / 10 + 0.0;
    return blocked_v;
}

/* Returns whether there was a figure to fit. */
static bool set_figure(crt_settings *settings, const crt_measures *measures) {
    const crt_channel_measure *channel = measures->channel;
    double span_v = fmax(swing_v(&channel[CRT_X]), swing_v(&channel[CRT_Y]));
    double needed_v = span_v > QUIET_V ? span_v / FIGURE_DIV : settings->channel[CRT_X].volts_per_div;
    double volts_per_div = needed_v > 0.2 && needed_v <= 0.25 ? 0.25 : step_up_125(needed_v);
    for (int axis = CRT_X; axis <= CRT_Y; axis++)
        place(settings, axis, &channel[axis], volts_per_div, 0);
    return span_v > QUIET_V;
}

/* Of two periodic channels the slower one triggers, since that holds both still. */
static int trigger_channel(crt_mode mode, const crt_measures *measures) {
    if (mode == CRT_MODE_A || mode == CRT_MODE_B)
        return mode == CRT_MODE_B;
    double a_hz = measures->channel[CRT_A].frequency_hz, b_hz = measures->channel[CRT_B].frequency_hz;
    return b_hz > 0 && (a_hz == 0 || b_hz < 0.99 * a_hz) ? CRT_B : CRT_A;
}

/* With several edges to a period, the hold-off must end in the longest gap for the same one to fire. */
static double holdoff_s(const crt_channel_measure *measure, double sweep_s) {
    if (measure->edges_per_period < 2)
        return 0;
    double period_s = 1 / measure->frequency_hz, busy_s = sweep_s + crt_retrace_s(sweep_s);
    double early_s = measure->longest_gap_s / 2;
    return ceil((busy_s + early_s) / period_s) * period_s - early_s - busy_s;
}

/* The middle of the swing, as a round figure that is within 2.5% of the swing from it. */
static double level_v(const crt_channel_measure *source, double blocked_v) {
    double steps_per_v = pow(10, -floor(log10(fmax(swing_v(source), QUIET_V) / 20)));
    return round((middle_v(source) - blocked_v) * steps_per_v) / steps_per_v + 0.0;
}

double crt_autoset_time_per_div_s(double frequency_hz) {
    return step_up_125(FEWEST_PERIODS / frequency_hz / 10);
}

static void set_sweep(crt_settings *settings, const crt_channel_measure *source, double blocked_v) {
    crt_trigger_settings *trigger = &settings->trigger;
    double hz = source->frequency_hz;
    if (hz > 0)
        set(settings, "time-div", crt_autoset_time_per_div_s(hz));
    trigger->slope = CRT_RISING;
    trigger->mode = hz > 0 && hz < 12 ? CRT_TRIGGER_NORMAL : CRT_TRIGGER_AUTO;
    settings->dual = settings->time_per_div_s >= 1e-3 ? CRT_CHOP : CRT_ALTERNATE;
    set(settings, "trigger-level", level_v(source, blocked_v));
    set(settings, "trigger-holdoff", holdoff_s(source, 10 * settings->time_per_div_s));
    if (swing_v(source) > QUIET_V)
        set(settings, "trigger-hysteresis",
            CRT_MEASURE_HYSTERESIS * swing_v(source) / settings->channel[trigger->source].volts_per_div);
}

bool crt_autoset_measured(const crt_measures *measures, crt_mode mode, crt_settings *settings) {
    for (int index = CRT_A; index <= CRT_B; index++) {
        settings->channel[index].coupling = CRT_DC;
        settings->channel[index].fine = 1;
        settings->channel[index].invert = false;
    }
    settings->time_fine = 1;
    settings->magnify = false;
    settings->x_position_div = 0;
    if (mode == CRT_MODE_XY)
        return set_figure(settings, measures);
    bool shared = mode == CRT_MODE_DUAL || mode == CRT_MODE_ADD;
    double volts_per_div[2], blocked_v[2];
    for (int index = CRT_A; index <= CRT_B; index++)
        volts_per_div[index] = volts_per_div_for(&measures->channel[index], ONE_TRACE_DIV / (shared ? 2 : 1),
                                                 settings->channel[index].volts_per_div);
    if (mode == CRT_MODE_ADD) /* A sum is only true with both on one scale. */
        volts_per_div[CRT_A] = volts_per_div[CRT_B] = fmax(volts_per_div[CRT_A], volts_per_div[CRT_B]);
    for (int index = CRT_A; index <= CRT_B; index++)
        blocked_v[index] = place(settings, index, &measures->channel[index], volts_per_div[index],
                                 mode == CRT_MODE_DUAL ? 2 - 4 * index : 0);
    int source = settings->trigger.source = trigger_channel(mode, measures);
    set_sweep(settings, &measures->channel[source], blocked_v[source]);
    return measures->channel[source].frequency_hz > 0;
}

bool crt_autoset(const float *frames, size_t count, const crt_signal *signal, crt_settings *settings) {
    settings->channel[CRT_A].coupling = settings->channel[CRT_B].coupling = CRT_DC;
    crt_measures measures = crt_measure(frames, count, signal, settings);
    return crt_autoset_measured(&measures, crt_mode_in_use(settings->mode, &signal->wiring), settings);
}
