/* Measures a signal path from a recording of the stimulus. docs/loopback-method.md says how. */
#pragma once

#include "loopback/path.h"
#include "loopback/stimulus.h"

/* One analysis looks no further into a recording than this. */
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

/* A longer recording is searched in stretches that start this far apart, and so overlap by more than the
 * stimulus. */
enum { CRT_SEARCH_STRIDE_S = CRT_LONGEST_RECORDING_S - 2 * CRT_STIMULUS_S };

/* Whether no later stretch can do better than the one that gave this path from `frame_count` frames. */
bool crt_search_is_over(const crt_path *path, size_t frame_count, double rate_hz);

/* Makes a stretch's times those of the recording. */
void crt_path_delay(crt_path *path, double delay_s);
