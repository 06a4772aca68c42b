#include "render/cpu/cpu_renderer.h"

#include "base/numeric.h"
#include "platform/pool.h"
#include "render/cpu/kernels.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_THREADS = 16, CACHE_LINE_FLOATS = 16 };

typedef CRT_ARRAY(const crt_group *) mark_list;

typedef struct cpu_renderer {
    crt_renderer base;
    const crt_kernels *kernels;
    crt_pool *pool;
    int thread_count;
    crt_plan plan;
    crt_screen screen;
    float *plane_memory;                 /* The screen's planes start at its first whole cache line. */
    float *scratch;                      /* For each thread. */
    mark_list marks[CRT_MOST_TILE_ROWS]; /* Those that reach each band. */
    /* Exposing waits for the reading that usually follows, so that each band is read while it is in the
     * cache. */
    bool exposure_due;
    float *light_s;
} cpu_renderer;

static crt_band band_at(const cpu_renderer *self, int row, int worker) {
    const crt_plan *plan = &self->plan;
    return (crt_band){plan,
                      &self->screen,
                      crt_tiles_runs(&plan->tiles, row),
                      row * CRT_TILE_PX,
                      CRT_MIN((row + 1) * CRT_TILE_PX, plan->settings.size.height_px),
                      self->scratch + worker * CRT_SCRATCH_ROWS * self->screen.stride};
}

static void make_faceplate(void *context, int row, int worker) {
    const cpu_renderer *self = context;
    crt_band band = band_at(self, row, worker);
    self->kernels->faceplate(&band);
}

static void expose_band(void *context, int row, int worker) {
    const cpu_renderer *self = context;
    crt_band band = band_at(self, row, worker);
    self->kernels->fade(&band);
    for (size_t i = 0; i < self->marks[row].count; i++)
        self->kernels->deposit(&band, self->marks[row].items[i]);
}

static void read_band_light(void *context, int row, int worker) {
    const cpu_renderer *self = context;
    crt_band band = band_at(self, row, worker);
    self->kernels->light(&band, self->light_s);
}

static void shade_band(void *context, int row, int worker) {
    cpu_renderer *self = context;
    crt_band band = band_at(self, row, worker);
    if (self->exposure_due)
        expose_band(context, row, worker);
    crt_tile_run changed = self->plan.changed[row];
    if (changed.left < changed.right)
        self->kernels->picture(&band, changed);
}

static void for_bands(cpu_renderer *self, crt_task *task) {
    crt_pool_run(self->pool, self->plan.tiles.rows, task, self);
}

static void finish_exposure(cpu_renderer *self) {
    if (self->exposure_due)
        for_bands(self, expose_band);
    self->exposure_due = false;
}

static bool make_planes(cpu_renderer *self, crt_error *err) {
    crt_screen *screen = &self->screen;
    crt_size size = self->plan.settings.size;
    /* An odd number of cache lines keeps rows and planes from competing for the same few cache sets. */
    int spare_px = CRT_SPARE_PX + self->plan.halo.cell_px;
    screen->stride =
        (ptrdiff_t)(((size.width_px + spare_px) / CACHE_LINE_FLOATS + 1) | 1) * CACHE_LINE_FLOATS;
    screen->plane_stride = screen->stride * (self->plan.tiles.rows * CRT_TILE_PX + 1);
    free(self->plane_memory);
    free(self->scratch);
    self->plane_memory = crt_allocate(
        (size_t)screen->plane_stride * self->plan.planes.count + CACHE_LINE_FLOATS, sizeof(float), err);
    screen->planes =
        self->plane_memory + -((uintptr_t)self->plane_memory / sizeof(float)) % CACHE_LINE_FLOATS;
    self->scratch =
        crt_allocate((size_t)screen->stride * CRT_SCRATCH_ROWS * self->thread_count, sizeof(float), err);
    return self->plane_memory && self->scratch;
}

