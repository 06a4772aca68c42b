#include "sim/scope.h"

#include "base/numeric.h"
#include "sim/pen.h"
#include "sim/storage.h"
#include "sim/timebase.h"

#include <float.h>
#include <stdlib.h>

/* What has happened since the status was last taken. */
typedef struct observed {
    bool samples, signal, z, lit, on_screen;
} observed;

struct crt_scope {
    crt_settings settings;
    crt_mode mode;
    crt_inlet inlet;
    crt_channels channels;
    crt_timebase timebase;
    const crt_record *record;
    crt_storage storage; /* In place of the channels and time base, for a record. */
    bool stored_whole;
    crt_tube tube;
    crt_pen pen;
    crt_stroke span;    /* The one that the beam is in, or has just left. */
    int64_t span_frame; /* The sample that it belongs to, which the inlet still holds. */
    double time_s;
    crt_stroke_sink viewer; /* Whoever is watching the current run. */
    observed seen;
};

crt_mode crt_mode_in_use(crt_mode mode, const crt_wiring *wiring) {
    if (mode != CRT_MODE_AUTO)
        return mode;
    if (wiring->channel[CRT_ROLE_Y] == CRT_UNWIRED)
        return CRT_MODE_A;
    return wiring->channel[CRT_ROLE_X] == CRT_UNWIRED ? CRT_MODE_B : CRT_MODE_XY;
}

void crt_scope_configure(crt_scope *scope, const crt_settings *settings) {
    const crt_signal *signal = &scope->inlet.signal;
    scope->settings = *settings;
    scope->mode = crt_mode_in_use(settings->mode, &signal->wiring);
    if (signal->wiring.channel[CRT_ROLE_X] == CRT_UNWIRED)
        scope->settings.trigger.source = CRT_B; /* There is nothing else to trigger on. */
    crt_channels_configure(&scope->channels, &scope->settings, scope->mode != CRT_MODE_XY, signal->rate_hz);
    crt_timebase_configure(&scope->timebase, &scope->settings, scope->mode);
    scope->stored_whole =
        !scope->record || crt_storage_fill(&scope->storage, scope->record, &scope->settings, scope->mode);
    crt_tube_configure(&scope->tube, settings);
    crt_pen_configure(&scope->pen, settings);
}

crt_scope *crt_scope_create(const crt_settings *settings, const crt_signal *signal, crt_error *err) {
    if (!crt_wiring_check(&signal->wiring, signal->channel_count, err))
        return NULL;
    crt_scope *scope = crt_allocate(1, sizeof *scope, err);
    if (!scope)
        return NULL;
    scope->inlet.signal = *signal;
    crt_converter_init(&scope->channels.converter);
    crt_scope_configure(scope, settings);
    crt_scope_restart(scope, 0);
    return scope;
}

void crt_scope_hold(crt_scope *scope, const crt_record *record) {
    if (!record)
        return;
    scope->record = record;
    crt_scope_configure(scope, &scope->settings);
}

double crt_scope_lap_s(const crt_scope *scope) {
    return scope->storage.lap_s;
}

void crt_scope_destroy(crt_scope *scope) {
    if (!scope)
        return;
    free(scope->inlet.queue.items);
    free(scope->storage.strokes.items);
    free(scope);
}

bool crt_scope_copy(crt_scope *copy, const crt_scope *scope) {
    if (!crt_inlet_copy(&copy->inlet, &scope->inlet))
        return false;
    crt_inlet own = copy->inlet;
    *copy = *scope;
    copy->inlet = own;
    return true;
}

void crt_scope_restart(crt_scope *scope, int64_t first_frame) {
    crt_inlet_restart(&scope->inlet, first_frame);
    crt_channels_restart(&scope->channels, first_frame);
    crt_timebase_restart(&scope->timebase);
    scope->time_s = (double)first_frame / scope->inlet.signal.rate_hz;
    scope->span = (crt_stroke){.start_s = scope->time_s, .end_s = scope->time_s};
}

void crt_scope_follow(crt_scope *scope, const crt_scope *leader, double from_s) {
    crt_scope_hold(scope, leader->record);
    crt_timebase_follow(&scope->timebase, &leader->timebase, from_s);
    /* A single sweep from before these samples must not run again in them. */
    scope->timebase.spent = leader->timebase.spent && leader->timebase.start_s < scope->time_s;
}

static int64_t frame_at(const crt_scope *scope, double time_s) {
    return (int64_t)floor(CRT_CLAMP(time_s * scope->inlet.signal.rate_hz, -1, 0x1p60));
}

int64_t crt_scope_lead_in_frame(const crt_scope *scope, double time_s) {
    if (scope->mode != CRT_MODE_XY && !scope->record)
        return 0;
    int64_t frame =
        frame_at(scope, time_s - crt_channels_memory_s(&scope->settings)) - (int64_t)2 * CRT_SINC_REACH;
    return CRT_MAX(frame, 0);
}

