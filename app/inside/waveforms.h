/* The recent past of the beam. Two scopes run beside the one that draws the screen, on the same samples: its
 * twin, and one whose amplifiers are perfect. */
#pragma once

#include "app/shared/history.h"
#include "sim/scope.h"

enum { CRT_WAVE_POINTS = 384, CRT_KEPT_POINTS = 2 * CRT_WAVE_POINTS };

typedef enum crt_wave_kind { CRT_ASKED, CRT_REACHED } crt_wave_kind;

/* The samples at hand, and how far the screen has got with them. */
typedef struct crt_moment {
    const crt_settings *settings; /* As the screen's scope has them, so with slow motion applied. */
    double speed, now_s;
    bool paused;
    crt_signal signal;
    const crt_history *history;
    bool ended;              /* No frame will follow these. */
    const crt_scope *leader; /* The screen's scope, whose sweeps are to be matched. */
} crt_moment;

/* Positions are along the electrodes' axes, so without the trace rotation. All zero is a dark screen. */
typedef struct crt_waveforms {
    double step_s, sample_rate_hz, frame_s;
    crt_mode mode;
    crt_beam_point past[2][CRT_KEPT_POINTS]; /* For each crt_wave_kind, `step_s` apart, the latest last. */
    crt_beam_point now[2];
    int first_shown;              /* CRT_WAVE_POINTS from here look most like the last that were shown. */
    bool followable;              /* The spot is slow enough for the eye, so the latest points are shown. */
    double writing_speed_m_per_s; /* Its mean while lit; the present one when followable. */
} crt_waveforms;

/* It must start all zero. */
typedef struct crt_wave_tracer {
    crt_waveforms waves;
    crt_scope *scopes[2];
    float div_per_s[CRT_KEPT_POINTS]; /* At each reached point; negative where it is blanked. */
    crt_settings settings;
    int64_t next_frame, next_point;
    double now_s;
} crt_wave_tracer;

bool crt_wave_tracer_follow(crt_wave_tracer *tracer, const crt_moment *moment, crt_error *err);

/* Releases it. It may be used again, for any source. */
void crt_wave_tracer_reset(crt_wave_tracer *tracer);

static inline float crt_point_div(const crt_beam_point *point, int axis) {
    return axis == CRT_X ? point->x_div : point->y_div;
}
