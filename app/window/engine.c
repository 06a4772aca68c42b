#include "app/window/engine.h"

#include "base/numeric.h"
#include "platform/clock.h"
#include "sim/phosphor.h"

#include <stdlib.h>
#include <string.h>

enum { HASTY_REPLAY_FRAMES = 6, WHOLE_REPLAY_FRAMES = 180, MOST_TICKS_AT_ONCE = 3 };
/* Behind time, one frame stands in for the dropped ones and the next is shown. Decay costs time too. */
enum { LATE_FRAMES = 2, MOST_DECAYED_FRAMES = 15 };
static const double REPLAY_SETTLE_S = 0.3, WHOLE_REPLAY_BUDGET_S = 0.4;
static const double BRIDGED_DIV = 5, BRIDGED_MM = 200, BRIDGED_FRAMES = 15;
static const double LEAD_IN_S = 0.3, LEAD_IN_DIV = 30; /* Time for coupling and trigger to settle. */

static void drop_source(crt_engine *engine) {
    crt_player_destroy(engine->player);
    crt_scope_destroy(engine->scope);
    free(engine->history.samples);
}

void crt_engine_release(crt_engine *engine) {
    drop_source(engine);
    free(engine->segments.items);
}

bool crt_engine_play(crt_engine *engine, const crt_wired_source *input, crt_player_span span,
                     crt_error *err) {
    crt_source *source = input->source;
    crt_engine next = *engine;
    next.signal = input->signal;
    next.record = input->record;
    next.kind = source->kind;
    next.player = NULL;
    next.history = (crt_history){0};
    next.time_s = 0;
    next.replay_floor = 0;
    next.transport.paused = true; /* Until the caller has said whether this kind of source is heard. */
    next.scope = crt_scope_create(&engine->settings, &input->signal, err);
    if (next.scope && crt_history_create(&next.history, source->rate_hz, source->channel_count, err)) {
        crt_scope_hold(next.scope, next.record);
        next.player = crt_player_create(source, span, input->heard, &next.transport, err);
    } else {
        crt_error_place(err, "%s", source->name);
        source->close(source);
    }
    drop_source(next.player ? engine : &next);
    if (next.player)
        *engine = next;
    return next.player != NULL;
}

static bool same_transport(const crt_transport *a, const crt_transport *b) {
    return a->paused == b->paused && a->loop == b->loop && a->audible == b->audible &&
           a->volume == b->volume && a->speed == b->speed && a->is_driven == b->is_driven;
}

static bool same_settings(const crt_settings *a, const crt_settings *b) {
    return crt_params_equal(crt_settings_table, a, b) && crt_same_size(a->size, b->size);
}

void crt_engine_set_tap(crt_engine *engine, crt_tap tap) {
    engine->transport.tap = tap;
    if (engine->player)
        crt_player_set_transport(engine->player, &engine->transport);
}

bool crt_engine_configure(crt_engine *engine, const crt_settings *settings, const crt_transport *transport,
                          double display_hz, crt_error *err) {
    if (!same_transport(&engine->transport, transport)) {
        crt_tap tap = engine->transport.tap;
        engine->transport = *transport;
        crt_engine_set_tap(engine, tap);
    }

    double speed = engine->kind == CRT_SOURCE_LIVE ? 1 : transport->speed;
    crt_settings slowed = *settings;
    crt_settings_slow_down(&slowed, speed);
    engine->pacer.tick_hz = fmin(settings->fps, display_hz);
    engine->pacer.frames_per_tick = settings->fps / engine->pacer.tick_hz;
    engine->pacer.burst_frames = engine->player ? slowed.fps / engine->signal.rate_hz : 0;
    if (same_settings(&slowed, &engine->settings))
        return true;

    engine->stale |= transport->paused;
    engine->settings = slowed;
    if (engine->scope)
        crt_scope_configure(engine->scope, &slowed);
    return engine->renderer->configure(engine->renderer, &slowed, err);
}

void crt_engine_seek(crt_engine *engine, double position_s) {
    if (!engine->player)
        return;
    crt_player_seek(engine->player, position_s);
    engine->replay_floor = engine->history.end;
    engine->seeking = true;
    engine->awaits_samples = engine->kind == CRT_SOURCE_SCENE;
    engine->replay_due_s = crt_clock_now_s() + REPLAY_SETTLE_S;
}

