#include "generator/scene.h"

#include "base/suggest.h"
#include "platform/input.h"

#include <string.h>
#include <strings.h>

#define TRACED CRT_GROUP_OUTPUT, CRT_GROUP_TIMING, CRT_GROUP_TRACER

static bool spins(const crt_scene_options *options) {
    return options->spin_hz != 0;
}

static bool scrolls(const crt_scene_options *options) {
    return options->scroll_speed > 0;
}

static bool always(const crt_scene_options *options) {
    (void)options;
    return true;
}

static void tune_function(const crt_scene_options *options, crt_wave waves[2]) {
    memcpy(waves, options->waves, sizeof options->waves);
}

static void tune_lissajous(const crt_scene_options *options, crt_wave waves[2]) {
    double base_hz = options->tracer.refresh_hz > 0 ? options->tracer.refresh_hz : CRT_USUAL_REFRESH_HZ;
    for (int axis = 0; axis < 2; axis++)
        waves[axis] = (crt_wave){.shape = CRT_SINE,
                                 .frequency_hz = options->cycles[axis] * base_hz,
                                 .phase_deg = options->waves[axis].phase_deg,
                                 .amplitude = 1};
    if (crt_scene_is_held(options))
        waves[1].phase_deg += 360 * options->detune_hz * options->hold_s;
    else
        waves[1].frequency_hz += options->detune_hz;
}

// clang-format off
const crt_scene crt_scenes[] = {
    {"clock", "A clock face that shows the local time", {TRACED, CRT_GROUP_CLOCK}, .document = "clock.svg"},
    {"circle", "A circle", {TRACED}, .draw = crt_figure_circle},
    {"polygon", "A regular polygon", {TRACED, CRT_GROUP_CORNERS, CRT_GROUP_SPIN}, .draw = crt_figure_polygon,
     .moves = spins},
    {"star", "A star", {TRACED, CRT_GROUP_CORNERS, CRT_GROUP_SPIN}, .draw = crt_figure_star, .moves = spins},
    {"heart", "A heart", {TRACED}, .draw = crt_figure_heart},
    {"spiral", "An Archimedean spiral", {TRACED, CRT_GROUP_SPIRAL, CRT_GROUP_SPIN}, .draw = crt_figure_spiral,
     .moves = spins},
    {"lissajous", "Two sines in any ratio",
     {CRT_GROUP_OUTPUT, CRT_GROUP_TIMING, CRT_GROUP_LISSAJOUS, CRT_GROUP_PHASE}, .tune = tune_lissajous},
    {"text", "Still or scrolling text", {TRACED, CRT_GROUP_TEXT}, .draw = crt_figure_text, .moves = scrolls},
    {"ecg", "A heart monitor's trace", {TRACED, CRT_GROUP_ECG}, .draw = crt_figure_ecg, .moves = always},
    {"test-card", "A card that shows orientation, linearity and ringing", {TRACED}, .draw = crt_figure_test_card},
    {"function", "A function generator on each channel", {CRT_GROUP_OUTPUT, CRT_GROUP_PHASE, CRT_GROUP_FUNCTION},
     .tune = tune_function},
    {0}};

const crt_scene crt_file_scene = {
    "FILE.svg", "An SVG drawing or animation; bare path data may also be FILE.path or FILE.txt",
    .groups = {TRACED, CRT_GROUP_CLOCK}};
// clang-format on

static bool has_prefix(const char *name) {
    return strncasecmp(name, CRT_SCENE_PREFIX, strlen(CRT_SCENE_PREFIX)) == 0;
}

/* A .txt file may as well be a scope's table. Path data opens with a move to a point. */
static bool begins_like_path_data(const char *path) {
    crt_input input;
    if (!crt_input_open(&input, path, NULL))
        return false;
    char head[256] = "";
    if (input.is_file)
        crt_input_read(&input, head, sizeof head - 1, NULL);
    crt_input_close(&input);
    const char *blank = "\xEF\xBB\xBF \t\r\n", *command = head + strspn(head, blank);
    return (*command == 'M' || *command == 'm') &&
           strspn(command + 1 + strspn(command + 1, blank), "+-.0123456789") > 0;
}

static bool is_scene_file(const char *name) {
    const char *dot = strrchr(name, '.');
    return dot && (strcasecmp(dot, ".svg") == 0 || strcasecmp(dot, ".path") == 0 ||
                   (strcasecmp(dot, ".txt") == 0 && begins_like_path_data(name)));
}

bool crt_names_scene(const char *name) {
    return has_prefix(name) || is_scene_file(name);
}

const crt_scene *crt_scene_find(const char *name, crt_error *err) {
    if (!has_prefix(name) && is_scene_file(name))
        return &crt_file_scene;
    crt_suggestion suggestion = {.typed = has_prefix(name) ? name + strlen(CRT_SCENE_PREFIX) : name};
    for (const crt_scene *scene = crt_scenes; scene->name; scene++) {
        if (has_prefix(name) && strcasecmp(suggestion.typed, scene->name) == 0)
            return scene;
        crt_suggestion_offer(&suggestion, scene->name);
    }
    crt_error_set(err, "unknown scene '%s'%s", suggestion.typed,
                  suggestion.nearest ? crt_suggestion_hint(&suggestion, CRT_SCENE_PREFIX).text
                                     : "; see crtscope list scenes");
    return NULL;
}

bool crt_scene_takes(const crt_scene *scene, const crt_param *row) {
    for (const char *const *group = scene->groups; *group; group++)
        if (strcmp(*group, row->group) == 0)
            return true;
    return false;
}
