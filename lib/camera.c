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
    camera->renderer = crt_cpu_renderer_create(options, err);
    return camera->renderer &&
           crt_queue_tap_open(&camera->tap, queue, &setup->settings, crt_lead_in_from_s(&camera->lead_in),
                              err) &&
           crt_frame_camera_configure(camera, &setup->settings, err);
}

void crt_frame_camera_close(crt_frame_camera *camera) {
    if (camera->renderer)
        camera->renderer->destroy(camera->renderer);
    crt_scope_destroy(camera->tap.scope);
    free(camera->segments.items);
    free(camera->light_s.items);
}

bool crt_frame_camera_configure(crt_frame_camera *camera, const crt_settings *settings, crt_error *err) {
    camera->size = settings->size;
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

crt_progress crt_frame_camera_expose(crt_frame_camera *camera, crt_error *err) {
    double start_s = crt_shutter_opens_s(&camera->shutter, camera->frame),
           end_s = crt_shutter_opens_s(&camera->shutter, camera->frame + 1);
    crt_progress progress = is_over(camera) ? CRT_STARVED : lead_in(camera, err);
    if (progress == CRT_DONE)
        progress = crt_queue_tap_fill(&camera->tap, end_s, err);
    if (progress != CRT_DONE)
        return progress;
    crt_scope_take_status(camera->tap.scope);
    if (!crt_scope_draw(camera->tap.scope, end_s, &camera->segments, err) ||
        !camera->renderer->expose(camera->renderer, &camera->segments, err))
        return CRT_BROKEN;
    const char *why_dark = crt_beam_explanation(crt_scope_take_status(camera->tap.scope).beam);
    camera->light = camera->picture = (crtscope_image){.width_px = camera->size.width_px,
                                                       .height_px = camera->size.height_px,
                                                       .start_s = start_s,
                                                       .end_s = end_s,
                                                       .why_dark = why_dark ? why_dark : ""};
    camera->frame++;
    return CRT_DONE;
}

const crtscope_image *crt_frame_camera_light(crt_frame_camera *camera, crt_error *err) {
    if (camera->light.light_s)
        return &camera->light;
    if (!crt_array_reserve(&camera->light_s, (size_t)camera->size.width_px * camera->size.height_px)) {
        crt_error_set(err, "out of memory for the light of one frame");
        return NULL;
    }
    camera->renderer->read_light(camera->renderer, camera->light_s.items);
    camera->light.light_s = camera->light_s.items;
    return &camera->light;
}

const crtscope_image *crt_frame_camera_picture(crt_frame_camera *camera) {
    if (!camera->picture.rgba)
        camera->picture.rgba = camera->renderer->read_picture(camera->renderer);
    return &camera->picture;
}
