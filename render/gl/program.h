/* GLSL programs, put together from embedded files. Needs a current context. */
#pragma once

#include "base/embedded.h"
#include "base/error.h"

#include <glad/gl.h>

typedef struct crt_program_desc {
    const crt_embedded_file *files;
    const char *defines;   /* Lines that come first in both stages, or NULL. */
    const char *vertex[4]; /* File names, joined in order. */
    const char *fragment[6];
} crt_program_desc;

/* 0 on failure, with the compiler's words in err. */
GLuint crt_gl_program(const crt_program_desc *desc, crt_error *err);

/* A 2D texture with clamped edges and no mipmaps, left bound to the active unit. */
GLuint crt_gl_texture(GLenum format, int width, int height, GLint filter);

/* A framebuffer that draws into all of `textures`, left bound. 0 if the driver cannot. */
GLuint crt_gl_framebuffer(const GLuint *textures, int count);

/* Where a uniform is in the program in use. */
GLint crt_gl_uniform(const char *name);
