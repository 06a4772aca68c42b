#include "render/gl/gl_renderer.h"

#include "render/gl/passes.h"

#include <stdlib.h>
#include <string.h>

/* Where a pass is drawn to be read back. Made when first needed, since a window never needs one. */
typedef struct readback {
    GLuint texture, framebuffer;
} readback;

typedef struct gl_renderer {
    crt_renderer base;
    crt_gl_context context;
    crt_plan plan;
    crt_gl_passes passes;
    readback light, picture;
    uint8_t *pixels;
} gl_renderer;

static void release_readbacks(gl_renderer *self) {
    glDeleteFramebuffers(2, (GLuint[]){self->light.framebuffer, self->picture.framebuffer});
    glDeleteTextures(2, (GLuint[]){self->light.texture, self->picture.texture});
    self->light = self->picture = (readback){0};
    free(self->pixels);
    self->pixels = NULL;
}

static bool apply(gl_renderer *self, const crt_settings *settings, crt_error *err) {
    crt_plan_changes changes;
    if (!crt_plan_configure(&self->plan, settings, &changes, err))
        return false;
    if (changes.planes) {
        release_readbacks(self);
        self->pixels = crt_allocate(crt_pixel_count(settings->size), 4, err);
    }
    return self->pixels && crt_gl_passes_configure(&self->passes, &self->plan, changes, err);
}

static bool apply_with_handover(gl_renderer *self, const crt_settings *settings, crt_error *err) {
    crt_plan old = self->plan;
    old.roles = &old.planes.roles[self->plan.roles - self->plan.planes.roles];
    GLuint old_planes[CRT_MAX_GROUPS];
    memcpy(old_planes, self->passes.planes, sizeof old_planes);
    memset(self->passes.planes, 0, sizeof old_planes);
    memset(&self->plan, 0, sizeof old);
    bool done = apply(self, settings, err);
    if (done) {
        crt_handover handover = crt_hand_over(&old, &self->plan);
        crt_gl_inherit(&self->passes, &self->plan, old_planes, &handover);
    }
    glDeleteTextures(CRT_MAX_GROUPS, old_planes);
    crt_plan_release(&old);
    return done;
}

static bool configure(crt_renderer *renderer, const crt_settings *settings, crt_error *err) {
    gl_renderer *self = (gl_renderer *)renderer;
    const crt_settings *old = &self->plan.settings;
    bool same_tube = self->passes.planes[0] && old->phosphor == settings->phosphor &&
                     old->colour_beam == settings->colour_beam;
    return same_tube && crt_plan_changes_for(&self->plan, settings).planes
               ? apply_with_handover(self, settings, err)
               : apply(self, settings, err);
}

static bool expose(crt_renderer *renderer, const crt_segments *segments, crt_error *err) {
    gl_renderer *self = (gl_renderer *)renderer;
    if (!crt_plan_frame(&self->plan, segments, err))
        return false;
    crt_gl_expose(&self->passes, &self->plan);
    glFlush(); /* Otherwise frames that are never read would queue up in the driver without limit. */
    return true;
}

static void draw_into(readback *target, GLenum format, crt_size size) {
    if (!target->texture) {
        target->texture = crt_gl_texture(format, size.width_px, size.height_px, GL_NEAREST);
        target->framebuffer = crt_gl_framebuffer(&target->texture, 1);
    }
    glBindFramebuffer(GL_FRAMEBUFFER, target->framebuffer);
    glViewport(0, 0, size.width_px, size.height_px);
}

static void read_light(crt_renderer *renderer, float *light_s) {
    gl_renderer *self = (gl_renderer *)renderer;
    crt_size size = self->plan.settings.size;
    draw_into(&self->light, GL_R32F, size);
    crt_gl_draw_light(&self->passes, &self->plan);
    glReadPixels(0, 0, size.width_px, size.height_px, GL_RED, GL_FLOAT, light_s);
}

static const uint8_t *read_picture(crt_renderer *renderer) {
    gl_renderer *self = (gl_renderer *)renderer;
    crt_size size = self->plan.settings.size;
    bool in_fours = crt_gl_suits_fours(&self->plan);
    size.width_px /= in_fours ? 4 : 1;
    draw_into(&self->picture, in_fours ? GL_RGBA32I : GL_RGBA8, size);
    crt_plan_picture(&self->plan, true);
    crt_gl_draw_picture(&self->passes, &self->plan, -1, in_fours);
    glReadPixels(0, 0, size.width_px, size.height_px, in_fours ? GL_RGBA_INTEGER : GL_RGBA,
                 in_fours ? GL_INT : GL_UNSIGNED_BYTE, self->pixels);
    return self->pixels;
}

void crt_gl_renderer_present(crt_renderer *renderer, GLuint framebuffer, int x_px, int y_px) {
    gl_renderer *self = (gl_renderer *)renderer;
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glViewport(x_px, y_px, self->plan.settings.size.width_px, self->plan.settings.size.height_px);
    crt_plan_picture(&self->plan, false);
    crt_gl_draw_picture(&self->passes, &self->plan, 1, false);
}

static void clear(crt_renderer *renderer) {
    gl_renderer *self = (gl_renderer *)renderer;
    crt_plan_clear(&self->plan);
    crt_gl_clear(&self->passes);
}

static void release_context(crt_gl_context context) {
    if (context.release)
        context.release(context.handle);
}

static void destroy(crt_renderer *renderer) {
    gl_renderer *self = (gl_renderer *)renderer;
    release_readbacks(self);
    crt_gl_passes_release(&self->passes);
    crt_plan_release(&self->plan);
    release_context(self->context);
    free(self);
}

crt_renderer *crt_gl_renderer_create(crt_gl_context context, crt_error *err) {
    gl_renderer *self = NULL;
    if (gladLoadGL(context.load) < GLAD_MAKE_VERSION(3, 3))
        crt_error_set(err, "the graphics driver lacks OpenGL 3.3");
    else
        self = crt_allocate(1, sizeof *self, err);
    if (!self) {
        release_context(context);
        return NULL;
    }
    self->base = (crt_renderer){configure, expose, read_light, read_picture, clear, destroy};
    self->context = context;
    crt_gl_passes_init(&self->passes);
    return &self->base;
}
