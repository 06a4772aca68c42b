/* Where a signal starts and stops moving. */
#pragma once

#include "loopback/beam/track.h"

typedef struct crt_onset {
    int64_t frame;
    float excursion; /* How far the beam goes from where it rested. */
    float peak;      /* How far it goes from the centre. */
} crt_onset;

/* Reads past any length of rest, in which the beam moves less than `least_excursion`, and then holds
 * `window` frames from the onset. A signal that never moves that far is judged by its last window. */
bool crt_onset_find(crt_track *track, float least_excursion, int64_t window, crt_onset *onset,
                    crt_error *err);

/* The first frame, no sooner than `earliest`, from which the beam rests until `last`. */
int64_t crt_rest_start(const crt_track *track, const crt_onset *onset, int64_t earliest, int64_t last);
