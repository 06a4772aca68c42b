#include "app/inside/stage.h"

#include "app/inside/model.h"
#include "render/gl/program.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

extern const crt_embedded_file crt_inside_shader_files[];

enum { SAMPLES = 4 };
enum { SOLID, GLASS, FACE, INK, PROGRAM_COUNT };
enum { MESH_LAYOUT, INK_LAYOUT, FACE_LAYOUT, LAYOUT_COUNT };

typedef struct target {
    crt_size size;
    GLuint framebuffer, colour, depth;
} target;

struct crt_stage {
    GLuint programs[PROGRAM_COUNT], layouts[LAYOUT_COUNT], buffers[LAYOUT_COUNT];
    target sampled, still, picture; /* The tube as it is drawn, the same resolved, and the phosphor. */
    crt_mesh mesh;
    size_t first_glass;
    crt_geometry built; /* What the mesh shows. */
    mat4 seen_through;  /* What `still` shows. */
    bool is_rough;
    crt_ink ink;
};

static void describe(GLuint index, GLint count, GLenum type, size_t stride, size_t offset) {
    glEnableVertexAttribArray(index);
    glVertexAttribPointer(index, count, type, type != GL_FLOAT, (GLsizei)stride, (const void *)offset);
}

static void bind_layout(const crt_stage *stage, int layout) {
    glBindVertexArray(stage->layouts[layout]);
    glBindBuffer(GL_ARRAY_BUFFER, stage->buffers[layout]);
}

crt_stage *crt_stage_create(crt_error *err) {
    static const crt_program_desc sources[PROGRAM_COUNT] = {
        [SOLID] = {crt_inside_shader_files, NULL, {"tube.vert"}, {"tube.frag"}},
        [GLASS] = {crt_inside_shader_files, "#define GLASS\n", {"tube.vert"}, {"tube.frag"}},
        [FACE] = {crt_inside_shader_files, NULL, {"face.vert"}, {"hidden.glsl", "face.frag"}},
        [INK] = {crt_inside_shader_files, NULL, {"ink.vert"}, {"hidden.glsl", "ink.frag"}}};
    crt_stage *stage = crt_allocate(1, sizeof *stage, err);
    if (!stage)
        return NULL;
    glGenVertexArrays(LAYOUT_COUNT, stage->layouts);
    glGenBuffers(LAYOUT_COUNT, stage->buffers);
    bind_layout(stage, MESH_LAYOUT);
    describe(0, 3, GL_FLOAT, sizeof(crt_mesh_vertex), offsetof(crt_mesh_vertex, place));
    describe(1, 3, GL_FLOAT, sizeof(crt_mesh_vertex), offsetof(crt_mesh_vertex, normal));
    describe(2, 4, GL_UNSIGNED_BYTE, sizeof(crt_mesh_vertex), offsetof(crt_mesh_vertex, colour));
    bind_layout(stage, INK_LAYOUT);
    for (GLuint i = 0; i < 3; i++)
        describe(i, 4, GL_FLOAT, sizeof(crt_ink_vertex), i * sizeof(vec4));
    for (int i = 0; i < PROGRAM_COUNT; i++)
        if (!(stage->programs[i] = crt_gl_program(&sources[i], err))) {
            crt_stage_destroy(stage);
            return NULL;
        }
    return stage;
}

static void release_target(target *old) {
    glDeleteFramebuffers(1, &old->framebuffer);
    glDeleteTextures(2, (GLuint[]){old->colour, old->depth});
}

void crt_stage_destroy(crt_stage *stage) {
    if (!stage)
        return;
    release_target(&stage->sampled);
    release_target(&stage->still);
    release_target(&stage->picture);
    for (int i = 0; i < PROGRAM_COUNT; i++)
        glDeleteProgram(stage->programs[i]);
    glDeleteBuffers(LAYOUT_COUNT, stage->buffers);
    glDeleteVertexArrays(LAYOUT_COUNT, stage->layouts);
    free(stage->mesh.vertices.items);
    free(stage->ink.vertices.items);
    free(stage);
}

