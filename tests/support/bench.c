#include "tests/support/bench.h"

#include "sim/preset.h"
#include "tests/support/check.h"

#include <stdio.h>
#include <stdlib.h>

crt_settings settings_with(const char *flags) {
    crt_settings settings = crt_settings_ideal();
    char words[512], *rest = NULL;
    snprintf(words, sizeof words, "%s", flags);
    for (char *key = strtok_r(words, " =", &rest); key; key = strtok_r(NULL, " =", &rest)) {
        const char *value = strtok_r(NULL, " =", &rest);
        crt_error err;
        if (strcmp(key, "preset") == 0 ? !crt_preset_builtin(value, &settings, &err)
                                       : !crt_params_set(crt_settings_table, &settings, key, value, &err))
            fail_msg("%s: %s", key, err.text);
    }
    return settings;
}

void bench_start(bench *b, const char *flags) {
    b->settings = settings_with(flags);
    b->channel_count = b->channel_count ? b->channel_count : 2;
    crt_signal signal = {b->rate_hz, b->channel_count, crt_wiring_default(b->channel_count)};
    if (b->channels) {
        assert_true(crt_wiring_parse(b->channels, &signal.wiring, NULL));
        signal.channel_count = b->channel_count = signal.wiring.listed_count;
    }
    b->scope = crt_scope_create(&b->settings, &signal, NULL);
    b->next_frame = 0;
    assert_non_null(b->scope);
}

void bench_stop(bench *b) {
    crt_scope_destroy(b->scope);
    free(b->segments.items);
    b->segments = (crt_segments){0};
}

void bench_feed(bench *b, double until_s) {
    for (int64_t wanted; (wanted = crt_scope_frames_wanted(b->scope, until_s)) > 0;) {
        size_t count = b->block ? b->block : (size_t)wanted;
        float *frames = calloc(count * b->channel_count + 3, sizeof *frames);
        assert_non_null(frames);
        for (size_t i = 0; i < count; i++)
            b->wave((double)b->next_frame++ / b->rate_hz, b->p, frames + i * b->channel_count);
        assert_true(crt_scope_push(b->scope, frames, count, NULL));
        free(frames);
    }
}

crt_beam_point bench_beam_at(bench *b, double time_s) {
    crt_beam_point point = {.time_s = time_s};
    bench_feed(b, time_s);
    crt_scope_trace(b->scope, &point, 1);
    return point;
}

const crt_segments *bench_draw(bench *b, double until_s) {
    bench_feed(b, until_s);
    assert_true(crt_scope_draw(b->scope, until_s, &b->segments, NULL));
    return &b->segments;
}

double total_dwell_s(const crt_segments *segments) {
    double sum = 0;
    for (size_t i = 0; i < segments->count; i++)
        sum += segments->items[i].dwell_s;
    return sum;
}

void bench_expose(bench *b, crt_renderer *renderer, double until_s) {
    double fps = b->settings.fps;
    for (long frame = lround(crt_scope_time_s(b->scope) * fps); frame < lround(until_s * fps); frame++)
        assert_true(renderer->expose(renderer, bench_draw(b, (double)(frame + 1) / fps), NULL));
}

void wave_lissajous(double t, const double *p, float *frame) {
    frame[0] = (float)(p[0] * sin(CRT_TAU * p[1] * t + p[2]));
    frame[1] = (float)(p[3] * sin(CRT_TAU * p[4] * t + p[5]));
}

void wave_step(double t, const double *p, float *frame) {
    frame[0] = t >= p[1] ? (float)p[0] : 0;
    frame[1] = -frame[0];
}
