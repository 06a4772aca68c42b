#include "render/gl/passes.h"

#include "base/numeric.h"

#include <stdio.h>
#include <stdlib.h>

extern const crt_embedded_file crt_shader_files[];

/* Texture units. The planes take the first CRT_MAX_GROUPS. */
enum { UNIT_FACEPLATE = CRT_MAX_GROUPS, UNIT_HALO, UNIT_MARKS };

/* OpenGL 3.3 promises buffer textures of 65,536 texels, and that many vertices fit 16-bit indices. */
enum { MARKS_PER_DRAW = 65536 / (1 + CRT_MAX_GROUPS), QUAD_CORNERS = 6 };
static const int quad_corners[QUAD_CORNERS] = {0, 1, 2, 2, 1, 3}; /* Bit 0 is x and bit 1 is y. */

enum { DARK_TILES = 1 << CRT_TILE_DARK, DYING_TILES = 1 << CRT_TILE_DYING, LIT_TILES = 1 << CRT_TILE_LIT };
enum { ALL_TILES = DARK_TILES | DYING_TILES | LIT_TILES, ONLY_CHANGED = 2 * LIT_TILES };

/* The passes after the last of these are variants of it. */
static const crt_program_desc pass_sources[] = {
    [CRT_PASS_DECAY] = {.vertex = {"screen.vert"}, .fragment = {"screen.glsl", "decay.frag"}},
    [CRT_PASS_BEAM] = {.vertex = {"prelude.glsl", "spot.h", "beam.vert"},
                       .fragment = {"prelude.glsl", "spot.h", "beam.frag"}},
    [CRT_PASS_FACEPLATE] = {.vertex = {"screen.vert"},
                            .fragment = {"prelude.glsl", "faceplate.h", "screen.glsl", "faceplate.frag"}},
    [CRT_PASS_HANDOVER] = {.vertex = {"screen.vert"}, .fragment = {"screen.glsl", "handover.frag"}},
    [CRT_PASS_LIGHT] = {.vertex = {"screen.vert"},
                        .fragment = {"prelude.glsl", "tone.h", "screen.glsl", "phosphor.glsl", "light.frag"}},
    [CRT_PASS_LIT_PICTURE] = {.vertex = {"screen.vert"},
                              .fragment = {"prelude.glsl", "tone.h", "screen.glsl", "phosphor.glsl",
                                           "picture.frag"}},
};

static void bind_texture(int unit, GLenum kind, GLuint texture) {
    glActiveTexture(GL_TEXTURE0 + (GLenum)unit);
    glBindTexture(kind, texture);
}

void crt_gl_passes_init(crt_gl_passes *passes) {
    glGenVertexArrays(1, &passes->corner_layout);
    glBindVertexArray(passes->corner_layout);
    glGenBuffers(1, &passes->corner_buffer);
    glBindBuffer(GL_ARRAY_BUFFER, passes->corner_buffer);
    glVertexAttribPointer(0, 2, GL_FLOAT, GL_FALSE, 0, NULL);
    glEnableVertexAttribArray(0);

    /* Marks have no vertex attributes: the shader finds its mark from the vertex's number. Instancing would
     * do the same, but llvmpipe runs each instance as a draw of its own. */
    glGenVertexArrays(1, &passes->mark_layout);
    glBindVertexArray(passes->mark_layout);
    glGenBuffers(1, &passes->mark_indices);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, passes->mark_indices);
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, (GLsizeiptr)sizeof(GLushort) * MARKS_PER_DRAW * QUAD_CORNERS, NULL,
                 GL_STATIC_DRAW);
    GLushort *indices = glMapBuffer(GL_ELEMENT_ARRAY_BUFFER, GL_WRITE_ONLY);
    for (int i = 0; indices && i < MARKS_PER_DRAW * QUAD_CORNERS; i++)
        indices[i] = (GLushort)(i / QUAD_CORNERS * 4 + quad_corners[i % QUAD_CORNERS]);
    glUnmapBuffer(GL_ELEMENT_ARRAY_BUFFER);

    glGenBuffers(1, &passes->mark_buffer);
    glBindBuffer(GL_TEXTURE_BUFFER, passes->mark_buffer);
    glGenTextures(1, &passes->mark_texture);
    bind_texture(UNIT_MARKS, GL_TEXTURE_BUFFER, passes->mark_texture);
    glTexBuffer(GL_TEXTURE_BUFFER, GL_RGBA32F, passes->mark_buffer);
}

