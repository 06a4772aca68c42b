/* Finds the delay between two signals by cross-correlation, under each of the eight swaps and mirrors. */
#pragma once

#include "loopback/compare/pair.h"

typedef struct crt_match {
    double lag;    /* Frames of the grid by which the capture is late. */
    double misfit; /* 1 less the correlation. */
    bool swapped, symmetric;
} crt_match;

typedef struct crt_searcher crt_searcher;

/* A probe is the stretch of one signal that is looked for in the other. Its length is a power of two. */
crt_searcher *crt_searcher_create(int probe_frames, crt_error *err);
void crt_searcher_destroy(crt_searcher *searcher);

/* Looks for each side's probe at `frame` up to `reach` frames later in the other side, as far as the tracks
 * hold. Among matches that are about as good, it takes the least rearranged and then the nearest, which is
 * what makes a periodic figure come out right. With no match, the lag is 0 and the misfit 1. */
crt_match crt_search(crt_searcher *searcher, const crt_side sides[CRT_SIDE_COUNT], int64_t frame,
                     int64_t reach);
