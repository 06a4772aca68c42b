#include "lib/setup.h"

#include "sim/preset.h"

#define KEY(name, field, ...)                                                                                \
    { .key = (name), .offset = offsetof(crt_setup, field), __VA_ARGS__ }
#define NUMBER(unit_text, least, most) .kind = CRT_NUMBER, .unit = (unit_text), .min = (least), .max = (most)

static const crt_param own_keys[] = {
    KEY("channels", channels, .kind = CRT_TEXT),
    KEY("start", start_s, NUMBER("s", 0, 1e6)),
    KEY("at", at_s, NUMBER("s", 1e-9, 1e6)),
    KEY("trace-rate", trace_rate_hz, NUMBER("Hz", 1, 1e9)),
    KEY("threads", thread_count, .kind = CRT_INTEGER, .min = 1, .max = 64, .zero = "auto"),
    {0},
};

bool crt_setup_init(crt_setup *setup, const char *preset, int channel_count, crt_error *err) {
    *setup = (crt_setup){.wiring = crt_wiring_default(channel_count)};
    return crt_preset_builtin(preset ? preset : CRT_DEFAULT_PRESET, &setup->settings, err);
}

static bool change(crt_setup *setup, const char *key, const char *value, int channel_count, bool running,
                   crt_error *err) {
    const crt_param *own = crt_params_find(own_keys, key),
                    *setting = crt_params_find(crt_settings_table, key);
    if (!own && !setting) {
        crt_suggestion suggestion = {.typed = key};
        crt_params_suggest(own_keys, &suggestion);
        crt_params_suggest(crt_settings_table, &suggestion);
        return crt_fail(err, "no such setting%s", crt_suggestion_hint(&suggestion, "").text);
    }
    if (running && (own || setting->offset == offsetof(crt_settings, fps)))
        return crt_fail(err, "it can be set only before the first read");
    if (!own)
        return crt_params_set(crt_settings_table, &setup->settings, key, value, err);
    return crt_param_parse(own, setup, value, err) &&
           (own->offset != offsetof(crt_setup, channels) ||
            (crt_wiring_parse(value, &setup->wiring, err) &&
             crt_wiring_check(&setup->wiring, channel_count, err)));
}

bool crt_setup_set(crt_setup *setup, const char *key, const char *value, int channel_count, bool running,
                   crt_error *err) {
    crt_setup changed = *setup;
    if (!change(&changed, key, value, channel_count, running, err))
        return crt_fail_in(err, "%.80s", key);
    *setup = changed;
    return true;
}