static void release_planes(crt_gl_passes *passes) {
    glDeleteFramebuffers(1, &passes->planes_framebuffer);
    glDeleteTextures(CRT_MAX_GROUPS, passes->planes);
    glDeleteTextures(1, &passes->halo);
    free(passes->corners);
    free(passes->halo_texels);
    for (int group = 0; group < CRT_MAX_GROUPS; group++)
        passes->planes[group] = 0;
}

void crt_gl_passes_release(crt_gl_passes *passes) {
    release_planes(passes);
    for (int pass = 0; pass < CRT_PASS_COUNT; pass++)
        glDeleteProgram(passes->programs[pass]);
    glDeleteTextures(2, (GLuint[]){passes->faceplate, passes->mark_texture});
    glDeleteBuffers(3, (GLuint[]){passes->mark_indices, passes->mark_buffer, passes->corner_buffer});
    glDeleteVertexArrays(2, (GLuint[]){passes->mark_layout, passes->corner_layout});
}

static int constant_count(const crt_planes *planes) {
    return 3 + planes->layer_count * (1 + planes->group_count);
}

static bool compile(crt_gl_passes *passes, const crt_planes *planes, crt_error *err) {
    if (planes->group_count == passes->compiled_groups && planes->layer_count == passes->compiled_layers)
        return true;
    /* GLSL 3.30 indexes samplers and outputs only by constants, so loops over them are unrolled. */
    static const char *const unrolled[CRT_MAX_GROUPS] = {"F(0)", "F(0) F(1)", "F(0) F(1) F(2)"};
    for (int pass = 0; pass < CRT_PASS_COUNT; pass++) {
        char defines[200];
        snprintf(defines, sizeof defines,
                 "#define GROUPS %d\n#define FOR_GROUPS(F) %s\n#define LAYERS %d\n#define CONSTANT_COUNT %d\n"
                 "#define LIT %s\n#define IN_FOURS %d\n#define COLOUR_BEAM %d\n",
                 planes->group_count, unrolled[planes->group_count - 1], planes->layer_count,
                 constant_count(planes),
                 pass == CRT_PASS_DARK_PICTURE || pass == CRT_PASS_DARK_FOURS ? "false" : "true",
                 pass >= CRT_PASS_LIT_FOURS, planes->layer_count == CRT_PRIMARIES);
        crt_program_desc desc = pass_sources[CRT_MIN(pass, CRT_PASS_LIT_PICTURE)];
        desc.files = crt_shader_files;
        desc.defines = defines;
        glDeleteProgram(passes->programs[pass]);
        passes->programs[pass] = crt_gl_program(&desc, err);
        if (!passes->programs[pass])
            return false;
    }
    passes->compiled_groups = planes->group_count;
    passes->compiled_layers = planes->layer_count;
    return true;
}

static void use(const crt_gl_passes *passes, const crt_plan *plan, crt_gl_pass pass, float y_direction) {
    glUseProgram(passes->programs[pass]);
    glUniform2f(crt_gl_uniform("size_px"), (float)plan->settings.size.width_px,
                (float)plan->settings.size.height_px);
    glUniform1f(crt_gl_uniform("y_direction"), y_direction);
}

static void set_constants(const void *groups, int count) {
    glUniform4fv(crt_gl_uniform("constants"), count, groups);
}

static void draw_into(GLuint framebuffer, const crt_plan *plan) {
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glViewport(0, 0, plan->settings.size.width_px, plan->settings.size.height_px);
}

