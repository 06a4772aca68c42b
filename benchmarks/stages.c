/* What each stage of a frame costs in the library, in CPU milliseconds over all threads, on the default
 * preset. */
#include "benchmarks/signals.h"
#include "render/choice.h"
#include "render/plan.h"
#include "sim/preset.h"
#include "sim/scope.h"

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum { WARM_UP_FRAMES = 15, FRAME_COUNT = 45 };

static double cpu_ms(void) {
    return 1000.0 * (double)clock() / CLOCKS_PER_SEC;
}

typedef struct job {
    const crt_settings *settings;
    crt_scope *scope;
    const float *next_sample;
    crt_segments frames[FRAME_COUNT];
    crt_plan plan;
    crt_renderer *renderer;
} job;

static void run_beam(job *self, int frame) {
    double end_s = (frame + 1) / self->settings->fps;
    size_t count = (size_t)crt_scope_frames_wanted(self->scope, end_s);
    crt_scope_push(self->scope, self->next_sample, count, NULL);
    self->next_sample += 2 * count;
    crt_scope_draw(self->scope, end_s, &self->frames[frame], NULL);
}

static void plan(job *self, int frame) {
    crt_plan_frame(&self->plan, &self->frames[frame], NULL);
}

static void scatter(job *self, int frame) {
    (void)frame;
    crt_plan_picture(&self->plan, true);
}

static void render(job *self, int frame) {
    self->renderer->expose(self->renderer, &self->frames[frame], NULL);
    self->renderer->read_picture(self->renderer);
}

static void time_stage(job *self, void (*stage)(job *self, int frame)) {
    double began_ms = 0;
    for (int frame = 0; frame < FRAME_COUNT; frame++) {
        began_ms = frame == WARM_UP_FRAMES ? cpu_ms() : began_ms;
        stage(self, frame);
    }
    printf(" %.2f |", (cpu_ms() - began_ms) / (FRAME_COUNT - WARM_UP_FRAMES));
}

static void time_stages(signal_kind kind, double rate_hz, const crt_settings *settings,
                        crt_renderer *renderers[2]) {
    static job self;
    float *samples = signal_make(kind, rate_hz, (size_t)rate_hz);
    self = (job){settings, crt_scope_create(settings, &(crt_signal){rate_hz, 2, crt_wiring_default(2)}, NULL),
                 samples};
    crt_plan_configure(&self.plan, settings, &(crt_plan_changes){0}, NULL);
    printf("| %s | %g kHz |", signal_names[kind], rate_hz / 1000);
    time_stage(&self, run_beam);
    time_stage(&self, plan);
    time_stage(&self, scatter);
    for (int i = 0; i < 2; i++) {
        self.renderer = renderers[i];
        self.renderer->clear(self.renderer);
        time_stage(&self, render);
    }
    printf(" %zu |\n", self.frames[FRAME_COUNT - 1].count);
    for (int frame = 0; frame < FRAME_COUNT; frame++)
        free(self.frames[frame].items);
    crt_plan_release(&self.plan);
    crt_scope_destroy(self.scope);
    free(samples);
}

int main(void) {
    crt_error err;
    crt_settings settings;
    crt_preset_builtin(CRT_DEFAULT_PRESET, &settings, NULL);
    crt_renderer *renderers[2] = {crt_renderer_open(CRT_RENDERER_CPU, &settings, true, &err),
                                  crt_renderer_open(CRT_RENDERER_GL, &settings, true, &err)};
    if (!renderers[0] || !renderers[1]) {
        fprintf(stderr, "%s\n", err.text);
        return 1;
    }
    puts("| Signal | Rate | Signal path | Plan | Halo | CPU renderer | GL renderer | Segments "
         "|\n|---|---|---|---|---|---|---|---|");
    for (signal_kind kind = 0; kind < SIGNAL_KIND_COUNT; kind++) {
        time_stages(kind, 48000, &settings, renderers);
        time_stages(kind, 192000, &settings, renderers);
    }
    for (int i = 0; i < 2; i++)
        renderers[i]->destroy(renderers[i]);
    return 0;
}
