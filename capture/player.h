/* Runs a source in real time for the window. A thread of its own does all the waiting, so no call here
 * blocks, whatever a pipe, decoder or sound server does. All calls come from one thread. */
#pragma once

#include "base/source.h"

/* Sees every frame that is read, also those of a paused live source. It runs on the player's thread, must not
 * wait, and is not called again once it has been replaced. */
typedef struct crt_tap {
    void (*take)(void *context, const float *frames, size_t count);
    void *context;
} crt_tap;

typedef struct crt_transport {
    bool paused, loop;
    bool audible;   /* Through the speakers, where there are any. Never for a live source. */
    double volume;  /* 0 to 1. */
    double speed;   /* 1e-4 to 1. Slow motion is silent. A live source ignores it. */
    bool is_driven; /* A hand is moving the scene, so a short delay matters more than keeping time. */
    crt_tap tap;    /* Optional. */
} crt_transport;

typedef enum crt_player_state {
    CRT_PLAYER_RUNNING,
    CRT_PLAYER_WAITING,     /* For a stalled pipe, or for the first samples. */
    CRT_PLAYER_DEVICE_LOST, /* It keeps trying, and resumes by itself. */
    CRT_PLAYER_ENDED,
    CRT_PLAYER_FAILED,
} crt_player_state;

typedef struct crt_player_status {
    crt_player_state state;
    double position_s, length_s; /* Within the source. The length is 0 while unknown. */
    double ahead_s;    /* How far past the position it has read. Negative while a paused seek is arriving. */
    bool sounding;     /* The speakers are playing it. */
    int64_t overruns;  /* Gaps in a live source. */
    crt_error message; /* The failure, or the source's notice, or "". */
} crt_player_status;

typedef struct crt_player_span {
    double start_s, duration_s; /* A duration of 0 runs to the end. */
} crt_player_span;

typedef struct crt_player crt_player;

/* Takes over the source, also on failure. `heard` are the channels for the left and right speakers. */
crt_player *crt_player_create(crt_source *source, crt_player_span span, const int heard[2],
                              const crt_transport *transport, crt_error *err);
/* Returns within half a second. */
void crt_player_destroy(crt_player *player);

/* Gives up to `capacity` of the frames that have become due, in order: those that the speakers have played,
 * or that the clock has passed. The flow is even, however bursty the source. Time never stops unless paused:
 * a lost device, a long stall and the time after the end arrive as NaN frames, so that the screen fades.
 * A caller that falls over 0.25 s behind is moved to the present with a NaN frame at the cut, except on a
 * pipe, which waits and loses nothing. Seeks and loops are marked in the same way. */
size_t crt_player_take(crt_player *player, float *frames, size_t capacity);

void crt_player_set_transport(crt_player *player, const crt_transport *transport);

/* Files and scenes only. While paused, the 0.3 s before the new position become due at once, to be shown. */
void crt_player_seek(crt_player *player, double position_s);

crt_player_status crt_player_get_status(crt_player *player);
