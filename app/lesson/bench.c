#include "app/lesson/bench.h"

#include "base/numeric.h"
#include "generator/scene_source.h"
#include "sim/preset.h"

enum { BLOCK_FRAMES = 2048 };
static const double FLUID_RATE_HZ = 200e3, MOST_FRAMES = 2e6;

/* clang-format off */
static const crt_param own_table[] = {
    {.key = "source", .offset = offsetof(crt_bench, source), .initial = "gen:function", .kind = CRT_TEXT},
    {.key = "rate", .offset = offsetof(crt_bench, rate_hz), .initial = "96kHz", .unit = "Hz", .min = 100, .max = 1e9},
    {.key = "speed", .offset = offsetof(crt_bench, speed), .initial = "1", .min = 1e-4, .max = 1, .taper = CRT_STEPS_125,
     .label = "Speed", .help = "Slow motion, to watch the spot as it draws"},
    {.key = "inside", .offset = offsetof(crt_bench, inside), .initial = "off", .kind = CRT_SWITCH},
    {.key = "cursors", .offset = offsetof(crt_bench, cursors), .initial = "off", .kind = CRT_SWITCH},
    {0}};
/* clang-format on */

static const crt_bench_row tables[] = {{crt_settings_table, offsetof(crt_bench, settings)},
                                       {crt_scene_table, offsetof(crt_bench, scene)},
                                       {own_table, 0}};

crt_bench crt_bench_defaults(void) {
    crt_bench bench = {.scene = crt_scene_defaults()};
    crt_params_reset(own_table, &bench);
    crt_preset_builtin(CRT_LESSON_PRESET, &bench.settings, NULL);
    crt_bench_set(&bench, "noise", 0);
    crt_bench_set(&bench, "amp-hz", 0);
    crt_bench_set(&bench, "clip", 0);
    crt_bench_set(&bench, "volts-div", 0.2);
    crt_bench_set(&bench, "level", 1);
    crt_bench_set(&bench, "x-phase", 0);
    return bench;
}

crt_bench_row crt_bench_find(const char *key) {
    for (size_t i = 0; i < CRT_COUNT(tables); i++) {
        const crt_param *param = crt_params_find(tables[i].param, key);
        if (param)
            return (crt_bench_row){param, tables[i].offset};
    }
    return (crt_bench_row){0};
}

void crt_bench_suggest(crt_suggestion *suggestion) {
    for (size_t i = 0; i < CRT_COUNT(tables); i++)
        crt_params_suggest(tables[i].param, suggestion);
}

double crt_bench_get(const crt_bench *bench, crt_bench_row row) {
    return crt_param_get(row.param, (const char *)bench + row.offset);
}

void crt_bench_set(crt_bench *bench, const char *key, double value) {
    for (crt_bench_row row = crt_bench_find(key); row.param; row.param = crt_params_find(row.param + 1, key))
        crt_param_set(row.param, (char *)bench + row.offset, value);
}

bool crt_benches_differ(const crt_bench *a, const crt_bench *b) {
    for (size_t i = 0; i < CRT_COUNT(tables); i++)
        if (!crt_params_equal(tables[i].param, (const char *)a + tables[i].offset,
                              (const char *)b + tables[i].offset))
            return true;
    return false;
}

double crt_fluid_speed(double rate_hz) {
    return fmin(FLUID_RATE_HZ / rate_hz, 1);
}

crt_control crt_turn_control(const crt_turn *turn, crt_bench *bench, crt_param *row) {
    *row = *turn->row.param;
    row->key = turn->key.text;
    row->label = turn->label.text;
    if (turn->low != 0)
        row->zero = NULL;
    return (crt_control){row, (char *)bench + turn->row.offset, .low = fmax(turn->low, row->min),
                         .high = turn->high};
}

double crt_turn_to(const crt_turn *turn, crt_bench *bench, double travel) {
    crt_param row;
    crt_control control = crt_turn_control(turn, bench, &row);
    double value = crt_control_value_at(&control, travel);
    crt_bench_set(bench, turn->key.text, value);
    return value;
}

bool crt_rig_open(crt_rig *rig, const crt_bench *bench, crt_error *err) {
    crt_scene_layout layout = {2, .channel = {0, 1, CRT_UNWIRED, CRT_UNWIRED, CRT_UNWIRED, CRT_UNWIRED}};
    crt_signal signal = {bench->rate_hz, 2, crt_wiring_default(2)};
    rig->source =
        crt_scene_open(&(crt_scene_desc){bench->source.text, bench->rate_hz, layout, &bench->scene}, err);
    rig->scope = rig->source ? crt_scope_create(&bench->settings, &signal, err) : NULL;
    return rig->scope != NULL;
}

void crt_rig_close(crt_rig *rig) {
    crt_scope_destroy(rig->scope);
    if (rig->source)
        rig->source->close(rig->source);
}

bool crt_rig_feed(crt_rig *rig, double until_s, crt_error *err) {
    if (until_s * rig->source->rate_hz > MOST_FRAMES)
        return crt_fail(err, "%.3g s is more than %.0f samples; watch for less time, or lower the rate",
                        until_s, MOST_FRAMES);
    float frames[2 * BLOCK_FRAMES];
    for (int64_t wanted; (wanted = crt_scope_frames_wanted(rig->scope, until_s)) > 0;) {
        size_t count = (size_t)CRT_MIN(wanted, BLOCK_FRAMES);
        if (rig->source->read(rig->source, frames, count, err) < 0 ||
            !crt_scope_push(rig->scope, frames, count, err))
            return false;
    }
    return true;
}
