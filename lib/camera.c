#include "lib/camera.h"

#include "render/cpu/cpu_renderer.h"

#include <stdlib.h>

bool crt_frame_camera_open(crt_frame_camera *camera, const crt_queue *queue, const crt_setup *setup,
                           crt_error *err) {
    camera->shutter = crt_shutter_for(&setup->settings);
    camera->shutter.origin_s = setup->at_s;
    camera->frame = setup->at_s > 0 ? -1 : crt_step_at_or_after(setup->start_s, camera->shutter.fps);
    camera->lead_in = crt_lead_in_plan(&camera->shutter, camera->frame);
    crt_cpu_options options = crt_cpu_defaults();
    if (setup->thread_count > 0)
        options.thread_count = setup->thread_count;
    if (options.thread_count > 1 && !(crt_queue_tap_open(&camera->scout, queue, &setup->settings, 0, err) &&
                                      (camera->pool = crt_pool_create(2, err))))
        return false;
    camera->renderer = crt_cpu_renderer_create(options, err);
    return camera->renderer &&
           crt_queue_tap_open(&camera->tap, queue, &setup->settings, crt_lead_in_from_s(&camera->lead_in),
                              err) &&
           crt_frame_camera_configure(camera, &setup->settings, err);
}

void crt_frame_camera_close(crt_frame_camera *camera) {
    if (camera->renderer)
        camera->renderer->destroy(camera->renderer);
    crt_pool_destroy(camera->pool);
    crt_scope_destroy(camera->tap.scope);
    crt_scope_destroy(camera->scout.scope);
    free(camera->segments.items);
    free(camera->light_s.items);
}

bool crt_frame_camera_configure(crt_frame_camera *camera, const crt_settings *settings, crt_error *err) {
    camera->size = settings->size;
    camera->knobs_turned = true;
    camera->scout_is_ahead = false;
    crt_scope_configure(camera->tap.scope, settings);
    return camera->renderer->configure(camera->renderer, settings, err);
}

static crt_progress lead_in(crt_frame_camera *self, crt_error *err) {
    while (self->lead_in.left > 0) {
        crt_progress progress = crt_queue_tap_fill(&self->tap, crt_lead_in_until_s(&self->lead_in), err);
        if (progress != CRT_DONE)
            return progress;
        if (!crt_lead_in_draw(&self->lead_in, self->tap.scope, &self->segments, err) ||
            !self->renderer->expose(self->renderer, &self->segments, err))
            return CRT_BROKEN;
    }
    return CRT_DONE;
}

/* The last frame is the last to open before the samples end. */
static bool is_over(const crt_frame_camera *self) {
    double left_s = crt_queue_end_s(self->tap.queue) - self->shutter.origin_s;
    return self->frame >= 0 && self->frame >= crt_step_at_or_after(left_s, self->shutter.fps);
}

static crt_progress run_beam(crt_frame_camera *self, crt_queue_tap *tap, crt_error *err) {
    double end_s = crt_shutter_opens_s(&self->shutter, self->frame + 1);
    crt_progress progress = crt_queue_tap_fill(tap, end_s, err);
    if (progress != CRT_DONE)
        return progress;
    crt_scope_take_status(tap->scope);
    return crt_scope_draw(tap->scope, end_s, &self->segments, err) ? CRT_DONE : CRT_BROKEN;
}

static crt_progress follow_scout(crt_frame_camera *self) {
    crt_queue_tap behind = self->tap;
    self->tap = self->scout;
    self->scout = behind;
    return CRT_DONE;
}

crt_progress crt_frame_camera_expose(crt_frame_camera *camera, crt_error *err) {
    double start_s = crt_shutter_opens_s(&camera->shutter, camera->frame),
           end_s = crt_shutter_opens_s(&camera->shutter, camera->frame + 1);
    crt_progress progress = is_over(camera) ? CRT_STARVED : lead_in(camera, err);
    if (progress == CRT_DONE)
        progress = camera->scout_is_ahead ? follow_scout(camera) : run_beam(camera, &camera->tap, err);
    if (progress != CRT_DONE)
        return progress;
    if (!camera->renderer->expose(camera->renderer, &camera->segments, err))
        return CRT_BROKEN;
    const char *why_dark = crt_beam_explanation(crt_scope_take_status(camera->tap.scope).beam);
    camera->light = camera->picture = (crtscope_image){.width_px = camera->size.width_px,
                                                       .height_px = camera->size.height_px,
                                                       .start_s = start_s,
                                                       .end_s = end_s,
                                                       .why_dark = why_dark ? why_dark : ""};
    camera->frame++;
    camera->may_scout = camera->pool && !camera->knobs_turned;
    camera->knobs_turned = camera->scout_is_ahead = false;
    return CRT_DONE;
}

typedef struct reading {
    crt_frame_camera *camera;
    bool of_light;
} reading;

/* If the scout fails, so will the beam itself, and that is reported. */
static void read_or_scout(void *context, int task, int worker) {
    (void)worker;
    const reading *job = context;
    crt_frame_camera *self = job->camera;
    if (task == 1)
        self->scout_is_ahead =
            crt_queue_tap_copy(&self->scout, &self->tap) && run_beam(self, &self->scout, NULL) == CRT_DONE;
    else if (job->of_light)
        self->renderer->read_light(self->renderer, self->light_s.items);
    else
        self->picture.rgba = self->renderer->read_picture(self->renderer);
}

static void read_pixels(crt_frame_camera *self, bool of_light) {
    reading job = {self, of_light};
    if (self->may_scout && !self->scout_is_ahead &&
        crt_queue_tap_reaches(&self->tap, crt_shutter_opens_s(&self->shutter, self->frame + 1)))
        crt_pool_run(self->pool, 2, read_or_scout, &job);
    else
        read_or_scout(&job, 0, 0);
}

const crtscope_image *crt_frame_camera_light(crt_frame_camera *camera, crt_error *err) {
    if (camera->light.light_s)
        return &camera->light;
    if (!crt_array_reserve(&camera->light_s, (size_t)camera->size.width_px * camera->size.height_px)) {
        crt_error_set(err, "out of memory for the light of one frame");
        return NULL;
    }
    read_pixels(camera, true);
    camera->light.light_s = camera->light_s.items;
    return &camera->light;
}

const crtscope_image *crt_frame_camera_picture(crt_frame_camera *camera) {
    if (!camera->picture.rgba)
        read_pixels(camera, false);
    return &camera->picture;
}