static bool take_samples(crt_engine *engine, crt_error *err) {
    size_t room, count;
    do {
        float *frames = crt_history_room(&engine->history, &room);
        count = crt_player_take(engine->player, frames, room);
        engine->history.end += (int64_t)count;
        if (count > 0 && !crt_scope_push(engine->scope, frames, count, err))
            return false;
    } while (count == room);
    return true;
}

/* The furthest that the beam can go with the samples in hand. */
static double reachable_s(const crt_engine *engine) {
    double end = (double)engine->history.end, rate_hz = engine->signal.rate_hz;
    return (end - (double)crt_scope_frames_wanted(engine->scope, (end + 0.5) / rate_hz)) / rate_hz;
}

/* Dropped frames would leave a hole in the afterglow of a slow beam, so the next frame draws their path. */
static bool bridges(const crt_engine *engine, double gap_s) {
    const crt_settings *settings = &engine->settings;
    bool sweeps = crt_mode_in_use(settings->mode, &engine->signal.wiring) != CRT_MODE_XY;
    return gap_s < BRIDGED_FRAMES / settings->fps && (sweeps ? gap_s < BRIDGED_DIV * settings->time_per_div_s
                                                             : gap_s * engine->beam_mm_per_s < BRIDGED_MM);
}

static double length_mm(const crt_segments *segments) {
    double sum = 0;
    for (const crt_segment *part = segments->items; part < segments->items + segments->count; part++) {
        float x = part->to_mm[CRT_X] - part->from_mm[CRT_X], y = part->to_mm[CRT_Y] - part->from_mm[CRT_Y];
        sum += sqrtf(x * x + y * y);
    }
    return sum;
}

/* Exposes the frame that ends at `end_s`. The afterglow decays through the `dropped` frames before it, and
 * it stands in for their light, so that a steady picture does not dim. */
static bool expose_frame(crt_engine *engine, crt_scope *scope, double end_s, int64_t dropped,
                         crt_error *err) {
    double from_s = end_s - (1 + 1e-9) / engine->settings.fps;
    bool bridged = bridges(engine, from_s - crt_scope_time_s(scope));
    if (!bridged)
        crt_scope_skip(scope, from_s);
    int64_t frame_count = CRT_MAX(llround((end_s - crt_scope_time_s(scope)) * engine->settings.fps), 1);
    if (!crt_scope_draw_frames(scope, end_s, frame_count, &engine->segments, err))
        return false;
    engine->beam_mm_per_s = length_mm(&engine->segments) * engine->settings.fps / (double)frame_count;
    for (int64_t i = 0; i < dropped; i++)
        if (!engine->renderer->expose(engine->renderer, &(crt_segments){0}, err))
            return false;
    if (dropped > 0 && !bridged) {
        float weight = (float)crt_phosphor_frames_held(&engine->settings, dropped + 1);
        for (size_t i = 0; i < engine->segments.count; i++)
            engine->segments.items[i].dwell_s *= weight;
    }
    return engine->renderer->expose(engine->renderer, &engine->segments, err);
}

/* Exposes the `count` frames that end at time_s. Past the budget it skips to the last few. */
static bool expose(crt_engine *engine, crt_scope *scope, int64_t count, int64_t last_few, double budget_s,
                   crt_error *err) {
    double give_up_s = crt_clock_now_s() + budget_s;
    for (int64_t left = count; left > 0; left--) {
        int64_t dropped = left > last_few && crt_clock_now_s() >= give_up_s ? left - last_few : 0;
        left -= dropped;
        if (!expose_frame(engine, scope, engine->time_s - (double)(left - 1) / engine->settings.fps,
                          CRT_MIN(dropped, MOST_DECAYED_FRAMES), err))
            return false;
    }
    return true;
}

