/* Decides when queued frames become due. It reads no clock and has no threads: the caller passes the time.
 *
 *     queue.taken ...... due ...... head ...... read ahead ...... queue.written */
#pragma once

#include "base/source.h"
#include "capture/ring.h"

typedef struct crt_playhead {
    crt_ring queue;
    crt_source_kind kind;
    double rate_hz;
    double head;   /* A frame's number in the queue. */
    double rushed; /* Frames before this number are due as soon as they arrive. */
    double now_s;  /* Of the last advance. */
    double dry_s;  /* How long there has been nothing to play. */
    double owed;   /* The fraction of a blank frame that has yet to be queued. */
    bool behind;   /* The taker has missed frames. */
    bool cut;      /* The next take begins with a blank frame. */
    /* A live source keeps a cushion just deep enough for its bursts. */
    double watched_s, least_cushion_s, speed_trim;
} crt_playhead;

bool crt_playhead_create(crt_playhead *playhead, const crt_source *source, double now_s, crt_error *err);
void crt_playhead_destroy(crt_playhead *playhead);

typedef struct crt_pace {
    double speed;  /* 0 holds the head. */
    double heard;  /* The number of the frame that the speakers play now, or NaN to go by the clock. */
    bool finished; /* No more frames will come. */
} crt_pace;

void crt_playhead_advance(crt_playhead *playhead, double now_s, crt_pace pace);

/* Frames that are queued and not yet due. */
double crt_playhead_ahead(const crt_playhead *playhead);

/* Whether the wait for frames has lasted long enough to blank the screen. */
bool crt_playhead_is_stalled(const crt_playhead *playhead);

/* As crt_player_take. */
size_t crt_playhead_take(crt_playhead *playhead, float *frames, size_t capacity);

/* Forgets all that is queued, and marks a cut. The next `rushed_frames` to arrive are due at once. */
void crt_playhead_restart(crt_playhead *playhead, int64_t rushed_frames);

/* For when the source ends before all of those have arrived. */
void crt_playhead_end_rush(crt_playhead *playhead);
