#include "generator/solid/turntable.h"

#include "base/numeric.h"

#include <cglm/cglm.h>
#include <stdlib.h>

/* In radii of the solid. */
static const float near_depth = 0.01F, surface_tolerance = 1e-4F, orthographic_distance = 3;

enum { MOST_CREASES = 20000, CREASE_GRADES = 256 };

static const float sharp_cosine = 0.5F; /* A sharper crease is never too gentle. */

typedef struct turntable {
    crt_content content;
    crt_solid solid;
    crt_view *view;
    float gentlest_crease_cosine;
} turntable;

static float radians(double angle_deg) {
    return (float)crt_radians(fmod(angle_deg, 360));
}

/* The solid stays still, so that its planes hold, and the lens goes round it the other way. */
crt_lens crt_turntable_lens(const crt_scene_options *options, double time_s) {
    const crt_pose *pose = &options->pose;
    bool orthographic = pose->projection == CRT_ORTHOGRAPHIC;
    float half_field = radians(pose->field_deg / 2);
    float distance = (orthographic ? orthographic_distance : 1 / sinf(half_field)) - (float)pose->dolly;
    crt_lens lens = {.magnification = (float)pose->zoom / (orthographic ? 1 : tanf(half_field)),
                     .orthographic = orthographic,
                     .near = near_depth,
                     .tolerance = surface_tolerance,
                     .shows_hidden = options->shows_hidden,
                     .crease_cosine = cosf(radians(pose->crease_deg)),
                     .fog = (float)options->fog,
                     .fog_depths = {fmaxf(distance - 1, 0), fmaxf(distance + 1, 1)}};
    mat4 undo = GLM_MAT4_IDENTITY_INIT;
    glm_rotate_y(undo, -radians(pose->yaw_deg + 360 * options->spin_hz * time_s), undo);
    glm_rotate_x(undo, -radians(pose->pitch_deg), undo);
    glm_rotate_z(undo, -radians(pose->roll_deg), undo);
    glm_vec3_copy(undo[0], lens.right);
    glm_vec3_copy(undo[1], lens.up);
    glm_vec3_negate_to(undo[2], lens.ahead);
    glm_mat4_mulv3(undo, (vec3){(float)pose->pan[0], (float)pose->pan[1], distance}, 0, lens.place);
    return lens;
}

static bool draw(crt_content *content, const crt_scene_options *options, double time_s, crt_drawing *drawing,
                 crt_error *err) {
    turntable *self = (turntable *)content;
    size_t frame = (size_t)fmod(time_s * options->frame_hz, (double)self->solid.frames.count);
    size_t first_path = drawing->paths.count;
    crt_lens lens = crt_turntable_lens(options, time_s);
    lens.crease_cosine = fminf(lens.crease_cosine, self->gentlest_crease_cosine);
    if (!crt_view_draw(self->view, &self->solid.frames.items[frame], &lens, drawing, err))
        return false;
    for (size_t i = first_path; i < drawing->paths.count; i++)
        drawing->paths.items[i].hue = self->solid.hue;
    return true;
}

static bool moves(const crt_content *content, const crt_scene_options *options) {
    return options->spin_hz != 0 || ((const turntable *)content)->solid.frames.count > 1;
}

static void destroy(crt_content *content) {
    turntable *self = (turntable *)content;
    crt_solid_release(&self->solid);
    crt_view_destroy(self->view);
    free(self);
}

/* A rough scan has far more creases than a beam can draw, and the gentlest are not worth hiding. */
static float gentlest_crease_cosine(const crt_model *model) {
    size_t counts[CREASE_GRADES + 1] = {0}, total = 0;
    for (size_t i = 0; i < model->wires.count; i++) {
        float cosine = crt_fold_cosine(model, &model->wires.items[i]);
        counts[(int)((CRT_CLAMP(cosine, -1, 1) + 1) * CREASE_GRADES / 2)]++;
    }
    int grade = 0;
    while (grade < CREASE_GRADES && (total += counts[grade]) <= MOST_CREASES)
        grade++;
    return fmaxf(2.0F * (float)grade / CREASE_GRADES - 1, sharp_cosine);
}

/* Takes the solid over, whether or not it was made. */
static crt_content *set_up(crt_solid *solid, bool made, crt_error *err) {
    crt_view *view = made ? crt_view_create(err) : NULL;
    turntable *self = view ? crt_allocate(1, sizeof *self, err) : NULL;
    if (!self) {
        crt_view_destroy(view);
        crt_solid_release(solid);
        return NULL;
    }
    crt_solid_fit(solid);
    *self = (turntable){
        {.draw = draw, .moves = moves, .destroy = destroy, .is_ranked = true, .omissions = solid->omissions},
        *solid,
        view,
        gentlest_crease_cosine(solid->frames.items)};
    return &self->content;
}

crt_content *crt_turntable_read(crt_solid_reader *read, const char *bytes, size_t size,
                                const crt_scene_options *options, crt_error *err) {
    crt_solid solid = {.hue = CRT_WHITE_HUE};
    return set_up(&solid, read(bytes, size, options, &solid, err), err);
}

crt_content *crt_turntable_of_shape(crt_modeller *shape, crt_error *err) {
    crt_solid solid = {.hue = CRT_WHITE_HUE};
    bool made = crt_array_push(&solid.frames, (crt_model){0});
    if (made)
        shape(solid.frames.items);
    return set_up(&solid, made || crt_out_of_memory(err), err);
}