int64_t crt_scope_frames_wanted(const crt_scope *scope, double until_s) {
    int64_t wanted = frame_at(scope, until_s) + CRT_SINC_REACH + 3 - scope->inlet.end_frame;
    return scope->inlet.finished ? 0 : CRT_MAX(wanted, 0);
}

bool crt_scope_push(crt_scope *scope, const float *frames, size_t count, crt_error *err) {
    if (scope->record) {
        scope->inlet.end_frame += (int64_t)count;
        return true;
    }
    return crt_inlet_push(&scope->inlet, &scope->settings, frames, count, scope->channels.frame) ||
           crt_fail(err, "out of memory for %zu more samples", count);
}

void crt_scope_finish(crt_scope *scope) {
    crt_inlet_finish(&scope->inlet);
}

double crt_scope_time_s(const crt_scope *scope) {
    return scope->time_s;
}

/* Stands between the tube and the viewer until the beam has been seen. */
static void observe(void *context, const crt_stroke *stroke) {
    crt_scope *scope = context;
    if (stroke->z_from + stroke->z_to > 0) {
        scope->seen.lit = true;
        bool inside = true;
        for (int axis = CRT_X; axis <= CRT_Y; axis++)
            inside &= fabs(stroke->div[axis].c0) - crt_cubic_reach(stroke->div[axis]) <
                      scope->pen.half_view_div[axis];
        scope->seen.on_screen |= inside;
    }
    if (scope->seen.on_screen)
        scope->tube.screen = scope->viewer;
    scope->viewer.take(scope->viewer.context, stroke);
}

static void note_sample(crt_scope *scope, const crt_sample *sample) {
    scope->seen.samples |= !sample->missing;
    scope->seen.signal |= !sample->missing && !sample->silent;
    scope->seen.z |= sample->z > 0;
}

static bool next_span(crt_scope *scope) {
    crt_channels *channels = &scope->channels;
    int64_t frame = channels->frame;
    int step = channels->step;
    bool begins_step = channels->progress == 0;
    if (!crt_channels_next(channels, &scope->inlet, &scope->span))
        return false;
    scope->span_frame = frame;
    if (scope->mode != CRT_MODE_XY && begins_step) {
        crt_pickoff pickoff = crt_channels_pickoff(channels, frame, step, scope->inlet.signal.rate_hz);
        crt_timebase_begin_step(&scope->timebase, &pickoff);
    }
    return true;
}

static void show(crt_scope *scope, const crt_stroke *outputs, double grain_div) {
    if (scope->mode == CRT_MODE_XY)
        crt_tube_take(&scope->tube, outputs);
    else
        crt_timebase_run(&scope->timebase, outputs, grain_div,
                         (crt_stroke_sink){crt_tube_take, &scope->tube});
}

static void run_stored(crt_scope *scope, double until_s, bool seen) {
    if (seen)
        crt_storage_run(&scope->storage, scope->time_s, until_s,
                        (crt_stroke_sink){crt_tube_take, &scope->tube});
    scope->time_s = fmax(scope->time_s, until_s);
    scope->seen.samples = scope->seen.signal = scope->seen.z = true;
}

static void run(crt_scope *scope, double until_s, double grain_div, crt_stroke_sink viewer) {
    scope->viewer = viewer;
    scope->tube.screen = (crt_stroke_sink){observe, scope};
    if (scope->record) {
        run_stored(scope, until_s, isfinite(grain_div));
        return;
    }
    const crt_stroke *outputs = &scope->span;
    for (int64_t noted_frame = INT64_MIN; scope->time_s < until_s;) {
        if (outputs->end_s <= scope->time_s) {
            if (next_span(scope))
                continue;
            if (scope->inlet.finished)
                scope->time_s = until_s;
            return;
        }
        if (noted_frame != scope->span_frame) {
            noted_frame = scope->span_frame;
            note_sample(scope, crt_inlet_at(&scope->inlet, noted_frame));
        }
        if (outputs->start_s == scope->time_s && outputs->end_s <= until_s) {
            show(scope, outputs, grain_div);
        } else {
            crt_stroke part = crt_stroke_between(outputs, scope->time_s, fmin(outputs->end_s, until_s));
            show(scope, &part, grain_div);
        }
        scope->time_s = CRT_MIN(outputs->end_s, until_s);
    }
}

static void ignore(void *context, const crt_stroke *stroke) {
    (void)context, (void)stroke;
}

static void run_unseen(crt_scope *scope, double until_s) {
    run(scope, until_s, INFINITY, (crt_stroke_sink){ignore, NULL});
}

/* A sweep depends on every earlier trigger, but on nothing that the amplifiers did before they last settled.
 */
static void follow_triggers(crt_scope *scope, int64_t until_frame) {
    crt_channels *channels = &scope->channels;
    double rate_hz = scope->inlet.signal.rate_hz;
    int64_t frame = channels->frame + 1;
    if (frame >= until_frame)
        return;
    run_unseen(scope, (double)frame / rate_hz);
    if (channels->frame != frame)
        return; /* The inlet has run dry. */
    for (; frame < until_frame && crt_channels_pass(channels, &scope->inlet); frame++)
        for (int step = 0; step < channels->step_count; step++) {
            crt_pickoff pickoff = crt_channels_pickoff(channels, frame, step, rate_hz);
            crt_timebase_pass(&scope->timebase, &pickoff);
        }
    scope->time_s = (double)frame / rate_hz;
}

