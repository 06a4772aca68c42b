/* Easing functions (CSS Easing 1 and 2), which SMIL's splines and discrete steps are too. */
#pragma once

#include "generator/svg/reader.h"

typedef struct crt_easing {
    enum { CRT_EASE_LINEAR, CRT_EASE_BEZIER, CRT_EASE_STEPS, CRT_EASE_POINTS } kind;
    crt_xy controls[2];
    double steps;
    bool jumps_at_start, jumps_at_end;
    const crt_xy *points;
    size_t point_count;
} crt_easing;

/* NULL if the text is not valid. */
const crt_easing *crt_css_read_easing(crt_css_reader *reader, crt_span text);

/* `progress` is from 0 to 1. `before` holds back a jump at that very point, as while waiting for a delay. */
double crt_ease(const crt_easing *easing, double progress, bool before);
