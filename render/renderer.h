/* Segments in, light or a picture out. One thread at a time may use a renderer. */
#pragma once

#include "sim/segment.h"
#include "sim/settings.h"

#include <stdint.h>

typedef struct crt_renderer crt_renderer;

struct crt_renderer {
    /* Must come first. A change of phosphor or kind of beam puts out the afterglow. So does one of size,
     * frame rate or persistence, except in the OpenGL renderer, which a window uses. */
    bool (*configure)(crt_renderer *renderer, const crt_settings *settings, crt_error *err);
    /* Lets one frame of 1 / fps pass, during which the beam drew `segments`. */
    bool (*expose)(crt_renderer *renderer, const crt_segments *segments, crt_error *err);
    /* The light that left the phosphor in that frame, before colour, in seconds of beam a pixel, bottom row
     * first. */
    void (*read_light)(crt_renderer *renderer, float *light_s);
    /* That frame as sRGB RGBA8, top row first. The renderer owns the pixels, until its next call. */
    const uint8_t *(*read_picture)(crt_renderer *renderer);
    /* Puts out the afterglow. */
    void (*clear)(crt_renderer *renderer);
    void (*destroy)(crt_renderer *renderer);
};

/* An OpenGL renderer with a context of its own, which needs no display. The context is current on the calling
 * thread, so only that thread may use it, and for one such renderer at a time. */
crt_renderer *crt_gl_renderer_create_headless(crt_error *err);

/* Whether that renderer would run on hardware. It loads no driver to find out. */
bool crt_gl_has_gpu(void);
