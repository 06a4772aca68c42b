#include "loopback/limits.h"

#include "base/ini.h"

#include <math.h>

#define LIMIT(flag, field, initial_text, sentence, ...)                                                      \
    {                                                                                                        \
        .key = (flag), .offset = offsetof(crt_limits, field), .initial = (initial_text), .help = (sentence), \
        __VA_ARGS__                                                                                          \
    }
#define NUMBER(unit_text, least, most) .kind = CRT_NUMBER, .unit = (unit_text), .min = (least), .max = (most)

// clang-format off
const crt_param crt_limits_table[] = {
    LIMIT("allow-swap", allow_swap, "off", "Pass although X and Y are swapped", .kind = CRT_SWITCH),
    LIMIT("allow-inversion", allow_inversion, "off", "Pass although a channel is inverted", .kind = CRT_SWITCH),
    LIMIT("allow-clipping", allow_clipping, "off", "Pass although a channel clips", .kind = CRT_SWITCH),
    LIMIT("max-dropouts", max_dropouts, "0", "Lost, inserted or silenced stretches; none by default",
          .kind = CRT_INTEGER, .min = 0, .max = 1e6),
    LIMIT("max-mismatch", max_mismatch_db, "0.5", "Between the gains of X and Y, in dB; 0.5 by default", NUMBER("dB", 0, 200)),
    LIMIT("max-skew", max_skew_samples, "0.5", "Between X and Y, in samples; 0.5 by default", NUMBER("", 0, 1e6)),
    LIMIT("max-latency", max_latency_s, "", "Of the round trip", NUMBER("s", 0, 3600)),
    LIMIT("max-drift", max_drift_ppm, "", "Between the two clocks, in ppm", NUMBER("ppm", 0, 1e6)),
    LIMIT("max-gain", max_gain_db, "", "Gain or loss at 1 kHz, in dB", NUMBER("dB", 0, 200)),
    LIMIT("max-offset", max_offset, "", "DC offset, where full scale is 1 V", NUMBER("V", 0, 10)),
    LIMIT("max-highpass", max_highpass_hz, "", "The AC-coupling corner; 0 demands DC coupling", NUMBER("Hz", 0, 1e6)),
    LIMIT("min-bandwidth", min_bandwidth_hz, "", "Where the response has fallen by 3 dB", NUMBER("Hz", 0, 1e9)),
    LIMIT("max-overshoot", max_overshoot, "", "Of a step, such as 5%", NUMBER("", 0, 1)),
    LIMIT("max-crosstalk", max_crosstalk_db, "", "Into the other channel, in dB, such as -60", NUMBER("dB", -200, 0)),
    LIMIT("max-noise", max_noise_dbfs, "", "In dB of full scale, such as -80", NUMBER("dB", -200, 0)),
    LIMIT("max-distortion", max_distortion_db, "", "In dB of the signal, such as -60", NUMBER("dB", -200, 0)),
    {0}};
// clang-format on

crt_limits crt_limits_default(void) {
    crt_limits limits = {0};
    crt_params_reset(crt_limits_table, &limits);
    for (const crt_param *row = crt_limits_table; row->key; row++)
        if (!row->initial[0])
            *(double *)((char *)&limits + row->offset) = NAN;
    return limits;
}

static bool take_entry(void *limits, const crt_ini_entry *entry, crt_error *err) {
    return crt_params_set(crt_limits_table, limits, entry->key, entry->value, err);
}

bool crt_limits_parse(const char *text, size_t size, crt_limits *limits, crt_error *err) {
    return crt_ini_read_flat(text, size, &(crt_ini_format){"limits", 1}, take_entry, limits, err);
}
