/* The screen's frames, as far as the queue goes. */
#pragma once

#include "crtscope/crtscope.h"
#include "lib/queue.h"
#include "lib/setup.h"
#include "platform/pool.h"
#include "render/renderer.h"
#include "sim/schedule.h"

typedef struct crt_frame_camera {
    crt_queue_tap tap;
    crt_renderer *renderer;
    crt_shutter shutter;
    crt_lead_in lead_in;
    int64_t frame; /* The next to be exposed. */
    crt_segments segments;
    crt_size size;
    crtscope_image light, picture; /* Without pixels until they are asked for. */
    CRT_ARRAY(float) light_s;

    /* While pixels are worked out, a copy of the beam runs through the next frame. If a knob turns before
     * that frame is asked for, the copy is dropped. */
    crt_pool *pool; /* NULL with only one thread. */
    crt_queue_tap scout;
    bool may_scout, scout_is_ahead;
    bool knobs_turned; /* Since the last frame. They may well turn again, so the scout sits out the next. */
} crt_frame_camera;

/* The camera starts as all zero. Close it even if this fails. */
bool crt_frame_camera_open(crt_frame_camera *camera, const crt_queue *queue, const crt_setup *setup,
                           crt_error *err);
void crt_frame_camera_close(crt_frame_camera *camera);

/* Between frames. */
bool crt_frame_camera_configure(crt_frame_camera *camera, const crt_settings *settings, crt_error *err);

crt_progress crt_frame_camera_expose(crt_frame_camera *camera, crt_error *err);

/* Of the frame that has just been exposed. */
const crtscope_image *crt_frame_camera_light(crt_frame_camera *camera, crt_error *err);
const crtscope_image *crt_frame_camera_picture(crt_frame_camera *camera);
