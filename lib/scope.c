/* The scope's exported functions: what may be called when, and with what. */
#include "base/numeric.h"
#include "base/source.h"
#include "lib/boundary.h"
#include "lib/camera.h"
#include "lib/positions.h"
#include "sim/preset.h"

#include <stdlib.h>
#include <string.h>

#define FASTEST_HZ 1e12

struct crtscope {
    int outputs;
    crt_setup setup;
    crt_queue queue;
    crt_positions positions;
    crt_frame_camera camera;
    bool running;      /* Something has been read, so the outputs are open. */
    bool camera_stale; /* It has yet to get the latest settings, so that the last frame stays readable. */
    bool has_frame;
    crt_error fault; /* What broke off a read halfway. Every later one fails with it. */
};

const char *crtscope_version(void) {
    return CRT_VERSION;
}

static bool check_signal(double rate_hz, int channel_count, int outputs, crt_error *err) {
    if (!(rate_hz >= 1 && rate_hz <= FASTEST_HZ))
        return crt_fail(err, "expected a sample rate of 1 to %g Hz, not %g", FASTEST_HZ, rate_hz);
    if (channel_count < 1 || channel_count > CRT_MAX_CHANNELS)
        return crt_fail(err, "expected 1 to %d channels, not %d", CRT_MAX_CHANNELS, channel_count);
    return (outputs > 0 && outputs <= (CRTSCOPE_POSITIONS | CRTSCOPE_FRAMES)) ||
           crt_fail(err, "expected outputs of CRTSCOPE_POSITIONS, CRTSCOPE_FRAMES or both, not %d", outputs);
}

crtscope *crtscope_create(const char *preset, double rate_hz, int channel_count, int outputs,
                          crtscope_error *err) {
    CRT_USE_C_LOCALE();
    crtscope made = {.outputs = outputs,
                     .queue.signal = {.rate_hz = rate_hz, .channel_count = channel_count}};
    if (!check_signal(rate_hz, channel_count, outputs, crt_error_of(err)) ||
        !crt_setup_init(&made.setup, preset, channel_count, crt_error_of(err)))
        return NULL;
    crtscope *scope = crt_allocate(1, sizeof *scope, crt_error_of(err));
    if (scope)
        *scope = made;
    return scope;
}

void crtscope_destroy(crtscope *scope) {
    if (!scope)
        return;
    crt_scope_destroy(scope->positions.tap.scope);
    crt_frame_camera_close(&scope->camera);
    free(scope->queue.samples.items);
    free(scope);
}

bool crtscope_load_preset(crtscope *scope, const char *text, crtscope_error *err) {
    CRT_USE_C_LOCALE();
    return crt_given(scope, err) && crt_given(text, err) &&
           (!scope->running ||
            crt_fail(crt_error_of(err), "a preset can be loaded only before the first read")) &&
           crt_preset_parse(text, strlen(text), &scope->setup.settings, crt_error_of(err));
}

bool crtscope_set(crtscope *scope, const char *key, const char *value, crtscope_error *err) {
    CRT_USE_C_LOCALE();
    if (!crt_given(scope, err) || !crt_given(key, err) || !crt_given(value, err) ||
        !crt_setup_set(&scope->setup, key, value, scope->queue.signal.channel_count, scope->running,
                       crt_error_of(err)))
        return false;
    if (scope->positions.tap.scope)
        crt_scope_configure(scope->positions.tap.scope, &scope->setup.settings);
    scope->camera_stale = scope->running;
    return true;
}

bool crtscope_set_number(crtscope *scope, const char *key, double value, crtscope_error *err) {
    CRT_USE_C_LOCALE();
    return crtscope_set(scope, key, crt_quantity_exact(value, "").text, err);
}

static int64_t oldest_wanted(const crtscope *scope) {
    return CRT_MIN(scope->outputs & CRTSCOPE_POSITIONS ? scope->positions.tap.next_frame : INT64_MAX,
                   scope->outputs & CRTSCOPE_FRAMES ? scope->camera.tap.next_frame : INT64_MAX);
}