/* Draws the present picture afresh from the history. A scope of its own leaves the live one undisturbed. */
static bool replay(crt_engine *engine, int64_t most_frames, crt_error *err) {
    const crt_settings *settings = &engine->settings;
    const crt_history *history = &engine->history;
    crt_scope *scope = crt_scope_create(settings, &engine->signal, err);
    if (!scope)
        return false;
    crt_scope_hold(scope, engine->record);
    double frames = fmin(ceil(crt_phosphor_memory_s(settings) * settings->fps) + 1, (double)most_frames);
    double rate_hz = engine->signal.rate_hz, from_s = engine->time_s - frames / settings->fps;
    /* The same start for every length of replay keeps a free-running sweep in one place. */
    double lead_in_s = engine->time_s - WHOLE_REPLAY_FRAMES / settings->fps;
    lead_in_s = fmax(lead_in_s, engine->time_s - crt_phosphor_memory_s(settings));
    double seen_from_s = lead_in_s - 2 / settings->fps;
    lead_in_s = seen_from_s - LEAD_IN_S - LEAD_IN_DIV * settings->time_per_div_s;
    int64_t first = CRT_MAX(crt_scope_lead_in_frame(scope, from_s), (int64_t)(lead_in_s * rate_hz));
    first = CRT_CLAMP(first, CRT_MAX(history->first, engine->replay_floor), history->end);
    frames = fmin(frames, ceil((engine->time_s - (double)first / rate_hz) * settings->fps));

    crt_scope_restart(scope, first);
    crt_scope_follow(scope, engine->scope, seen_from_s);
    engine->renderer->clear(engine->renderer);
    bool done = crt_scope_push(scope, crt_history_at(history, first), history->end - first, err);
    crt_scope_skip(scope, from_s);
    crt_scope_take_status(scope); /* The lead-in is no part of the picture. */
    done = done &&
           expose(engine, scope, (int64_t)fmax(frames, 1), HASTY_REPLAY_FRAMES, WHOLE_REPLAY_BUDGET_S, err);
    engine->replayed = crt_scope_take_status(scope);
    engine->shows_replay = true;
    crt_scope_destroy(scope);
    return done;
}

static bool advance_paused(crt_engine *engine, double now_s, bool *changed, crt_error *err) {
    if (engine->awaits_samples && !engine->stale)
        return true;
    if (engine->seeking && reachable_s(engine) > engine->time_s) {
        engine->time_s = reachable_s(engine);
        crt_scope_skip(engine->scope, engine->time_s);
        engine->stale = true;
    }
    bool settled = engine->replay_due_s > 0 && now_s >= engine->replay_due_s;
    if (!engine->stale && !settled)
        return true;
    *changed = true;
    engine->replay_due_s = engine->stale ? now_s + REPLAY_SETTLE_S : 0;
    return replay(engine, engine->stale ? HASTY_REPLAY_FRAMES : WHOLE_REPLAY_FRAMES, err);
}

static bool advance_running(crt_engine *engine, double now_s, bool *changed, crt_error *err) {
    engine->replay_due_s = 0;
    engine->seeking = false;
    if (engine->stale && !replay(engine, HASTY_REPLAY_FRAMES, err))
        return false;
    engine->shows_replay = false;
    crt_pacer *pacer = &engine->pacer;
    int64_t ready = (int64_t)floor((reachable_s(engine) - engine->time_s) * engine->settings.fps);
    int64_t count = crt_pacer_take(pacer, now_s, ready);
    *changed = engine->stale || count > 0;
    engine->time_s += (double)count / engine->settings.fps;
    bool is_late = (double)count > MOST_TICKS_AT_ONCE * pacer->frames_per_tick;
    return expose(engine, engine->scope, count, LATE_FRAMES, is_late ? 0 : 1 / pacer->tick_hz, err);
}

bool crt_engine_advance(crt_engine *engine, double now_s, bool *changed, crt_error *err) {
    *changed = false;
    if (!engine->player)
        return true;
    engine->awaits_samples = engine->awaits_samples && crt_player_get_status(engine->player).ahead_s < 0;
    bool done = take_samples(engine, err) &&
                (engine->transport.paused ? advance_paused : advance_running)(engine, now_s, changed, err);
    engine->stale = false;
    engine->revision += *changed;
    return done;
}

double crt_engine_next_s(const crt_engine *engine) {
    if (engine->player && !engine->transport.paused)
        return engine->pacer.next_s;
    return engine->replay_due_s > 0 ? crt_clock_now_s() + 1 / engine->pacer.tick_hz : INFINITY;
}

const float *crt_engine_recent(const crt_engine *engine, double duration_s, size_t *count) {
    const crt_history *history = &engine->history;
    int64_t first = history->end - (int64_t)(duration_s * engine->signal.rate_hz);
    first = CRT_MAX(first, CRT_MAX(history->first, engine->replay_floor));
    *count = history->end - first;
    return crt_history_at(history, first);
}