static bool make_face(cpu_renderer *self, crt_error *err) {
    crt_screen *screen = &self->screen;
    size_t px_count = crt_pixel_count(self->plan.settings.size);
    free(screen->faceplate);
    free(screen->picture);
    screen->faceplate = crt_allocate(px_count + CRT_SPARE_PX, sizeof(uint32_t), err);
    screen->picture = crt_allocate(px_count, sizeof(uint32_t), err);
    if (screen->faceplate)
        for_bands(self, make_faceplate);
    return screen->faceplate && screen->picture;
}

static bool configure(crt_renderer *renderer, const crt_settings *settings, crt_error *err) {
    cpu_renderer *self = (cpu_renderer *)renderer;
    finish_exposure(self);
    crt_plan_changes changes;
    return crt_plan_configure(&self->plan, settings, &changes, err) &&
           (!changes.planes || make_planes(self, err)) && (!changes.faceplate || make_face(self, err));
}

static bool expose(crt_renderer *renderer, const crt_segments *segments, crt_error *err) {
    cpu_renderer *self = (cpu_renderer *)renderer;
    const crt_plan *plan = &self->plan;
    finish_exposure(self);
    if (!crt_plan_frame(&self->plan, segments, err))
        return false;
    for (int row = 0; row < plan->tiles.rows; row++)
        self->marks[row].count = 0;
    const crt_group *mark = plan->marks.items;
    for (size_t i = 0; i < plan->mark_count; i++, mark += 1 + plan->planes.group_count) {
        float middle = mark[0][CRT_Y] / CRT_TILE_PX,
              half = crt_mark_reach_px(plan, mark, CRT_Y) / CRT_TILE_PX;
        int last = CRT_MIN((int)(middle + half), plan->tiles.rows - 1);
        for (int row = CRT_MAX((int)(middle - half), 0); row <= last; row++)
            if (!crt_array_push(&self->marks[row], mark))
                return crt_fail(err, "out of memory for a frame of %zu segments", segments->count);
    }
    self->exposure_due = true;
    return true;
}

static void read_light(crt_renderer *renderer, float *light_s) {
    cpu_renderer *self = (cpu_renderer *)renderer;
    finish_exposure(self);
    self->light_s = light_s;
    for_bands(self, read_band_light);
}

static const uint8_t *read_picture(crt_renderer *renderer) {
    cpu_renderer *self = (cpu_renderer *)renderer;
    crt_plan_picture(&self->plan, true);
    for_bands(self, shade_band);
    self->exposure_due = false;
    return (const uint8_t *)self->screen.picture;
}

static void clear(crt_renderer *renderer) {
    cpu_renderer *self = (cpu_renderer *)renderer;
    self->exposure_due = false;
    crt_plan_clear(&self->plan);
    memset(self->screen.planes, 0,
           (size_t)self->screen.plane_stride * self->plan.planes.count * sizeof(float));
}

static void destroy(crt_renderer *renderer) {
    cpu_renderer *self = (cpu_renderer *)renderer;
    crt_pool_destroy(self->pool);
    crt_plan_release(&self->plan);
    free(self->plane_memory);
    free(self->screen.faceplate);
    free(self->screen.picture);
    free(self->scratch);
    for (int row = 0; row < CRT_MOST_TILE_ROWS; row++)
        free(self->marks[row].items);
    free(self);
}

crt_cpu_options crt_cpu_defaults(void) {
    int processor_count = crt_processor_count();
    return (crt_cpu_options){.thread_count = CRT_MIN(processor_count, MOST_THREADS)};
}

crt_renderer *crt_cpu_renderer_create(crt_cpu_options options, crt_error *err) {
    cpu_renderer *self = crt_allocate(1, sizeof *self, err);
    if (!self)
        return NULL;
    self->base = (crt_renderer){configure, expose, read_light, read_picture, clear, destroy};
    self->thread_count = options.thread_count;
    self->kernels = crt_kernels_at(options.instruction_set);
    if (self->kernels)
        self->pool = crt_pool_create(options.thread_count, err);
    else
        crt_error_set(err, "this processor lacks that instruction set");
    if (self->pool)
        return &self->base;
    destroy(&self->base);
    return NULL;
}