/* One rectangle for each run of tiles whose state is in `states`. */
static void draw_tiles(crt_gl_passes *passes, const crt_plan *plan, int states) {
    GLsizei count = 0;
    for (int row = 0; row < plan->tiles.rows; row++)
        for (const crt_tile_run *whole = crt_tiles_runs(&plan->tiles, row); whole->left < whole->right;
             whole++) {
            crt_tile_run run = states & ONLY_CHANGED ? crt_run_within(*whole, plan->changed[row]) : *whole;
            for (int i = 0; i < QUAD_CORNERS && states >> run.state & 1 && run.left < run.right; i++) {
                int y_px = CRT_MIN((row + quad_corners[i] / 2) * CRT_TILE_PX, plan->settings.size.height_px);
                passes->corners[count++] =
                    (crt_gl_corner){{(float)(quad_corners[i] & 1 ? run.right : run.left), (float)y_px}};
            }
        }
    if (count == 0)
        return;
    glBindVertexArray(passes->corner_layout);
    glBindBuffer(GL_ARRAY_BUFFER, passes->corner_buffer);
    glBufferData(GL_ARRAY_BUFFER, count * (GLsizeiptr)sizeof(crt_gl_corner), passes->corners, GL_STREAM_DRAW);
    glDrawArrays(GL_TRIANGLES, 0, count);
}

static bool too_large(const crt_plan *plan, crt_error *err) {
    return crt_fail(err, "the OpenGL driver cannot draw a picture of size %dx%d",
                    plan->settings.size.width_px, plan->settings.size.height_px);
}

static bool make_planes(crt_gl_passes *passes, const crt_plan *plan, crt_error *err) {
    release_planes(passes);
    crt_size size = plan->settings.size;
    for (int group = 0; group < plan->planes.group_count; group++)
        passes->planes[group] = crt_gl_texture(GL_RGBA32F, size.width_px, size.height_px, GL_NEAREST);
    passes->planes_framebuffer = crt_gl_framebuffer(passes->planes, plan->planes.group_count);
    passes->halo = crt_gl_texture(GL_RGBA32F, plan->halo.width * plan->planes.layer_count, plan->halo.height,
                                  GL_NEAREST);
    passes->corners = crt_allocate((size_t)plan->tiles.columns * plan->tiles.rows * QUAD_CORNERS,
                                   sizeof(crt_gl_corner), err);
    passes->halo_texels = crt_allocate(
        (size_t)plan->halo.width * plan->halo.height * plan->planes.layer_count, sizeof(crt_group), err);
    if (!passes->planes_framebuffer)
        return too_large(plan, err);
    crt_gl_clear(passes);
    return passes->corners && passes->halo_texels;
}

static bool make_faceplate(crt_gl_passes *passes, const crt_plan *plan, crt_error *err) {
    glDeleteTextures(1, &passes->faceplate);
    passes->faceplate =
        crt_gl_texture(GL_RGBA8, plan->settings.size.width_px, plan->settings.size.height_px, GL_NEAREST);
    GLuint framebuffer = crt_gl_framebuffer(&passes->faceplate, 1);
    if (!framebuffer)
        return too_large(plan, err);
    draw_into(framebuffer, plan);
    glDisable(GL_BLEND);
    use(passes, plan, CRT_PASS_FACEPLATE, 1);
    const crt_settings *settings = &plan->settings;
    set_constants((crt_group[]){{(float)settings->size.width_px, (float)settings->size.height_px},
                                {(float)(1 / plan->optics.px_per_mm), (float)settings->grain,
                                 settings->graticule ? 1 : 0}},
                  2);
    draw_tiles(passes, plan, ALL_TILES);
    glDeleteFramebuffers(1, &framebuffer);
    return true;
}

bool crt_gl_passes_configure(crt_gl_passes *passes, const crt_plan *plan, crt_plan_changes changes,
                             crt_error *err) {
    return compile(passes, &plan->planes, err) && (!changes.planes || make_planes(passes, plan, err)) &&
           (!changes.faceplate || make_faceplate(passes, plan, err)) &&
           (glGetError() != GL_OUT_OF_MEMORY || too_large(plan, err));
}

