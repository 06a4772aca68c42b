#include "app/shared/scene_defaults.h"

#include "base/memory.h"

static const struct {
    crt_situation situation;
    const char *keys[4]; /* The option, and then any others that also overrule this default. */
    double value;
} defaults[] = {
    {CRT_TO_SOUND_CARD, {"level"}, 0.5},
    {CRT_TO_MIRRORS, {"dwell"}, 150e-6},
    {CRT_TO_MIRRORS, {"jump-time"}, 400e-6},
    {CRT_SHOWS_SOLID, {"spin", "yaw", "pitch", "roll"}, 1.0 / 12},
};

/* In full-scale units a second. With the dwell and the jumps it sets the automatic refresh rate. */
static const double mirror_speed = 1200;

/* A projector holds its colours back by about this, to match its mirrors. */
static const double colour_delay_s = 100e-6;

/* A lesson gives options without flags. */
static bool is_given(const crt_request *request, const char *key) {
    const crt_param *row = crt_params_find(crt_scene_table, key);
    const crt_scene_options plain = crt_scene_defaults();
    return request->chosen.scene_rows[row - crt_scene_table] ||
           crt_param_get(row, &request->scene) != crt_param_get(row, &plain);
}

void crt_scene_suit(crt_request *request, crt_situation situation) {
    for (size_t i = 0; i < CRT_COUNT(defaults); i++) {
        const char *const *keys = defaults[i].keys;
        bool applies = defaults[i].situation == situation;
        for (size_t k = 0; applies && k < CRT_COUNT(defaults[i].keys) && keys[k]; k++)
            applies = !is_given(request, keys[k]);
        if (applies)
            crt_param_set(crt_params_find(crt_scene_table, keys[0]), &request->scene, defaults[i].value);
    }
    if (situation == CRT_TO_MIRRORS) {
        request->scene.tracer.top_speed = mirror_speed;
        request->scene.tracer.blanking_s = colour_delay_s;
    }
}
