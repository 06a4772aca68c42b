/* A sliding window on a source's beam. It only reads forward, so it suits pipes and devices too. */
#pragma once

#include "base/source.h"
#include "sim/settings.h"
#include "sim/wiring.h"

enum { CRT_Z = CRT_Y + 1, CRT_AXIS_COUNT = CRT_Z, CRT_PLANE_COUNT };

/* Z is 0 to 1, or this where a sample was missing or absurd; X and Y then hold their last good values. */
#define CRT_BAD_Z (-1.0F)

/* Below this Z, the beam counts as blanked. */
#define CRT_DARK_Z 0.1F

typedef struct crt_beam_input {
    crt_source *source; /* It is read from where it stands, which is frame 0, and is left open. */
    crt_wiring wiring;
    double duration_s; /* The most to read. May be infinite. */
} crt_beam_input;

typedef struct crt_track {
    crt_beam_input input;
    int64_t first, end; /* The frames held. CRT_SINC_TAPS more are valid before them, and after the last. */
    bool ended;

    int64_t wanted_from, capacity;
    float *planes[CRT_PLANE_COUNT], *interleaved;
} crt_track;

/* Reads until the track holds the frames before `end`, or its source ends. A new track is all zero but for
 * its input. */
bool crt_track_fill(crt_track *track, int64_t end, crt_error *err);

/* Allows the frames before this one to be dropped. */
void crt_track_forget(crt_track *track, int64_t frame);

void crt_track_release(crt_track *track);

/* Valid until the next fill. */
const float *crt_track_at(const crt_track *track, int plane, int64_t frame);

/* The beam at frames `from`, `from + step` and so on, which need not be whole. X and Y are reconstructed as
 * a sound card would, and Z is the nearest sample. Beyond the frames held, the nearest one stands. */
void crt_track_sample(const crt_track *track, double from, double step, int count,
                      float *const planes[CRT_PLANE_COUNT]);

static inline bool crt_track_has(const crt_track *track, crt_role role) {
    return track->input.wiring.channel[role] != CRT_UNWIRED;
}
