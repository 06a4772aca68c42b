/* Hands the afterglow from one plan to the next, across a change of size, frame rate or persistence. A plane
 * holds light for each square millimetre and second, so its values hold good and only their places change. */
#pragma once

#include "render/plan.h"

typedef struct crt_handover {
    int heir[CRT_MAX_PLANES]; /* The new plane that takes each old one's light, or -1. */
    float stretch[2];         /* The new view's width and height over the old one's. Both are centred. */
} crt_handover;

/* Fills in the halo and tiles of a plan that has just been made, and says what to do with the pixels. Both
 * plans have the same phosphor and kind of beam. */
crt_handover crt_hand_over(const crt_plan *from, crt_plan *to);
