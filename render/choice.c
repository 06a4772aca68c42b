#include "render/choice.h"

#include "base/numeric.h"
#include "platform/clock.h"
#include "render/cpu/cpu_renderer.h"

enum { TRIAL_SEGMENTS = 2000, WARM_UP_FRAMES = 2, TIMED_FRAMES = 4 };

static double trial_s(crt_renderer *renderer) {
    crt_segment figure[TRIAL_SEGMENTS];
    for (int i = 0; i < TRIAL_SEGMENTS; i++) {
        float angle = (float)CRT_TAU * (float)i / TRIAL_SEGMENTS, x_mm = 35 * sinf(7 * angle),
              y_mm = 35 * sinf(10 * angle);
        figure[i] = (crt_segment){{x_mm, y_mm}, {x_mm + 1, y_mm + 1}, .dwell_s = 1e-5F, .phase = 0.5F};
    }
    double began_s = 0;
    for (int frame = -WARM_UP_FRAMES; frame < TIMED_FRAMES; frame++) {
        began_s = frame == 0 ? crt_clock_now_s() : began_s;
        if (!renderer->expose(renderer, &(crt_segments){figure, TRIAL_SEGMENTS, TRIAL_SEGMENTS}, NULL))
            return INFINITY;
        renderer->read_picture(renderer);
    }
    return crt_clock_now_s() - began_s;
}

crt_renderer *crt_renderer_race(crt_renderer *first, crt_renderer *second) {
    bool first_wins = trial_s(first) <= trial_s(second);
    crt_renderer *winner = first_wins ? first : second, *loser = first_wins ? second : first;
    loser->destroy(loser);
    winner->clear(winner);
    return winner;
}

static crt_renderer *configured(crt_renderer *renderer, const crt_settings *settings, crt_error *err) {
    if (!renderer || renderer->configure(renderer, settings, err))
        return renderer;
    renderer->destroy(renderer);
    return NULL;
}

crt_renderer *crt_renderer_open(crt_renderer_choice choice, const crt_settings *settings, bool many_frames,
                                crt_error *err) {
    if (choice == CRT_RENDERER_GL)
        return configured(crt_gl_renderer_create_headless(err), settings, err);
    crt_renderer *cpu = configured(crt_cpu_renderer_create(crt_cpu_defaults(), err), settings, err);
    if (!cpu || choice == CRT_RENDERER_CPU || !many_frames || !crt_gl_has_gpu())
        return cpu;
    crt_renderer *gl = configured(crt_gl_renderer_create_headless(NULL), settings, NULL);
    return gl ? crt_renderer_race(cpu, gl) : cpu;
}
