#include "generator/scene.h"

#include "base/suggest.h"
#include "base/text.h"
#include "generator/doom/doom.h"
#include "generator/svg/svg.h"
#include "generator/svg_content.h"
#include "platform/input.h"

#include <string.h>
#include <strings.h>

#define TRACED CRT_GROUP_OUTPUT, CRT_GROUP_TIMING, CRT_GROUP_TRACER
#define SOLID TRACED, CRT_GROUP_SPIN, CRT_GROUP_ORBIT, CRT_GROUP_DEPTH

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
    {"clock", "A clock face that shows the local time", {TRACED, CRT_GROUP_CLOCK}, .document = "clock.svg",
     .read = crt_svg_content_read},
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
    {"tetrahedron", "The Platonic solid of 4 triangles", {SOLID}, .shape = crt_shape_tetrahedron},
    {"cube", "The Platonic solid of 6 squares", {SOLID}, .shape = crt_shape_cube},
    {"octahedron", "The Platonic solid of 8 triangles", {SOLID}, .shape = crt_shape_octahedron},
    {"dodecahedron", "The Platonic solid of 12 pentagons", {SOLID}, .shape = crt_shape_dodecahedron},
    {"icosahedron", "The Platonic solid of 20 triangles", {SOLID}, .shape = crt_shape_icosahedron},
    {"torus", "A ring", {SOLID}, .shape = crt_shape_torus},
    {0}};

const crt_scene crt_file_scenes[] = {
    {"FILE.svg", "An SVG drawing or animation; bare path data may also be FILE.path or FILE.txt",
     {TRACED, CRT_GROUP_CLOCK}, .read = crt_svg_content_read, .largest_bytes = CRT_LARGEST_SVG_BYTES},
    {"FILE.obj", "A Wavefront OBJ mesh", {SOLID}, .read_solid = crt_obj_read, .largest_bytes = CRT_LARGEST_OBJ_BYTES},
    {"FILE.json", "A Phosphor3D model", {SOLID}, .read_solid = crt_phosphor3d_read,
     .largest_bytes = CRT_LARGEST_PHOSPHOR3D_BYTES},
    {"FILE.vox", "MagicaVoxel models, which play as frames", {SOLID, CRT_GROUP_VOXELS}, .read_solid = crt_vox_read,
     .largest_bytes = CRT_LARGEST_VOX_BYTES},
    {"FILE.wad", "A walk through a DOOM map", {TRACED, CRT_GROUP_DEPTH, CRT_GROUP_MAP}, .read = crt_doom_read,
     .largest_bytes = CRT_LARGEST_WAD_BYTES},
    {0}};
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
    const char *blank = CRT_BYTE_ORDER_MARK " \t\r\n", *command = head + strspn(head, blank);
    return (*command == 'M' || *command == 'm') &&
           strspn(command + 1 + strspn(command + 1, blank), "+-.0123456789") > 0;
}

static const crt_scene *kind_of_file(const char *name) {
    if (crt_has_extension(name, ".path") || (crt_has_extension(name, ".txt") && begins_like_path_data(name)))
        name = "FILE.svg";
    for (const crt_scene *kind = crt_file_scenes; kind->name; kind++)
        if (crt_has_extension(name, strrchr(kind->name, '.')))
            return kind;
    return NULL;
}

bool crt_names_scene(const char *name) {
    return has_prefix(name) || kind_of_file(name);
}

const crt_scene *crt_scene_find(const char *name, crt_error *err) {
    const crt_scene *kind = has_prefix(name) ? NULL : kind_of_file(name);
    if (kind)
        return kind;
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
    return crt_scene_groups_hold(scene->groups, row);
}
