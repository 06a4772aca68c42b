#include "generator/doom/doom.h"

#include "generator/doom/guide.h"
#include "generator/doom/gun.h"
#include "generator/doom/movers.h"
#include "generator/doom/things.h"
#include "generator/doom/wad.h"

#include <stdlib.h>

#define MAGNIFICATION 1.1F   /* A field of 85 degrees. */
#define SEE_THROUGH 1024.0F  /* How far hidden lines are drawn, when they are. */
#define LONGEST_STRIDE_S 0.5 /* A driver does not leap when the time does. */

typedef struct doom {
    crt_content content;
    crt_doom_map map;
    crt_doom_guide *guide;
    crt_doom_things *things;
    crt_view *view;
    crt_doom_sight sight;
    crt_model model;

    crt_doom_walker walker; /* Until it is driven, only its pose is set. */
    crt_steering steering;
    bool is_driven;
    double time_s; /* Of the last drawing. */
} doom;

static crt_lens lens_for(const crt_doom_pose *pose, const crt_scene_options *options) {
    float east = cosf(pose->heading_rad), north = sinf(pose->heading_rad);
    float level = cosf(pose->pitch_rad), rise = sinf(pose->pitch_rad);
    return (crt_lens){.right = {north, 0, east},
                      .up = {-rise * east, level, rise * north},
                      .ahead = {level * east, rise, -level * north},
                      .magnification = MAGNIFICATION,
                      .near = 1,
                      .tolerance = 0.25F,
                      .shows_hidden = options->shows_hidden,
                      .fog = (float)options->fog,
                      .fog_depths = {128, 1280}};
}

static bool draw_view(doom *self, const crt_scene_options *options, crt_drawing *drawing, crt_error *err) {
    const crt_doom_pose *pose = &self->walker.pose;
    crt_doom_move_sectors(&self->map, pose->place, pose->feet);
    /* Looking up or down brings more of the map into the picture's corners. */
    float half_width = 1 / (MAGNIFICATION * cosf(pose->pitch_rad) - fabsf(sinf(pose->pitch_rad)));
    if (!crt_doom_look(&self->sight, &self->map, pose, half_width, options->shows_hidden ? SEE_THROUGH : 0))
        return crt_out_of_memory(err);
    crt_model_clear(&self->model);
    for (size_t i = 0; i < self->sight.spans.count; i++)
        crt_doom_add_side(&self->model, &self->map, pose, self->sight.spans.items[i].side);
    crt_lens lens = lens_for(pose, options);
    if (options->shows_things) {
        crt_doom_add_things(self->things, &self->sight, pose, &self->model);
        crt_doom_add_gun(&self->model, &lens, pose);
    }
    if (self->model.out_of_memory)
        return crt_out_of_memory(err);
    return crt_view_draw(self->view, &self->model, &lens, drawing, err);
}

static bool draw(crt_content *content, const crt_scene_options *options, double time_s, crt_drawing *drawing,
                 crt_error *err) {
    doom *self = (doom *)content;
    if (self->is_driven)
        crt_doom_walker_advance(&self->walker, &self->map, &self->steering,
                                (float)CRT_CLAMP(time_s - self->time_s, 0, LONGEST_STRIDE_S));
    else if (!crt_doom_guide_pose(self->guide, time_s, &self->walker.pose, err))
        return false;
    self->time_s = time_s;
    return draw_view(self, options, drawing, err);
}

static bool moves(const crt_content *content, const crt_scene_options *options) {
    (void)content;
    (void)options;
    return true;
}

static void steer(crt_content *content, const crt_steering *steering) {
    doom *self = (doom *)content;
    if (!self->is_driven)
        self->walker = crt_doom_walker_at(&self->map, self->walker.pose);
    self->is_driven = true;
    self->steering = *steering;
    crt_doom_walker_look(&self->walker, steering);
}

static void destroy(crt_content *content) {
    doom *self = (doom *)content;
    crt_model_release(&self->model);
    crt_doom_sight_release(&self->sight);
    crt_view_destroy(self->view);
    crt_doom_things_destroy(self->things);
    crt_doom_guide_destroy(self->guide);
    crt_doom_map_release(&self->map);
    free(self);
}

crt_content *crt_doom_read(const char *bytes, size_t size, const crt_scene_options *options, crt_error *err) {
    doom *self = crt_allocate(1, sizeof *self, err);
    if (!self)
        return NULL;
    self->content =
        (crt_content){.draw = draw, .moves = moves, .steer = steer, .destroy = destroy, .is_ranked = true};
    if (crt_wad_read_map(bytes, size, options->map.text, &self->map, err) &&
        crt_doom_find_movers(&self->map, err) && (self->guide = crt_doom_guide_create(&self->map, err)) &&
        (self->things = crt_doom_things_create(&self->map, &self->content.omissions, err)) &&
        (self->view = crt_view_create(err))) {
        self->walker.pose = crt_doom_pose_of(&self->map, &self->map.start);
        return &self->content;
    }
    destroy(&self->content);
    return NULL;
}