void crt_scope_skip(crt_scope *scope, double until_s) {
    const crt_channel *channel = &scope->channels.channel[CRT_A];
    bool settles = channel->stepper.step_s == 0; /* With a fixed Euler step it may ring for ever. */
    if (scope->mode != CRT_MODE_XY && !scope->record && settles)
        follow_triggers(scope,
                        frame_at(scope, until_s - crt_amplifier_memory_s(&channel->amplifier.settings)) - 1);
    run_unseen(scope, until_s);
}

bool crt_scope_draw_frames(crt_scope *scope, double until_s, int64_t frame_count, crt_segments *segments,
                           crt_error *err) {
    crt_pen_begin_frame(&scope->pen, until_s, frame_count, segments);
    run(scope, until_s, 2 * scope->pen.spot_div, (crt_stroke_sink){crt_pen_take, &scope->pen});
    return (crt_pen_end_frame(&scope->pen) && scope->stored_whole) ||
           crt_fail(err, "out of memory for one frame's path; raise --fps");
}

bool crt_scope_draw(crt_scope *scope, double until_s, crt_segments *segments, crt_error *err) {
    return crt_scope_draw_frames(scope, until_s, 1, segments, err);
}

typedef struct probe {
    crt_beam_point *next, *end;
} probe;

static void sample_stroke(void *context, const crt_stroke *stroke) {
    probe *points = context;
    for (; points->next < points->end && points->next->time_s < stroke->end_s; points->next++) {
        crt_beam_point *point = points->next;
        double s = fmax((point->time_s - stroke->start_s) / (stroke->end_s - stroke->start_s), 0);
        point->x_div = (float)crt_cubic_at(stroke->div[CRT_X], s);
        point->y_div = (float)crt_cubic_at(stroke->div[CRT_Y], s);
        point->intensity = (float)(stroke->z_from + (stroke->z_to - stroke->z_from) * s);
    }
}

void crt_scope_trace(crt_scope *scope, crt_beam_point *points, size_t count) {
    if (count == 0)
        return;
    probe waiting = {points, points + count};
    /* The number after 0 is denormal, and audio programs have the processor take those for 0. */
    double until_s = fmax(nextafter(points[count - 1].time_s, INFINITY), DBL_MIN);
    run(scope, until_s, 0, (crt_stroke_sink){sample_stroke, &waiting});
    for (; waiting.next < waiting.end; waiting.next++) /* Past the source's end. */
        *waiting.next = (crt_beam_point){.time_s = waiting.next->time_s};
}

void crt_scope_rearm(crt_scope *scope) {
    scope->timebase.spent = false;
}

static crt_beam_state beam_state(const crt_scope *scope) {
    const observed *seen = &scope->seen;
    if (!seen->samples)
        return CRT_BEAM_NO_SAMPLES;
    if (!seen->z || scope->settings.intensity == 0)
        return CRT_BEAM_BLANKED;
    if (!seen->lit && scope->record && scope->storage.triggered)
        return CRT_BEAM_OFF_SCREEN;
    if (!seen->lit && scope->timebase.spent)
        return CRT_BEAM_SINGLE_SPENT;
    if (seen->lit && !seen->on_screen)
        return CRT_BEAM_OFF_SCREEN;
    if (!seen->signal)
        return CRT_BEAM_SILENT;
    return seen->lit ? CRT_BEAM_DRAWING : CRT_BEAM_UNTRIGGERED;
}

crt_scope_status crt_scope_take_status(crt_scope *scope) {
    crt_scope_status status = {
        .beam = beam_state(scope),
        .mode = scope->mode,
        .triggered = scope->mode != CRT_MODE_XY && crt_timebase_is_triggered(&scope->timebase, scope->time_s),
        .bad_frames = scope->inlet.bad_frames,
    };
    if (scope->record) {
        status.triggered = scope->storage.triggered;
        status.bad_frames = scope->record->bad_frames;
    }
    scope->seen = (observed){0};
    return status;
}

const char *crt_beam_explanation(crt_beam_state state) {
    switch (state) {
    case CRT_BEAM_DRAWING:
        break;
    case CRT_BEAM_NO_SAMPLES:
        return "no samples are reaching the scope";
    case CRT_BEAM_SILENT:
        return "the input is silent";
    case CRT_BEAM_OFF_SCREEN:
        return "the beam is off the screen; check volts/div and position";
    case CRT_BEAM_BLANKED:
        return "the beam is blanked by Z or the intensity control";
    case CRT_BEAM_UNTRIGGERED:
        return "the sweep is not triggered; check the trigger level";
    case CRT_BEAM_SINGLE_SPENT:
        return "the single sweep has run";
    }
    return NULL;
}
