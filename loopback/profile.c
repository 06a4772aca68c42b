#include "loopback/profile.h"

#include "base/ini.h"
#include "base/numeric.h"

enum { FORMAT_VERSION = 1, DIGITS = 5 };

#define STEEPEST_ROLLOFF 100

/* clang-format off */
#define ROW(name, field, value, ...) {.key = name, .offset = offsetof(crt_profile, field), .initial = (value), __VA_ARGS__}
#define CHANNEL_ROWS(index, prefix) \
    ROW(prefix "-gain", channel[index].gain_db, "0", .both = "gain", .unit = "dB", .min = -80, .max = 40), \
    ROW(prefix "-inverted", channel[index].inverted, "no", .both = "inverted", .kind = CRT_SWITCH), \
    ROW(prefix "-offset", channel[index].offset, "0", .both = "offset", .min = -1, .max = 1), \
    ROW(prefix "-highpass", channel[index].highpass_hz, "0", .both = "highpass", .unit = "Hz", .min = 0.05, .max = 1000, .zero = "off"), \
    ROW(prefix "-bandwidth", channel[index].bandwidth_hz, "0", .both = "bandwidth", .unit = "Hz", .min = 500, .max = 1e6, .zero = "off"), \
    ROW(prefix "-rolloff", channel[index].rolloff, "20", .both = "rolloff", .min = 1, .max = STEEPEST_ROLLOFF)

static const crt_param table[] = {
    ROW("swapped", swapped, "no", .kind = CRT_SWITCH),
    ROW("skew", skew_s, "0", .unit = "s", .min = -0.01, .max = 0.01),
    CHANNEL_ROWS(0, "x"),
    CHANNEL_ROWS(1, "y"),
    {0},
};
/* clang-format on */

/* A Butterworth curve of order n is 1 dB down at exp(-0.675 / n) of its bandwidth. */
static double fit_rolloff(const crt_path *path, const crt_path_channel *channel) {
    double reference_db = NAN;
    for (int i = 0; i < CRT_RESPONSE_POINTS && path->response_hz[i] < channel->bandwidth_hz; i++) {
        if (isnan(reference_db) && path->response_hz[i] >= 1000)
            reference_db = channel->response_db[i];
        if (channel->response_db[i] < reference_db - 1)
            return 0.675 / log(channel->bandwidth_hz / sqrt(path->response_hz[i - 1] * path->response_hz[i]));
    }
    return STEEPEST_ROLLOFF;
}

bool crt_profile_from_path(const crt_path *path, crt_profile *profile, crt_error *err) {
    if (!path->found || !path->channel[0].heard || !path->channel[1].heard)
        return crt_fail(err,
                        "there is no profile to save, since the stimulus did not come back on both channels");
    *profile = (crt_profile){.swapped = path->swapped, .skew_s = path->skew_s};
    for (int i = 0; i < 2; i++) {
        const crt_path_channel *channel = &path->channel[i];
        profile->channel[i] =
            (crt_profile_channel){channel->inverted,    channel->gain_db,      channel->offset,
                                  channel->highpass_hz, channel->bandwidth_hz, fit_rolloff(path, channel)};
    }
    /* What was not measured counts as perfect, and the rest is rounded for whoever reads the file. */
    for (const crt_param *row = table; row->key; row++) {
        double value = crt_param_get(row, profile);
        crt_param_set(row, profile, isnan(value) || fabs(value) < 1e-9 ? 0 : crt_significant(value, DIGITS));
    }
    return true;
}

static bool take_entry(void *profile, const crt_ini_entry *entry, crt_error *err) {
    return crt_params_set(table, profile, entry->key, entry->value, err);
}

bool crt_profile_parse(const char *text, size_t size, crt_profile *profile, crt_error *err) {
    crt_params_reset(table, profile);
    return crt_ini_read_flat(text, size, &(crt_ini_format){"profile", FORMAT_VERSION}, take_entry, profile,
                             err);
}

void crt_profile_write(FILE *stream, const crt_profile *profile) {
    fprintf(stream,
            "# A signal path, measured by crtscope loopback. Use it with --profile or gen --compensate.\n"
            "version = %d\n",
            FORMAT_VERSION);
    for (const crt_param *row = table; row->key; row++)
        crt_ini_write(stream, row, profile);
}