void crt_gl_inherit(crt_gl_passes *passes, const crt_plan *plan, const GLuint old_planes[CRT_MAX_GROUPS],
                    const crt_handover *handover) {
    draw_into(passes->planes_framebuffer, plan);
    use(passes, plan, CRT_PASS_HANDOVER, 1);
    glUniform2fv(crt_gl_uniform("stretch"), 1, handover->stretch);
    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_ONE);
    for (int group = 0; group < CRT_MAX_GROUPS && old_planes[group]; group++) {
        float heirs[CRT_MAX_PLANES][CRT_GROUP_PLANES] = {0};
        for (int i = 0; i < CRT_GROUP_PLANES; i++) {
            int heir = handover->heir[group * CRT_GROUP_PLANES + i];
            if (heir >= 0)
                heirs[heir][i] = 1;
        }
        glUniformMatrix4fv(crt_gl_uniform("heirs"), plan->planes.group_count, GL_TRUE, heirs[0]);
        bind_texture(0, GL_TEXTURE_2D, old_planes[group]);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_LINEAR);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
        draw_tiles(passes, plan, LIT_TILES);
    }
    glDisable(GL_BLEND);
}

void crt_gl_clear(const crt_gl_passes *passes) {
    glBindFramebuffer(GL_FRAMEBUFFER, passes->planes_framebuffer);
    glClearColor(0, 0, 0, 0);
    glClear(GL_COLOR_BUFFER_BIT);
}

static void decay(crt_gl_passes *passes, const crt_plan *plan) {
    static const float nothing[CRT_MAX_PLANES] = {0};
    use(passes, plan, CRT_PASS_DECAY, 1);
    glBlendFunc(GL_ZERO, GL_SRC_COLOR);
    set_constants(nothing, plan->planes.group_count);
    draw_tiles(passes, plan, DYING_TILES);
    set_constants(plan->roles->keep, plan->planes.group_count);
    draw_tiles(passes, plan, LIT_TILES);
}

static void deposit(const crt_gl_passes *passes, const crt_plan *plan) {
    use(passes, plan, CRT_PASS_BEAM, 1);
    glBlendFunc(GL_ONE, GL_ONE);
    glUniform1i(crt_gl_uniform("marks"), UNIT_MARKS);
    glUniform2fv(crt_gl_uniform("sigma_px"), 1, plan->sigma_px);
    bind_texture(UNIT_MARKS, GL_TEXTURE_BUFFER, passes->mark_texture);
    glBindVertexArray(passes->mark_layout);
    glBindBuffer(GL_TEXTURE_BUFFER, passes->mark_buffer);
    size_t mark_groups = 1 + (size_t)plan->planes.group_count;
    for (size_t first = 0; first < plan->mark_count; first += MARKS_PER_DRAW) {
        size_t count = CRT_MIN(plan->mark_count - first, (size_t)MARKS_PER_DRAW);
        glBufferData(GL_TEXTURE_BUFFER, (GLsizeiptr)(count * mark_groups * sizeof(crt_group)),
                     plan->marks.items + first * mark_groups, GL_STREAM_DRAW);
        glDrawElements(GL_TRIANGLES, (GLsizei)count * QUAD_CORNERS, GL_UNSIGNED_SHORT, NULL);
    }
}

void crt_gl_expose(crt_gl_passes *passes, const crt_plan *plan) {
    draw_into(passes->planes_framebuffer, plan);
    glEnable(GL_BLEND);
    decay(passes, plan);
    deposit(passes, plan);
    glDisable(GL_BLEND);
}

