#include "app/inside/film.h"

#include "app/inside/stage.h"
#include "app/window/painter.h"
#include "render/gl/program.h"

#include <stdlib.h>

/* The view is laid out in at least this many units, whatever its pixels. */
static const float LEAST_WIDTH = 620, LEAST_HEIGHT = 580;

typedef struct film {
    crt_renderer base, *phosphor;
    crt_inside inside;
    crt_waveforms waves;
    bool is_shot;
    crt_ui ui;
    crt_stage *stage;
    crt_painter *painter;
    GLuint texture, framebuffer;
    uint8_t *pixels;
} film;

static void lay_out(film *self) {
    crt_size size = self->inside.settings->size;
    float width = (float)size.width_px, height = (float)size.height_px;
    float scale = fminf(width / LEAST_WIDTH, height / LEAST_HEIGHT);
    crt_ui_begin(&self->ui, size, scale, (crt_event){0});
    crt_inside_draw(&self->inside, &self->ui, (crt_rect){0, 0, width / scale, height / scale});
}

static bool compose(film *self, crt_error *err) {
    crt_size size = self->inside.settings->size;
    lay_out(self);
    if (!self->is_shot)
        crt_inside_draw_swatches(&self->inside, &self->ui.canvas);
    bool changed;
    if (!crt_painter_update(self->painter, &self->ui.canvas, &changed, err) ||
        !crt_stage_present(self->stage, &self->inside, self->phosphor, self->framebuffer, size, err))
        return false;
    crt_painter_present(self->painter, self->framebuffer);
    crt_painter_read(size, self->pixels);
    return true;
}

bool crt_film_shoot(crt_renderer *renderer, const crt_waveforms *waves, crt_error *err) {
    film *self = (film *)renderer;
    self->waves = *waves;
    self->is_shot = true;
    self->ui.now_s += 1 / self->inside.settings->fps;
    return compose(self, err);
}

static crt_renderer *phosphor_of(crt_renderer *renderer) {
    return ((film *)renderer)->phosphor;
}

static bool configure(crt_renderer *renderer, const crt_settings *settings, crt_error *err) {
    return phosphor_of(renderer)->configure(phosphor_of(renderer), settings, err);
}

static bool expose(crt_renderer *renderer, const crt_segments *segments, crt_error *err) {
    return phosphor_of(renderer)->expose(phosphor_of(renderer), segments, err);
}

/* Before the first shot it is a GIF's colour chart that is wanted. Should that fail, so will the shot. */
static const uint8_t *read_picture(crt_renderer *renderer) {
    film *self = (film *)renderer;
    if (!self->is_shot)
        compose(self, NULL);
    return self->pixels;
}

static void clear(crt_renderer *renderer) {
    phosphor_of(renderer)->clear(phosphor_of(renderer));
}

static void destroy(crt_renderer *renderer) {
    film *self = (film *)renderer;
    crt_stage_destroy(self->stage);
    crt_painter_destroy(self->painter);
    if (self->phosphor)
        self->phosphor->destroy(
            self->phosphor); /* The context goes with it, and the framebuffer with that. */
    free(self->ui.canvas.font);
    free(self->ui.canvas.shapes.items);
    free(self->pixels);
    free(self);
}

static bool set_up(film *self, crt_size size, crt_error *err) {
    if (!(self->phosphor = crt_gl_renderer_create_headless(err)) || !(self->stage = crt_stage_create(err)) ||
        !(self->painter = crt_painter_create(err)) || !(self->ui.canvas.font = crt_font_create(err)) ||
        !(self->pixels = crt_allocate(crt_pixel_count(size), 4, err)))
        return false;
    self->texture = crt_gl_texture(GL_RGBA8, size.width_px, size.height_px, GL_NEAREST);
    return (self->framebuffer = crt_gl_framebuffer(&self->texture, 1)) ||
           crt_fail(err, "the OpenGL driver cannot draw a picture of size %dx%d", size.width_px,
                    size.height_px);
}

crt_renderer *crt_film_create(const crt_request *request, crt_size *picture_size, crt_error *err) {
    film *self = crt_allocate(1, sizeof *self, err);
    if (!self)
        return NULL;
    self->base = (crt_renderer){configure, expose, NULL, read_picture, clear, destroy};
    self->inside.orbit = request->orbit;
    self->inside.settings = &request->settings;
    self->inside.waves = &self->waves;
    self->inside.speed_shown_at_s = -INFINITY;
    if (!set_up(self, request->settings.size, err)) {
        destroy(&self->base);
        return NULL;
    }
    lay_out(self);
    *picture_size = crt_inside_picture_size(&self->inside);
    return &self->base;
}
