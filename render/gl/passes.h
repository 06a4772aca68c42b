/* The OpenGL objects of the phosphor screen, and the passes that draw it. Needs a current context. */
#pragma once

#include "render/gl/program.h"
#include "render/handover.h"

typedef enum crt_gl_pass {
    CRT_PASS_DECAY,
    CRT_PASS_BEAM,
    CRT_PASS_FACEPLATE,
    CRT_PASS_HANDOVER,
    CRT_PASS_LIGHT,
    CRT_PASS_LIT_PICTURE,
    CRT_PASS_DARK_PICTURE,
    CRT_PASS_LIT_FOURS,
    CRT_PASS_DARK_FOURS,
    CRT_PASS_COUNT
} crt_gl_pass;

typedef struct crt_gl_corner {
    float px[2];
} crt_gl_corner;

typedef struct crt_gl_passes {
    GLuint programs[CRT_PASS_COUNT];
    int compiled_groups, compiled_layers;
    GLuint planes[CRT_MAX_GROUPS], planes_framebuffer, faceplate, halo;
    GLuint mark_layout, mark_indices, mark_buffer, mark_texture;
    GLuint corner_layout, corner_buffer;
    crt_gl_corner *corners;
    crt_group *halo_texels;
} crt_gl_passes;

void crt_gl_passes_init(crt_gl_passes *passes);
void crt_gl_passes_release(crt_gl_passes *passes);
bool crt_gl_passes_configure(crt_gl_passes *passes, const crt_plan *plan, crt_plan_changes changes,
                             crt_error *err);

/* Adds the light of `old_planes`, textures that end at a 0, to the present ones. */
void crt_gl_inherit(crt_gl_passes *passes, const crt_plan *plan, const GLuint old_planes[CRT_MAX_GROUPS],
                    const crt_handover *handover);
void crt_gl_clear(const crt_gl_passes *passes);
void crt_gl_expose(crt_gl_passes *passes, const crt_plan *plan);

/* These draw into the bound framebuffer and viewport. A `y_direction` of -1 puts the top row first. */
void crt_gl_draw_light(crt_gl_passes *passes, const crt_plan *plan);
void crt_gl_draw_picture(crt_gl_passes *passes, const crt_plan *plan, float y_direction, bool in_fours);

/* Whether the picture may be drawn four pixels to a texel, into a GL_RGBA32I target a quarter as wide. */
bool crt_gl_suits_fours(const crt_plan *plan);
