/* Measures a signal path from a recording of the stimulus. docs/loopback-method.md says how. */
#pragma once

#include "loopback/path.h"

/* The analysis looks no further into a recording than this, so there is no need to read more. */
enum { CRT_LONGEST_RECORDING_S = 30, CRT_CARD_POINTS = 2048 };

/* One round of the stimulus's test card, as X, Y pairs at even steps of time. */
typedef struct crt_card {
    bool heard; /* Otherwise only `sent` is filled. */
    float sent[CRT_CARD_POINTS][2];
    float received[CRT_CARD_POINTS][2]; /* As recorded, swap and offset included, less the pilot. */
} crt_card;

/* `frames` holds interleaved X and Y; give a mono recording a silent Y. Samples that are not finite count as
 * silence. `card` may be NULL. Fails only for a rate out of range or for lack of memory: a recording of
 * something else gives a path that is not `found`. The caller frees path->dropouts.items. */
bool crt_loopback_analyse(const float *frames, size_t frame_count, double rate_hz, crt_path *path,
                          crt_card *card, crt_error *err);