bool crtscope_push(crtscope *scope, const float *samples, size_t count, crtscope_error *err) {
    return crt_given(scope, err) && (count == 0 || crt_given(samples, err)) &&
           (!scope->queue.finished || crt_fail(crt_error_of(err), "no samples can follow crtscope_finish")) &&
           crt_queue_push(&scope->queue, samples, count, oldest_wanted(scope), crt_error_of(err));
}

bool crtscope_finish(crtscope *scope, crtscope_error *err) {
    if (!crt_given(scope, err))
        return false;
    scope->queue.finished = true;
    return true;
}

static bool is_sound(const crtscope *scope, crt_error *err) {
    return !scope->fault.text[0] || crt_fail(err, "%s", scope->fault.text);
}

static void open_outputs(crtscope *scope) {
    scope->running = true;
    scope->queue.signal.wiring = scope->setup.wiring;
    if (scope->outputs & CRTSCOPE_POSITIONS)
        crt_positions_open(&scope->positions, &scope->queue, &scope->setup, &scope->fault);
    if (scope->outputs & CRTSCOPE_FRAMES)
        crt_frame_camera_open(&scope->camera, &scope->queue, &scope->setup, &scope->fault);
}

/* Without this, a time past the end would look like an empty signal. */
static bool check_span(const crtscope *scope, int output, crt_error *err) {
    const crt_setup *setup = &scope->setup;
    double end_s = crt_queue_end_s(&scope->queue);
    bool by_at = output == CRTSCOPE_FRAMES && setup->at_s > 0;
    bool past = by_at ? crt_is_past(setup->at_s, end_s, scope->queue.signal.rate_hz)
                      : setup->start_s > 0 && setup->start_s >= end_s;
    return !past || crt_fail(err, "%s: %.10g s is past the end of the samples, which last %.10g s",
                             by_at ? "at" : "start", by_at ? setup->at_s : setup->start_s, end_s);
}

static bool begin_read(crtscope *scope, int output, crt_error *err) {
    if (!(scope->outputs & output))
        return crt_fail(err, "this scope was created without %s",
                        output == CRTSCOPE_FRAMES ? "CRTSCOPE_FRAMES" : "CRTSCOPE_POSITIONS");
    if (!check_span(scope, output, err))
        return false;
    if (!scope->running)
        open_outputs(scope);
    return is_sound(scope, err);
}

ptrdiff_t crtscope_read_positions(crtscope *scope, crtscope_position *positions, size_t capacity,
                                  crtscope_error *err) {
    CRT_USE_C_LOCALE();
    if (!crt_given(scope, err) || !crt_given(positions, err) ||
        !begin_read(scope, CRTSCOPE_POSITIONS, crt_error_of(err)))
        return -1;
    ptrdiff_t count = crt_positions_read(&scope->positions, positions, capacity, &scope->fault);
    return is_sound(scope, crt_error_of(err)) ? count : -1;
}

int crtscope_next_frame(crtscope *scope, crtscope_error *err) {
    CRT_USE_C_LOCALE();
    if (!crt_given(scope, err) || !begin_read(scope, CRTSCOPE_FRAMES, crt_error_of(err)))
        return -1;
    scope->has_frame = (!scope->camera_stale ||
                        crt_frame_camera_configure(&scope->camera, &scope->setup.settings, &scope->fault)) &&
                       crt_frame_camera_expose(&scope->camera, &scope->fault) == CRT_DONE;
    scope->camera_stale = false;
    return is_sound(scope, crt_error_of(err)) ? scope->has_frame : -1;
}

static bool check_frame(const crtscope *scope, crt_error *err) {
    return scope->has_frame ||
           crt_fail(err, "there is no frame to read; crtscope_next_frame must just have given 1");
}

const crtscope_image *crtscope_read_light(crtscope *scope, crtscope_error *err) {
    CRT_USE_C_LOCALE();
    return crt_given(scope, err) && check_frame(scope, crt_error_of(err))
               ? crt_frame_camera_light(&scope->camera, crt_error_of(err))
               : NULL;
}

const crtscope_image *crtscope_read_picture(crtscope *scope, crtscope_error *err) {
    CRT_USE_C_LOCALE();
    return crt_given(scope, err) && check_frame(scope, crt_error_of(err))
               ? crt_frame_camera_picture(&scope->camera)
               : NULL;
}
