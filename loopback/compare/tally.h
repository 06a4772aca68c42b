/* Adds up the differences between aligned blocks, and explains them. */
#pragma once

#include "loopback/compare/compare.h"
#include "loopback/compare/moments.h"

typedef struct crt_tally {
    crt_moments moments;
    double distance_squared, worst_squared;
    int64_t frames, worst_frame, bad_frames;
    crt_exposure light[CRT_SIDE_COUNT], *pictures;
} crt_tally;

/* `pictures` is NULL or one for each side. Release the tally even if this fails. */
bool crt_tally_start(crt_tally *tally, double extent, crt_exposure *pictures, crt_error *err);
void crt_tally_release(crt_tally *tally);

void crt_tally_add(crt_tally *tally, crt_block *block, const crt_moments *moments, int64_t frame);

/* Fills in the distances, the light and the fit, but no times. Call it once. */
void crt_tally_finish(crt_tally *tally, crt_comparison *result);
