/* What each stage of a frame costs, in CPU milliseconds over all threads, with the default preset. */
#include "benchmarks/signals.h"
#include "render/gl/gl_renderer.h"
#include "render/plan.h"
#include "sim/preset.h"
#include "sim/scope.h"

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum { WARM_UP_FRAMES = 15, TIMED_FRAMES = 30 };
enum { SIGNAL_PATH, PLAN, HALO, GL_EXPOSE, GL_PICTURE, STAGE_COUNT };

static double lap_ms(void) {
    static clock_t last;
    clock_t began = last;
    last = clock();
    return 1000.0 * (double)(last - began) / CLOCKS_PER_SEC;
}

static void time_stages(signal_kind kind, double rate_hz, const crt_settings *settings, crt_renderer *gl) {
    float *frames = signal_make(kind, rate_hz, (size_t)rate_hz), *next = frames;
    crt_scope *scope = crt_scope_create(settings, &(crt_signal){rate_hz, 2, crt_wiring_default(2)}, NULL);
    crt_plan *plan = crt_allocate(1, sizeof *plan, NULL);
    crt_plan_configure(plan, settings, &(crt_plan_changes){0}, NULL);
    gl->clear(gl);
    crt_segments segments = {0};
    double total_ms[STAGE_COUNT] = {0};
    for (int frame = 1; frame <= WARM_UP_FRAMES + TIMED_FRAMES; frame++) {
        double ms[STAGE_COUNT], end_s = frame / settings->fps;
        lap_ms();
        size_t count = (size_t)crt_scope_frames_wanted(scope, end_s);
        crt_scope_push(scope, next, count, NULL);
        next += 2 * count;
        crt_scope_draw(scope, end_s, &segments, NULL);
        ms[SIGNAL_PATH] = lap_ms();
        crt_plan_frame(plan, &segments, NULL);
        ms[PLAN] = lap_ms();
        crt_halo_scatter(&plan->halo, plan->roles, plan->planes.layer_count);
        ms[HALO] = lap_ms();
        gl->expose(gl, &segments, NULL);
        glFinish();
        ms[GL_EXPOSE] = lap_ms() - ms[PLAN]; /* The renderer makes its own plan and halo. */
        gl->read_picture(gl);
        ms[GL_PICTURE] = lap_ms() - ms[HALO];
        for (int stage = 0; stage < STAGE_COUNT && frame > WARM_UP_FRAMES; stage++)
            total_ms[stage] += ms[stage];
    }
    printf("| %s | %g kHz | %zu |", signal_names[kind], rate_hz / 1000, segments.count);
    for (int stage = 0; stage < STAGE_COUNT; stage++)
        printf(" %.2f |", total_ms[stage] / TIMED_FRAMES);
    printf("\n");
    crt_plan_release(plan);
    free(plan);
    crt_scope_destroy(scope);
    free(segments.items);
    free(frames);
}

int main(void) {
    crt_error err;
    crt_settings settings;
    crt_renderer *gl = crt_gl_renderer_create_headless(&err);
    if (!gl || !crt_preset_builtin(CRT_DEFAULT_PRESET, &settings, &err) ||
        !gl->configure(gl, &settings, &err)) {
        fprintf(stderr, "%s\n", err.text);
        return 1;
    }
    printf("%s\n\n| Signal | Rate | Segments | Signal path | Plan | Halo | GL beam and decay | GL picture |\n"
           "|---|---|---|---|---|---|---|---|\n",
           glGetString(GL_RENDERER));
    for (signal_kind kind = 0; kind < SIGNAL_KIND_COUNT; kind++) {
        time_stages(kind, 48000, &settings, gl);
        time_stages(kind, 192000, &settings, gl);
    }
    gl->destroy(gl);
    return 0;
}
