#include "app/lesson/observation.h"

#include "render/cpu/cpu_renderer.h"

#include <math.h>
#include <stdlib.h>

enum { ROWS = CRT_OBSERVED_COLUMNS * 8 / 10, MOST_SETTLING_FRAMES = 5000, PHOTOGRAPHED_FRAMES = 55 };

static double point_rate_hz(const crt_observation *seen) {
    return (CRT_OBSERVED_POINTS - 1) / seen->watch_s;
}

static bool measure_path(crt_observation *seen, crt_error *err) {
    float(*frames)[2] = crt_allocate(CRT_OBSERVED_POINTS, sizeof *frames, err);
    if (!frames)
        return false;
    for (int i = 0; i < CRT_OBSERVED_POINTS; i++) {
        frames[i][CRT_X] = seen->points[i].x_div;
        frames[i][CRT_Y] = seen->points[i].y_div;
    }
    crt_settings as_they_are = {.reconstruction = CRT_INTERPOLATE};
    seen->path = crt_measure(frames[0], CRT_OBSERVED_POINTS,
                             &(crt_signal){point_rate_hz(seen), 2, crt_wiring_default(2)}, &as_they_are);
    free(frames);
    return true;
}

bool crt_observe_beam(crt_observation *seen, crt_error *err) {
    for (int i = 0; i < CRT_OBSERVED_POINTS; i++)
        seen->points[i].time_s = seen->settle_s + i / point_rate_hz(seen);
    crt_rig rig;
    bool fed = crt_rig_open(&rig, seen->bench, err) &&
               crt_rig_feed(&rig, seen->points[CRT_OBSERVED_POINTS - 1].time_s, err);
    if (fed)
        crt_scope_trace(rig.scope, seen->points, CRT_OBSERVED_POINTS);
    crt_rig_close(&rig);
    return fed && measure_path(seen, err);
}

/* A rig, and a renderer to catch its light. */
typedef struct camera {
    crt_rig rig;
    crt_renderer *renderer;
    crt_segments segments;
} camera;

static bool open_camera(camera *self, const crt_bench *bench, crt_error *err) {
    *self = (camera){.renderer = crt_cpu_renderer_create((crt_cpu_options){.thread_count = 1}, err)};
    return self->renderer && self->renderer->configure(self->renderer, &bench->settings, err) &&
           crt_rig_open(&self->rig, bench, err);
}

static bool expose(camera *self, double until_s, crt_error *err) {
    return crt_rig_feed(&self->rig, until_s, err) &&
           crt_scope_draw(self->rig.scope, until_s, &self->segments, err) &&
           self->renderer->expose(self->renderer, &self->segments, err);
}

/* Returns the renderer if it is to be kept. */
static crt_renderer *close_camera(camera *self, bool keep) {
    crt_rig_close(&self->rig);
    free(self->segments.items);
    if (!keep && self->renderer)
        self->renderer->destroy(self->renderer);
    return keep ? self->renderer : NULL;
}

static void sum_columns(crt_renderer *renderer, double fps, double columns[CRT_OBSERVED_COLUMNS]) {
    float light_s[ROWS][CRT_OBSERVED_COLUMNS];
    renderer->read_light(renderer, light_s[0]);
    for (int column = 0; column < CRT_OBSERVED_COLUMNS; column++) {
        columns[column] = 0;
        for (int row = 0; row < ROWS; row++)
            columns[column] += light_s[row][column] * fps;
    }
}

bool crt_observe_light(crt_observation *seen, crt_error *err) {
    crt_bench bench = *seen->bench;
    double fps = bench.settings.fps = CRT_OBSERVED_FRAMES / seen->watch_s;
    bench.settings.size = (crt_size){CRT_OBSERVED_COLUMNS, ROWS};
    bench.settings.view_width_div = CRT_OBSERVED_WIDTH_DIV;
    bench.settings.view_height_div = CRT_OBSERVED_WIDTH_DIV * ROWS / CRT_OBSERVED_COLUMNS;
    if (seen->settle_s * fps > MOST_SETTLING_FRAMES)
        return crt_fail(err, "to measure light, settle for at most %d times as long as the watch",
                        MOST_SETTLING_FRAMES / CRT_OBSERVED_FRAMES);
    camera self;
    bool done = open_camera(&self, &bench, err);
    for (int frame = -(int)ceil(seen->settle_s * fps); done && frame < CRT_OBSERVED_FRAMES; frame++) {
        done = expose(&self, seen->settle_s + (frame + 1) / fps, err);
        if (done && frame >= 0)
            sum_columns(self.renderer, fps, seen->light[frame]);
    }
    close_camera(&self, false);
    return done;
}

crt_renderer *crt_photograph(const crt_bench *bench, double settle_s, crt_size size, crt_error *err) {
    crt_bench shown = *bench;
    shown.settings.size = size;
    crt_settings_slow_down(&shown.settings, crt_fluid_speed(bench->rate_hz));
    camera self;
    bool done = open_camera(&self, &shown, err) && crt_rig_feed(&self.rig, settle_s, err);
    if (done)
        crt_scope_skip(self.rig.scope, settle_s);
    for (int frame = 1; done && frame <= PHOTOGRAPHED_FRAMES; frame++)
        done = expose(&self, settle_s + frame / shown.settings.fps, err);
    return close_camera(&self, done);
}
