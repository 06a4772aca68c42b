/* What the beam did during one frame: the input of every renderer. */
#pragma once

#include "base/memory.h"
#include "sim/tint.h"

/* A straight stretch at constant speed, in mm from the centre of the screen, +Y up. */
typedef struct crt_segment {
    float from_mm[2], to_mm[2];
    float dwell_s; /* Its duration times the beam current, so seconds of beam at Z = 1. */
    float phase;   /* When its middle was drawn: 0 at the frame's start, 1 at its end, -1 a frame earlier. */
    crt_tint tint;
} crt_segment;

typedef CRT_ARRAY(crt_segment) crt_segments;