/* Sets up a pass that reads the planes, as phosphor.glsl expects. */
static void use_phosphor(const crt_gl_passes *passes, const crt_plan *plan, crt_gl_pass pass,
                         float y_direction) {
    use(passes, plan, pass, y_direction);
    GLint units[CRT_MAX_GROUPS];
    for (int group = 0; group < plan->planes.group_count; group++) {
        units[group] = group;
        bind_texture(group, GL_TEXTURE_2D, passes->planes[group]);
    }
    glUniform1iv(crt_gl_uniform("planes"), plan->planes.group_count, units);

    const crt_look *look = &plan->look;
    crt_group constants[3 + CRT_MAX_LAYERS * (1 + CRT_MAX_GROUPS)] = {
        {look->ambient[0], look->ambient[1], look->ambient[2], look->saturation_mm2},
        {look->lamp[0], look->lamp[1], look->lamp[2], plan->seconds_per_density},
        {1 / (float)(plan->halo.width * plan->planes.layer_count), 1 / (float)plan->halo.height,
         1 / (float)plan->settings.size.width_px, 1 / (float)plan->halo.cell_px}};
    crt_group *next = constants + 3;
    for (int layer = 0; layer < plan->planes.layer_count; layer++) {
        const float *emission =
            (pass == CRT_PASS_LIGHT ? plan->roles->measured : plan->roles->emission)[layer];
        *next++ = (crt_group){look->colour[layer][0], look->colour[layer][1], look->colour[layer][2]};
        for (int group = 0; group < plan->planes.group_count; group++)
            *next++ = ((const crt_group *)emission)[group];
    }
    set_constants(constants, constant_count(&plan->planes));
}

void crt_gl_draw_light(crt_gl_passes *passes, const crt_plan *plan) {
    use_phosphor(passes, plan, CRT_PASS_LIGHT, 1);
    draw_tiles(passes, plan, ALL_TILES);
}

/* Each texel holds the bilinear patch from one cell's centre to the next ones. On llvmpipe that one fetch is
 * twice as fast as linear filtering, and a GPU's filter would round its weights to 8 bits. */
static void upload_halo(const crt_gl_passes *passes, const crt_plan *plan) {
    const crt_halo *halo = &plan->halo;
    crt_group *texel = passes->halo_texels;
    for (int row = 0; row < halo->height - 1; row++)
        for (int layer = 0; layer < plan->planes.layer_count; layer++, texel++) {
            const float *low = crt_grid_row(&halo->scattered[layer], row),
                        *high = low + halo->scattered[layer].stride;
            for (int i = 0; i < halo->width - 1; i++)
                *texel++ = (crt_group){low[i], low[i + 1] - low[i], high[i] - low[i],
                                       (high[i + 1] - high[i]) - (low[i + 1] - low[i])};
        }
    bind_texture(UNIT_HALO, GL_TEXTURE_2D, passes->halo);
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, halo->width * plan->planes.layer_count, halo->height, GL_RGBA,
                    GL_FLOAT, passes->halo_texels);
}

static void use_picture(const crt_gl_passes *passes, const crt_plan *plan, crt_gl_pass pass,
                        float y_direction) {
    use_phosphor(passes, plan, pass, y_direction);
    glUniform1i(crt_gl_uniform("faceplate"), UNIT_FACEPLATE);
    glUniform1i(crt_gl_uniform("halo"), UNIT_HALO);
    glUniform2f(crt_gl_uniform("halo_mapping"), 1 / (float)plan->halo.cell_px, CRT_HALO_MARGIN - 0.5F);
}

/* Cells meet half a cell from the picture's edge, which must fall between two fours. */
bool crt_gl_suits_fours(const crt_plan *plan) {
    return plan->settings.size.width_px % 4 == 0 && plan->halo.cell_px / 2 % 4 == 0 && plan->halo.cell_px > 1;
}

void crt_gl_draw_picture(crt_gl_passes *passes, const crt_plan *plan, float y_direction, bool in_fours) {
    upload_halo(passes, plan);
    bind_texture(UNIT_FACEPLATE, GL_TEXTURE_2D, passes->faceplate);
    glDisable(GL_BLEND);
    use_picture(passes, plan, in_fours ? CRT_PASS_DARK_FOURS : CRT_PASS_DARK_PICTURE, y_direction);
    draw_tiles(passes, plan, DARK_TILES | DYING_TILES | ONLY_CHANGED);
    use_picture(passes, plan, in_fours ? CRT_PASS_LIT_FOURS : CRT_PASS_LIT_PICTURE, y_direction);
    draw_tiles(passes, plan, LIT_TILES);
}
