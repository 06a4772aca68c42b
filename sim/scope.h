/* The instrument: samples in, beam out. Time is the source's own, with frame n at n / rate, and nothing
 * depends on how the samples are cut into blocks. One thread at a time may use a scope.
 *
 *     while (crt_scope_frames_wanted(scope, end_s) > 0)
 *         crt_scope_push(scope, ...);      // Or crt_scope_finish(scope) at the source's end.
 *     crt_scope_draw(scope, end_s, &segments, &err);
 */
#pragma once

#include "sim/segment.h"
#include "sim/settings.h"
#include "sim/wiring.h"

#include <stdint.h>

typedef struct crt_record crt_record;

typedef struct crt_signal {
    double rate_hz;
    int channel_count;
    crt_wiring wiring;
} crt_signal;

typedef struct crt_beam_point {
    double time_s;
    float x_div, y_div, intensity;
} crt_beam_point;

/* Why the screen shows what it does. */
typedef enum crt_beam_state {
    CRT_BEAM_DRAWING,
    CRT_BEAM_NO_SAMPLES, /* A gap, or the source has ended. */
    CRT_BEAM_SILENT,     /* Every input that is shown stands at zero. */
    CRT_BEAM_OFF_SCREEN,
    CRT_BEAM_BLANKED,      /* By Z, or by the intensity control. */
    CRT_BEAM_UNTRIGGERED,  /* The sweep is waiting for a trigger. */
    CRT_BEAM_SINGLE_SPENT, /* The single sweep has run. */
} crt_beam_state;

/* Why the screen is dark or shows only a dot, as a lower-case clause. NULL for CRT_BEAM_DRAWING. */
const char *crt_beam_explanation(crt_beam_state state);

typedef struct crt_scope_status {
    crt_beam_state beam; /* Over the time since the status was last taken. */
    crt_mode mode;       /* Never CRT_MODE_AUTO. */
    bool triggered;
    int64_t bad_frames; /* NaN, infinite or beyond 1 kV, since the scope was created. */
} crt_scope_status;

/* What CRT_MODE_AUTO means for this wiring. Other modes stand. */
crt_mode crt_mode_in_use(crt_mode mode, const crt_wiring *wiring);

typedef struct crt_scope crt_scope;

/* Fails if the wiring names a channel that the signal lacks. */
crt_scope *crt_scope_create(const crt_settings *settings, const crt_signal *signal, crt_error *err);
void crt_scope_destroy(crt_scope *scope);

/* Makes `copy` go on exactly as `scope` would. Neither may hold a record. False when memory runs out. */
bool crt_scope_copy(crt_scope *copy, const crt_scope *scope);

/* From now on the scope shows this record, which must last while the beam runs, and frames only keep time.
 * NULL changes nothing. */
void crt_scope_hold(crt_scope *scope, const crt_record *record);

/* How long the beam takes to redraw that record. 0 without one. */
double crt_scope_lap_s(const crt_scope *scope);

/* Turns the knobs while the beam runs. */
void crt_scope_configure(crt_scope *scope, const crt_settings *settings);

/* Forgets the past: the next frame pushed is the source's frame `first_frame`. */
void crt_scope_restart(crt_scope *scope, int64_t first_frame);

/* After a restart, puts the sweeps from `from_s` on where `leader` had them in the same samples. It holds the
 * same record, if any. */
void crt_scope_follow(crt_scope *scope, const crt_scope *leader, double from_s);

/* The latest frame to restart at such that the beam from `time_s` on is as if it had run from frame 0.
 * A sweep depends on every earlier trigger, so there this is 0. */
int64_t crt_scope_lead_in_frame(const crt_scope *scope, double time_s);

/* How many more frames must be pushed before the beam can reach `until_s`. 0 after crt_scope_finish. */
int64_t crt_scope_frames_wanted(const crt_scope *scope, double until_s);

/* Queues interleaved frames. They are kept until the beam has passed them. */
bool crt_scope_push(crt_scope *scope, const float *frames, size_t count, crt_error *err);

/* No more frames will come: the beam goes dark where they end, and time can go on for ever. */
void crt_scope_finish(crt_scope *scope);

/* The time that the beam has reached. */
double crt_scope_time_s(const crt_scope *scope);

/* Each of the next four moves the beam on. The frames that it wants must have been pushed. */

/* Runs to `until_s` unseen. */
void crt_scope_skip(crt_scope *scope, double until_s);

/* Replaces `segments` with the path up to `until_s`, the end of a frame that lasts 1 / fps. */
bool crt_scope_draw(crt_scope *scope, double until_s, crt_segments *segments, crt_error *err);

/* The same for the `frame_count` frames that end at `until_s`, with phases counted from the last of them.
 * Ages are told apart only as finely as in one frame that long. */
bool crt_scope_draw_frames(crt_scope *scope, double until_s, int64_t frame_count, crt_segments *segments,
                           crt_error *err);

/* Fills in where the beam was at each point's time_s. Times must rise, from crt_scope_time_s on. */
void crt_scope_trace(crt_scope *scope, crt_beam_point *points, size_t count);

/* Lets a single sweep run once more. */
void crt_scope_rearm(crt_scope *scope);

crt_scope_status crt_scope_take_status(crt_scope *scope);
