/* The OpenGL 3.3 renderer, for callers that own a context, such as the window. */
#pragma once

#include "render/renderer.h"

#include <glad/gl.h>

/* A context that is current on this thread, and stays so for as long as the renderer lives. */
typedef struct crt_gl_context {
    GLADloadfunc load;
    void (*release)(void *handle); /* Optional: called when the renderer is destroyed or cannot be made. */
    void *handle;
} crt_gl_context;

crt_renderer *crt_gl_renderer_create(crt_gl_context context, crt_error *err);

/* Draws the last frame into `framebuffer` with its bottom left corner at (x_px, y_px). */
void crt_gl_renderer_present(crt_renderer *renderer, GLuint framebuffer, int x_px, int y_px);