static GLuint attach(GLenum attachment, crt_size size, bool multisampled) {
    bool is_depth = attachment == GL_DEPTH_ATTACHMENT;
    GLenum format = is_depth ? GL_DEPTH_COMPONENT32F : GL_RGBA8;
    GLuint texture;
    if (multisampled) {
        glGenTextures(1, &texture);
        glBindTexture(GL_TEXTURE_2D_MULTISAMPLE, texture);
        glTexImage2DMultisample(GL_TEXTURE_2D_MULTISAMPLE, SAMPLES, format, size.width_px, size.height_px,
                                GL_TRUE);
    } else {
        texture = crt_gl_texture(GL_RGBA8, size.width_px, size.height_px, is_depth ? GL_NEAREST : GL_LINEAR);
        if (is_depth)
            glTexImage2D(GL_TEXTURE_2D, 0, (GLint)format, size.width_px, size.height_px, 0,
                         GL_DEPTH_COMPONENT, GL_FLOAT, NULL);
    }
    glFramebufferTexture(GL_FRAMEBUFFER, attachment, texture, 0);
    return texture;
}

static bool is_sized(const target *self, crt_size size) {
    return crt_same_size(size, self->size);
}

static bool resize(target *self, crt_size size, bool multisampled, crt_error *err) {
    if (is_sized(self, size))
        return true;
    release_target(self);
    self->size = size;
    glGenFramebuffers(1, &self->framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, self->framebuffer);
    self->colour = attach(GL_COLOR_ATTACHMENT0, size, multisampled);
    self->depth = attach(GL_DEPTH_ATTACHMENT, size, multisampled);
    return glCheckFramebufferStatus(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE ||
           crt_fail(err, "the graphics driver cannot draw an inside view of %dx%d", size.width_px,
                    size.height_px);
}

static void clear_to_backdrop(GLbitfield buffers) {
    const crt_colour colour = CRT_INSIDE_BACKDROP;
    glClearColor((float)crt_colour_part(colour, 0) / 255, (float)crt_colour_part(colour, 1) / 255,
                 (float)crt_colour_part(colour, 2) / 255, 1);
    glClear(buffers);
}

static void draw_mesh(GLuint program, const crt_camera *camera, size_t first, size_t end) {
    glUseProgram(program);
    glUniformMatrix4fv(crt_gl_uniform("view"), 1, GL_FALSE, camera->view[0]);
    glUniformMatrix4fv(crt_gl_uniform("projection"), 1, GL_FALSE, camera->projection[0]);
    glDrawArrays(GL_TRIANGLES, (GLint)first, (GLsizei)(end - first));
}

static void copy(const target *from, GLuint framebuffer, int x, int y, GLbitfield buffers) {
    int width = from->size.width_px, height = from->size.height_px;
    glBindFramebuffer(GL_READ_FRAMEBUFFER, from->framebuffer);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, framebuffer);
    glBlitFramebuffer(0, 0, width, height, x, y, x + width, y + height, buffers, GL_NEAREST);
}

