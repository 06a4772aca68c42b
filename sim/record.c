#include "sim/record.h"

#include "base/numeric.h"
#include "base/source.h"
#include "sim/autoset.h"

static const double MOST_PERIODS_SHOWN = 20;

float crt_record_volts(const crt_record *record, crt_role role, size_t frame) {
    int channel = record->signal.wiring.channel[role];
    float volts = channel == CRT_UNWIRED ? 0 : record->frames[frame * record->signal.channel_count + channel];
    return fabsf(volts) <= CRT_LARGEST_VOLTS ? volts : NAN;
}

static crt_measures measure_from(const crt_record *record, size_t first) {
    crt_settings plain = crt_settings_ideal();
    plain.reconstruction = CRT_INTERPOLATE;
    return crt_measure(record->frames + first * record->signal.channel_count, record->count - first,
                       &record->signal, &plain);
}

/* crt_measure sees one stretch between gaps, but the screen must hold the peaks of them all. */
void crt_record_survey(crt_record *record) {
    record->measures = measure_from(record, 0);
    for (size_t frame = 0; frame < record->count; frame++) {
        bool is_bad = false;
        for (int index = CRT_A; index <= CRT_B; index++) {
            crt_channel_measure *measure = &record->measures.channel[index];
            double volts = crt_record_volts(record, (crt_role)index, frame);
            measure->min_v = volts < measure->min_v ? volts : measure->min_v;
            measure->max_v = volts > measure->max_v ? volts : measure->max_v;
            is_bad |= isnan(volts) != 0;
        }
        record->bad_frames += is_bad;
    }
}

crt_measures crt_record_measure(const crt_record *record, const crt_settings *settings) {
    crt_measures measures = record->measures;
    for (int index = CRT_A; index <= CRT_B; index++) {
        crt_measure_couple(&measures.channel[index], settings->channel[index].coupling);
        if (settings->channel[index].coupling == CRT_GROUND)
            measures.phase_deg = NAN;
    }
    return measures;
}

/* A burst or a ring-down has a period too, but does not keep it up to the end. A channel with no period must
 * be mere noise, which is small beside the other, or its event would be missed. */
static bool is_crowded(const crt_record *record, int source, bool shows_both) {
    const crt_channel_measure *whole = &record->measures.channel[source],
                              *other = &record->measures.channel[!source];
    double swing_v = whole->max_v - whole->min_v;
    if (whole->frequency_hz * (double)record->count / record->signal.rate_hz <= MOST_PERIODS_SHOWN ||
        (shows_both && other->frequency_hz == 0 && other->max_v - other->min_v > swing_v / 4))
        return false;
    crt_channel_measure end = measure_from(record, record->count - record->count / 4).channel[source];
    return fabs(end.frequency_hz / whole->frequency_hz - 1) < 0.05 && end.max_v - end.min_v > 0.8 * swing_v;
}

/* Beyond the ends of the switch, the magnifier and the variable control take over. */
static void set_time_base(crt_settings *settings, double per_div_s) {
    const crt_param *row = crt_params_find(crt_settings_table, "time-div");
    settings->magnify = per_div_s < row->min;
    settings->x_position_div = settings->magnify ? 4.5 : 0; /* The sweep's start stays at the left edge. */
    crt_param_set(row, settings, crt_sweep_magnification(settings) * per_div_s);
    if (per_div_s > row->max)
        crt_param_set(crt_params_find(crt_settings_table, "time-fine"), settings, per_div_s / row->max);
}

void crt_record_autoset(const crt_record *record, crt_settings *settings) {
    crt_mode mode = crt_mode_in_use(settings->mode, &record->signal.wiring);
    crt_autoset_measured(&record->measures, mode, settings);
    if (mode == CRT_MODE_XY)
        return;
    settings->trigger.mode = CRT_TRIGGER_AUTO;
    settings->trigger.holdoff_s = 0;
    int source = settings->trigger.source;
    double whole_s = (double)record->count / record->signal.rate_hz / 10;
    double last_place_s = pow(10, floor(log10(whole_s)) - 1);
    set_time_base(settings, is_crowded(record, source, mode == CRT_MODE_DUAL || mode == CRT_MODE_ADD)
                                ? crt_autoset_time_per_div_s(record->measures.channel[source].frequency_hz)
                                : crt_significant(ceil(whole_s / last_place_s - 0.1) * last_place_s, 2));
}
