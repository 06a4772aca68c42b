/* A recording, with the stimulus laid beside it frame for frame. */
#pragma once

#include "loopback/analysis/timeline.h"

/* Why a frame is of no use in measuring the path. */
enum { CRT_NEAR_JUMP = 1, CRT_NEAR_SILENCE = 2 };

/* With less headroom than this, the slow tones clip too. */
#define CRT_OVERLOADED 0.33

typedef struct crt_take {
    double rate_hz;
    crt_score score;
    crt_take_timeline timeline;
    crt_stereo heard; /* With any swap undone. */
    crt_stereo sent;
    unsigned char *doubts;
    double headroom[2]; /* See crt_leftover_headroom. */
} crt_take;

typedef struct crt_frame_span {
    size_t start, end;
} crt_frame_span;

/* The frames from start to end that the take has. */
crt_frame_span crt_take_span(const crt_take *take, double start, double end);

/* The frames that hold a section of the stimulus. */
crt_frame_span crt_take_section(const crt_take *take, crt_score_section section);

/* Fills `sent` from the timeline, and doubts what lies between and near the ends of its runs. */
void crt_take_align(const crt_take *take);

/* Doubts a span, and as much to either side as a path's filters smear an edge. */
void crt_take_doubt(const crt_take *take, crt_frame_span span, unsigned char doubt);

/* Moves *start on to the next `count` frames before `end` of which none is in doubt, if there are any. */
bool crt_take_next_sound(const crt_take *take, size_t *start, size_t count, size_t end);
