/* The files in this folder are compiled both as C and as GLSL, so they are written for one pixel and use no
 * pointers. This is C's half of the few words that differ, with render/lanes.h; shaders/prelude.glsl is the
 * other. */
#pragma once

#include <math.h>

#define CRT_FN static inline __attribute__((always_inline))
#define crt_abs fabsf
#define crt_floor floorf
typedef unsigned crt_uint;

CRT_FN float crt_min(float a, float b) {
    return a < b ? a : b;
}

CRT_FN float crt_max(float a, float b) {
    return a > b ? a : b;
}

#define crt_to_float(value) ((float)(int)(value))
#define crt_to_uint(value) ((crt_uint)(int)(value))
