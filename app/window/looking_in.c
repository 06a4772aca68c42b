#include "app/window/looking_in.h"

void crt_looking_in_attach(crt_looking_in *self, crt_panel *panel, crt_orbit orbit) {
    self->view.orbit = orbit;
    self->view.settings = &panel->settings;
    self->view.waves = &self->tracer.waves;
    self->view.interactive = true;
    panel->inside_view = (crt_exhibit){crt_inside_draw, &self->view};
}

bool crt_looking_in_follow(crt_looking_in *self, const crt_panel *panel, const crt_engine *engine,
                           crt_error *err) {
    if (!panel->inside || !engine->player) {
        crt_wave_tracer_reset(&self->tracer);
        return true;
    }
    crt_moment moment = {.settings = &engine->settings,
                         .speed = engine->kind == CRT_SOURCE_LIVE ? 1 : engine->transport.speed,
                         .now_s = engine->time_s,
                         .paused = engine->transport.paused,
                         .signal = engine->signal,
                         .history = &engine->history,
                         .leader = engine->scope};
    return crt_wave_tracer_follow(&self->tracer, &moment, err);
}
