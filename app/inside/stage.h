/* Draws the inside view with OpenGL, all but its canvas, which goes on top. The tube is kept in a texture,
 * and is drawn again only when it or the camera changes. */
#pragma once

#include "app/inside/inside.h"
#include "render/gl/gl_renderer.h"

typedef struct crt_stage crt_stage;

/* Needs a current context, for as long as it lives. */
crt_stage *crt_stage_create(crt_error *err);
void crt_stage_destroy(crt_stage *stage);

/* `phosphor` is an OpenGL renderer of crt_inside_picture_size, and `size` is the framebuffer's. */
bool crt_stage_present(crt_stage *stage, const crt_inside *inside, crt_renderer *phosphor, GLuint framebuffer,
                       crt_size size, crt_error *err);
