#include "app/window/painter.h"

#include "app/panel/damage.h"
#include "render/gl/program.h"

#include <stdlib.h>

extern const crt_embedded_file crt_panel_shader_files[];

struct crt_painter {
    GLuint shape_program, copy_program, layout, buffer, atlas, cache, framebuffer;
    unsigned atlas_revision;
    crt_damage damage;
    crt_shapes batch;
};

static GLuint build(const char *defines, crt_error *err) {
    return crt_gl_program(
        &(crt_program_desc){crt_panel_shader_files, defines, {"panel.vert"}, {"panel.frag"}}, err);
}

static void describe_shapes(crt_painter *painter) {
    static const struct {
        size_t offset;
        GLenum type;
    } attributes[] = {
        {offsetof(crt_shape, centre_px), GL_FLOAT},   {offsetof(crt_shape, axis), GL_FLOAT},
        {offsetof(crt_shape, stroke_px), GL_FLOAT},   {offsetof(crt_shape, atlas_px), GL_FLOAT},
        {offsetof(crt_shape, top), GL_UNSIGNED_BYTE}, {offsetof(crt_shape, bottom), GL_UNSIGNED_BYTE}};
    glGenVertexArrays(1, &painter->layout);
    glGenBuffers(1, &painter->buffer);
    glBindVertexArray(painter->layout);
    glBindBuffer(GL_ARRAY_BUFFER, painter->buffer);
    for (GLuint i = 0; i < CRT_COUNT(attributes); i++) {
        glEnableVertexAttribArray(i);
        glVertexAttribPointer(i, 4, attributes[i].type, attributes[i].type != GL_FLOAT, sizeof(crt_shape),
                              (const void *)attributes[i].offset);
        glVertexAttribDivisor(i, 1);
    }
}

crt_painter *crt_painter_create(crt_error *err) {
    crt_painter *painter = crt_allocate(1, sizeof *painter, err);
    if (!painter)
        return NULL;
    describe_shapes(painter);
    glActiveTexture(GL_TEXTURE0);
    painter->atlas = crt_gl_texture(GL_R8, CRT_ATLAS_PX, CRT_ATLAS_PX, GL_NEAREST);
    if ((painter->shape_program = build(NULL, err)) && (painter->copy_program = build("#define COPY\n", err)))
        return painter;
    crt_painter_destroy(painter);
    return NULL;
}

static void release_cache(crt_painter *painter) {
    glDeleteFramebuffers(1, &painter->framebuffer);
    glDeleteTextures(1, &painter->cache);
}

void crt_painter_destroy(crt_painter *painter) {
    if (!painter)
        return;
    release_cache(painter);
    glDeleteTextures(1, &painter->atlas);
    glDeleteBuffers(1, &painter->buffer);
    glDeleteVertexArrays(1, &painter->layout);
    glDeleteProgram(painter->shape_program);
    glDeleteProgram(painter->copy_program);
    crt_damage_release(&painter->damage);
    free(painter->batch.items);
    free(painter);
}

static void begin(const crt_painter *painter, GLuint program, GLuint texture, GLuint framebuffer) {
    crt_size size = painter->damage.size;
    mat4 projection;
    glm_ortho(0, (float)size.width_px, (float)size.height_px, 0, -1, 1, projection);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glViewport(0, 0, size.width_px, size.height_px);
    glUseProgram(program);
    glUniformMatrix4fv(crt_gl_uniform("projection"), 1, GL_FALSE, projection[0]);
    glActiveTexture(GL_TEXTURE0);
    glBindTexture(GL_TEXTURE_2D, texture);
    glBindVertexArray(painter->layout);
    glBindBuffer(GL_ARRAY_BUFFER, painter->buffer);
    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
}

static void draw(const crt_shapes *shapes) {
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(shapes->count * sizeof(crt_shape)), shapes->items,
                 GL_STREAM_DRAW);
    glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, (GLsizei)shapes->count);
}

static void repaint(crt_painter *painter, const crt_shapes *shapes, crt_rect area) {
    painter->batch.count = 0;
    for (size_t i = 0; i < shapes->count; i++)
        if (crt_shape_touches(&shapes->items[i], area))
            painter->batch.items[painter->batch.count++] = shapes->items[i];
    glScissor((GLint)area.x, painter->damage.size.height_px - (GLint)(area.y + area.height),
              (GLsizei)area.width, (GLsizei)area.height);
    glClear(GL_COLOR_BUFFER_BIT);
    draw(&painter->batch);
}

static void upload_atlas(crt_painter *painter, const crt_font *font) {
    crt_atlas atlas = crt_font_atlas(font);
    if (atlas.revision != painter->atlas_revision)
        glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, CRT_ATLAS_PX, atlas.used_rows, GL_RED, GL_UNSIGNED_BYTE,
                        atlas.coverage);
    painter->atlas_revision = atlas.revision;
}

bool crt_painter_update(crt_painter *painter, const crt_canvas *canvas, bool *changed, crt_error *err) {
    crt_damage *damage = &painter->damage;
    crt_size size = canvas->size;
    if (!crt_same_size(size, damage->size)) {
        release_cache(painter);
        glActiveTexture(GL_TEXTURE0);
        painter->cache = crt_gl_texture(GL_RGBA8, size.width_px, size.height_px, GL_NEAREST);
        painter->framebuffer = crt_gl_framebuffer(&painter->cache, 1);
        if (!painter->framebuffer)
            return crt_fail(err, "the graphics driver cannot draw a window of %dx%d", size.width_px,
                            size.height_px);
    }
    painter->batch.count = 0;
    if (canvas->out_of_memory || !crt_damage_assess(damage, canvas) ||
        !crt_array_reserve(&painter->batch, canvas->shapes.count + damage->covered.count))
        return crt_fail(err, "out of memory for the panel");
    *changed = damage->changed.count > 0;
    if (!*changed)
        return true;
    begin(painter, painter->shape_program, painter->atlas, painter->framebuffer);
    upload_atlas(painter, canvas->font);
    glClearColor(0, 0, 0, 0);
    glEnable(GL_SCISSOR_TEST);
    for (size_t i = 0; i < damage->changed.count; i++)
        repaint(painter, &canvas->shapes, damage->changed.items[i]);
    glDisable(GL_SCISSOR_TEST);
    glDisable(GL_BLEND);
    return true;
}

void crt_painter_present(crt_painter *painter, unsigned framebuffer) {
    const crt_rects *covered = &painter->damage.covered;
    for (size_t i = 0; i < covered->count; i++) {
        crt_rect area = covered->items[i];
        painter->batch.items[i] = (crt_shape){.centre_px = {crt_rect_mid_x(area), crt_rect_mid_y(area)},
                                              .half_px = {area.width / 2, area.height / 2},
                                              .axis = {1, 0}};
    }
    painter->batch.count = covered->count;
    begin(painter, painter->copy_program, painter->cache, framebuffer);
    draw(&painter->batch);
    glDisable(GL_BLEND);
}

void crt_painter_read(crt_size size, uint8_t *rgba) {
    for (int row = 0; row < size.height_px; row++)
        glReadPixels(0, size.height_px - 1 - row, size.width_px, 1, GL_RGBA, GL_UNSIGNED_BYTE,
                     rgba + (size_t)row * size.width_px * 4);
}
