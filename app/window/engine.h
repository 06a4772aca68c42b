/* The live scope without its window: a player feeds a scope, whose frames a renderer exposes. */
#pragma once

#include "app/shared/history.h"
#include "app/shared/input.h"
#include "app/window/pacer.h"
#include "capture/player.h"
#include "render/renderer.h"

/* Set `renderer`, which stays the caller's, and zero the rest. Configure it before anything else. */
typedef struct crt_engine {
    crt_renderer *renderer;
    crt_settings settings; /* As the scope and renderer have them, with slow motion applied. */
    crt_transport transport;
    crt_pacer pacer;
    crt_segments segments;
    double beam_mm_per_s; /* On average, in the last frame. */

    crt_player *player; /* NULL until there is a source. */
    crt_scope *scope;
    crt_signal signal;
    const crt_record *record; /* What the scope holds, or NULL. */
    crt_source_kind kind;
    crt_history history;
    int64_t replay_floor; /* Frames before this belong to another place in the source. */
    double time_s;        /* Where the last frame ended, counted in the frames taken from the player. */

    uint64_t revision;   /* Counts the pictures. */
    bool seeking;        /* While paused, what arrives leads up to the new position. */
    bool awaits_samples; /* They are a scene's, and more are to come, so the old picture stays. */
    bool stale;          /* The phosphor does not show the present settings. */
    double replay_due_s; /* When a hasty replay is done again with its whole afterglow, or 0. */
    bool shows_replay;
    crt_scope_status replayed; /* Of the picture, while it shows a replay. */
} crt_engine;

void crt_engine_release(crt_engine *engine);

/* Takes over the source, also on failure, which leaves the old one playing. */
bool crt_engine_play(crt_engine *engine, const crt_wired_source *input, crt_player_span span, crt_error *err);

/* Cheap when nothing has changed. `settings->fps` counts frames in a second of the viewer's time. */
bool crt_engine_configure(crt_engine *engine, const crt_settings *settings, const crt_transport *transport,
                          double display_hz, crt_error *err);

/* It also holds for the next source, from its first frame. crt_engine_configure leaves it alone. */
void crt_engine_set_tap(crt_engine *engine, crt_tap tap);

void crt_engine_seek(crt_engine *engine, double position_s);

/* Exposes the frames that are due, and says whether the renderer has a new picture. */
bool crt_engine_advance(crt_engine *engine, double now_s, bool *changed, crt_error *err);

/* When there will next be something to do: infinity while paused and up to date. */
double crt_engine_next_s(const crt_engine *engine);

/* Up to `duration_s` of the latest frames. */
const float *crt_engine_recent(const crt_engine *engine, double duration_s, size_t *count);
