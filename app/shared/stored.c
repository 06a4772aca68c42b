#include "app/shared/stored.h"

#include "base/numeric.h"
#include "base/quantity.h"
#include "sim/record.h"

#include <stdlib.h>
#include <string.h>

static const double CLOCK_HZ = 48000;
static const double SHORTEST_PLAYED_S = 0.1, FASTEST_PLAYED_HZ = 2e6;

typedef struct stored_source {
    crt_source source;
    crt_record record;
} stored_source;

static int64_t read_silence(crt_source *source, float *frames, size_t count, crt_error *err) {
    (void)err;
    memset(frames, 0, count * source->channel_count * sizeof *frames);
    return (int64_t)count;
}

static int64_t seek_anywhere(crt_source *source, int64_t frame, crt_error *err) {
    (void)source, (void)err;
    return frame;
}

static void close_stored(crt_source *source) {
    free(((stored_source *)source)->record.frames);
    free(source);
}

/* Leaves the source at its start. Free the record's frames even on failure. */
static bool read_record(const crt_wired_source *input, crt_record *record, crt_error *err) {
    crt_source *source = input->source;
    size_t count = (size_t)crt_source_root(source)->length_frames;
    *record = (crt_record){.signal = input->signal};
    if (!crt_wiring_check(&input->signal.wiring, source->channel_count, err))
        return crt_fail_in(err, "%s", source->name);
    record->frames = crt_allocate(count * source->channel_count, sizeof(float), err);
    int64_t got = record->frames ? source->read(source, record->frames, count, err) : -1;
    if (got < 0)
        return false;
    record->count = (size_t)got;
    crt_record_survey(record);
    return source->seek(source, 0, err) >= 0;
}

static bool plays_as_it_is(const crt_wired_source *input) {
    const crt_source *table = crt_source_root(input->source);
    return input->table == CRT_NOT_TABLE ||
           (input->table == CRT_TABLE_TRACE && table->rate_hz <= FASTEST_PLAYED_HZ &&
            (double)table->length_frames >= SHORTEST_PLAYED_S * table->rate_hz);
}

bool crt_input_store(crt_wired_source *input, crt_error *err) {
    if (plays_as_it_is(input))
        return true;
    crt_source *table = input->source;
    stored_source *self = crt_allocate(1, sizeof *self, err);
    bool read = self && read_record(input, &self->record, err);
    input->source = read ? &self->source : NULL;
    if (read) {
        self->source = (crt_source){.kind = CRT_SOURCE_SCENE,
                                    .rate_hz = CLOCK_HZ,
                                    .channel_count = table->channel_count,
                                    .length_frames = CRT_UNKNOWN_LENGTH,
                                    .read = read_silence,
                                    .seek = seek_anywhere,
                                    .close = close_stored};
        memcpy(self->source.name, table->name, sizeof table->name);
        self->source.notice = table->notice;
        input->signal.rate_hz = CLOCK_HZ;
        input->record = &self->record;
    } else if (self) {
        close_stored(&self->source);
    }
    table->close(table);
    return read;
}

static bool is_chosen(const crt_request *request, const char *key) {
    return request->chosen.rows[crt_params_find(crt_settings_table, key) - crt_settings_table];
}

static void apply_chosen(const crt_request *request, crt_settings *settings) {
    for (const crt_param *row = crt_settings_table; row->key; row++)
        if (request->chosen.rows[row - crt_settings_table] && row->kind != CRT_SIZE &&
            row->offset >= offsetof(crt_settings, reconstruction) &&
            row->offset < offsetof(crt_settings, deflector))
            crt_param_set(row, settings, crt_param_get(row, &request->settings));
}

/* A table has been through a scope already, and may be far too fast for this one. */
static void make_transparent(crt_table_kind kind, crt_settings *settings) {
    settings->noise_v = 0;
    settings->reconstruction = kind == CRT_TABLE_TRACE ? CRT_SINC : CRT_INTERPOLATE;
    for (int axis = CRT_X; axis <= CRT_Y; axis++)
        settings->amplifier[axis].natural_hz = settings->amplifier[axis].slew_div_per_s = 0;
}

/* Auto-set's position suits only its own scale and coupling, and so on, so those go back to neutral. */
static void autoset_the_rest(const crt_record *record, const crt_request *request, crt_settings *settings) {
    const crt_settings neutral = *settings;
    crt_record_autoset(record, settings);
    for (int index = CRT_A; index <= CRT_B; index++) {
        crt_channel_settings *channel = &settings->channel[index];
        const crt_channel_settings *before = &neutral.channel[index];
        bool own_scale = is_chosen(request, index == CRT_A ? "a-volts-div" : "b-volts-div");
        if (own_scale || before->invert || before->coupling != CRT_DC) {
            channel->position_div = settings->mode == CRT_MODE_DUAL ? 2 - 4 * index : 0;
            channel->coupling = before->coupling;
        }
        if (own_scale)
            settings->trigger.hysteresis_div = 0;
    }
    if (is_chosen(request, "time-div") || is_chosen(request, "magnify")) {
        settings->time_fine = 1;
        settings->x_position_div = 0;
        settings->magnify = false;
    }
    int automatic = settings->trigger.source;
    apply_chosen(request, settings);
    int source = settings->trigger.source;
    if (!is_chosen(request, "trigger-level") &&
        (source != automatic || neutral.channel[source].coupling != CRT_DC)) {
        crt_channel_measure measure = crt_record_measure(record, settings).channel[source];
        settings->trigger.level_v = CRT_CLAMP((measure.min_v + measure.max_v) / 2, -1000, 1000);
    }
}

static void warn_if_slow(crt_wired_source *input, const crt_settings *settings) {
    double amplifier_hz = settings->amplifier[CRT_Y].natural_hz;
    double per_div_s = settings->time_per_div_s / crt_sweep_magnification(settings);
    if (settings->mode != CRT_MODE_XY && amplifier_hz > 0 && amplifier_hz * per_div_s < 1)
        crt_error_set(&input->remark,
                      "%s: a %s amplifier is slow for %s/div; --amp-hz off shows all the detail",
                      input->source->name, crt_quantity_format(amplifier_hz, "Hz", 3).text,
                      crt_quantity_format(per_div_s, "s", 3).text);
}

bool crt_input_set_up(crt_wired_source *input, const crt_request *request, crt_settings *settings,
                      crt_error *err) {
    if (input->table == CRT_NOT_TABLE)
        return true;
    if (!request->chosen.base)
        make_transparent(input->table, settings);
    const crt_settings ideal = crt_settings_ideal();
    memcpy(settings->channel, ideal.channel, sizeof ideal.channel);
    settings->x_position_div = 0;
    settings->mode = crt_mode_in_use(CRT_MODE_AUTO, &input->signal.wiring);
    if (input->table == CRT_TABLE_WAVES && settings->mode == CRT_MODE_XY &&
        input->signal.wiring.channel[CRT_ROLE_Z] == CRT_UNWIRED)
        settings->mode = CRT_MODE_DUAL;
    apply_chosen(request, settings);
    if (request->chosen.autoset ? !request->autoset : input->table == CRT_TABLE_TRACE)
        return true;
    crt_record own = {0};
    bool read = input->record || read_record(input, &own, err);
    if (read) {
        autoset_the_rest(input->record ? input->record : &own, request, settings);
        warn_if_slow(input, settings);
    }
    free(own.frames);
    return read;
}
