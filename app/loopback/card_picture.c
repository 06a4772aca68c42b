#include "app/loopback/card_picture.h"

#include "app/page/picture.h"
#include "base/memory.h"
#include "render/choice.h"
#include "sim/preset.h"
#include "sim/scope.h"

#include <stdlib.h>

enum { ROUNDS = 3 };

static const double reach_div = 3.5;

/* The ideal scope adds no fault of its own; the rest only makes it pleasant to look at. */
static bool choose_look(double reach_v, crt_settings *settings, crt_error *err) {
    static const char *const look[][2] = {
        {"size", "720x720"},     {"spot-mm", "0.4"},    {"glow", "0.15"},      {"graticule", "on"},
        {"illumination", "0.3"}, {"view-width", "8.4"}, {"view-height", "8.4"}};
    bool chosen = crt_preset_builtin("ideal", settings, err);
    for (size_t i = 0; chosen && i < CRT_COUNT(look); i++)
        chosen = crt_params_set(crt_settings_table, settings, look[i][0], look[i][1], err);
    settings->channel[CRT_A].volts_per_div = settings->channel[CRT_B].volts_per_div = reach_v / reach_div;
    return chosen;
}

/* A round takes one frame. */
static bool expose(crt_renderer *renderer, const crt_settings *settings, const float *points, size_t count,
                   crt_error *err) {
    crt_signal signal = {(double)count * settings->fps, 2, crt_wiring_default(2)};
    crt_scope *scope = crt_scope_create(settings, &signal, err);
    if (!scope)
        return false;
    crt_segments segments = {0};
    bool going = true;
    for (int round = 1; going && round <= ROUNDS; round++) {
        double end_s = round / settings->fps;
        while (going && crt_scope_frames_wanted(scope, end_s) > 0)
            going = crt_scope_push(scope, points, count, err);
        going = going && crt_scope_draw(scope, end_s, &segments, err) &&
                renderer->expose(renderer, &segments, err);
    }
    free(segments.items);
    crt_scope_destroy(scope);
    return going;
}

bool crt_card_picture_write(FILE *out, const float *points, size_t count, double reach_v,
                            const char *description, crt_error *err) {
    crt_settings settings;
    crt_renderer *renderer = choose_look(reach_v, &settings, err)
                                 ? crt_renderer_open(CRT_RENDERER_CPU, &settings, false, err)
                                 : NULL;
    if (!renderer)
        return false;
    bool written = expose(renderer, &settings, points, count, err) &&
                   crt_picture_write(out, renderer->read_picture(renderer), settings.size, description, err);
    renderer->destroy(renderer);
    return written;
}