static void draw_still(crt_stage *stage, const crt_camera *camera) {
    glBindFramebuffer(GL_FRAMEBUFFER,
                      stage->is_rough ? stage->still.framebuffer : stage->sampled.framebuffer);
    glViewport(0, 0, stage->sampled.size.width_px, stage->sampled.size.height_px);
    clear_to_backdrop(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    glEnable(GL_DEPTH_TEST);
    draw_mesh(stage->programs[SOLID], camera, 0, stage->first_glass);
    glDepthMask(GL_FALSE);
    glEnable(GL_BLEND);
    draw_mesh(stage->programs[GLASS], camera, stage->first_glass, stage->mesh.vertices.count);
    glDisable(GL_BLEND);
    glDepthMask(GL_TRUE);
    glDisable(GL_DEPTH_TEST);
    if (!stage->is_rough)
        copy(&stage->sampled, stage->still.framebuffer, 0, 0, GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
}

static bool update_still(crt_stage *stage, const crt_inside *inside, crt_error *err) {
    const crt_camera *camera = &inside->camera;
    crt_size size = {(int)camera->area_px.width, (int)camera->area_px.height};
    bool rebuilt = !crt_same_shape(&stage->built, &inside->tube), moved = !is_sized(&stage->still, size);
    for (int i = 0; i < 4; i++)
        moved |= !glm_vec4_eqv(stage->seen_through[i], (float *)camera->both[i]);
    if (!rebuilt && !moved && (inside->in_hand || !stage->is_rough))
        return true;
    bind_layout(stage, MESH_LAYOUT);
    if (rebuilt) {
        stage->built = inside->tube;
        stage->first_glass = crt_model_build(&stage->mesh, &inside->tube);
        glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(stage->mesh.vertices.count * sizeof(crt_mesh_vertex)),
                     stage->mesh.vertices.items, GL_STATIC_DRAW);
    }
    if (!resize(&stage->sampled, size, true, err) || !resize(&stage->still, size, false, err))
        return false;
    memcpy(stage->seen_through, camera->both, sizeof(mat4));
    stage->is_rough = inside->in_hand;
    draw_still(stage, camera);
    return true;
}

static void bind_texture(int unit, const char *name, GLuint texture) {
    glActiveTexture(GL_TEXTURE0 + (GLenum)unit);
    glBindTexture(GL_TEXTURE_2D, texture);
    glUniform1i(crt_gl_uniform(name), unit);
}

/* `box` is the tube's, from the framebuffer's bottom left. */
static void use_over_still(const crt_stage *stage, int program, const GLint box[4]) {
    glUseProgram(stage->programs[program]);
    bind_texture(0, "depths", stage->still.depth);
    glUniform4f(crt_gl_uniform("tube_box"), (float)box[0], (float)box[1], 1 / (float)box[2],
                1 / (float)box[3]);
}

static void draw_face(const crt_stage *stage, const crt_inside *inside, const GLint box[4]) {
    use_over_still(stage, FACE, box);
    bind_texture(1, "picture", stage->picture.colour);
    glUniformMatrix4fv(crt_gl_uniform("projection"), 1, GL_FALSE, inside->camera.both[0]);
    glUniform2fv(crt_gl_uniform("half_screen"), 1, inside->tube.half_screen);
    glViewport(box[0], box[1], box[2], box[3]);
    bind_layout(stage, FACE_LAYOUT);
    glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
}

static void draw_ink(crt_stage *stage, const crt_inside *inside,
                     void (*fill)(const crt_inside *, crt_ink *)) {
    stage->ink.vertices.count = 0;
    fill(inside, &stage->ink);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(stage->ink.vertices.count * sizeof(crt_ink_vertex)),
                 stage->ink.vertices.items, GL_STREAM_DRAW);
    glDrawArrays(GL_TRIANGLES, 0, (GLsizei)stage->ink.vertices.count);
}

static void scissor(crt_rect area, float scale, crt_size size, GLint box[4]) {
    box[0] = (GLint)roundf(area.x * scale);
    box[2] = (GLint)roundf(area.width * scale);
    box[3] = (GLint)roundf(area.height * scale);
    box[1] = size.height_px - (GLint)roundf(area.y * scale) - box[3];
    glScissor(box[0], box[1], box[2], box[3]);
}

bool crt_stage_present(crt_stage *stage, const crt_inside *inside, crt_renderer *phosphor, GLuint framebuffer,
                       crt_size size, crt_error *err) {
    glActiveTexture(GL_TEXTURE0);
    if (!resize(&stage->picture, crt_inside_picture_size(inside), false, err))
        return false;
    crt_gl_renderer_present(phosphor, stage->picture.framebuffer, 0, 0);
    glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    if (!update_still(stage, inside, err))
        return false;

    GLint whole[4], box[4];
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glEnable(GL_SCISSOR_TEST);
    scissor(inside->layout.whole, inside->layout.scale, size, whole);
    clear_to_backdrop(GL_COLOR_BUFFER_BIT);
    scissor(inside->camera.area_px, 1, size, box);
    copy(&stage->still, framebuffer, box[0], box[1], GL_COLOR_BUFFER_BIT);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glEnable(GL_BLEND);
    draw_face(stage, inside, box);

    use_over_still(stage, INK, box);
    glUniform2f(crt_gl_uniform("size_px"), (float)size.width_px, (float)size.height_px);
    glViewport(0, 0, size.width_px, size.height_px);
    bind_layout(stage, INK_LAYOUT);
    draw_ink(stage, inside, crt_inside_ink_beam);
    glDisable(GL_SCISSOR_TEST);
    draw_ink(stage, inside, crt_inside_ink_waves);
    glDisable(GL_BLEND);
    return !(stage->mesh.out_of_memory || stage->ink.out_of_memory) ||
           crt_fail(err, "out of memory for the inside view");
}
