/* Lists of transform functions: their matrices and their interpolation (CSS Transforms 1 and 2). */
#pragma once

#include "generator/svg/affine.h"
#include "generator/svg/value.h"

/* A function is a letter of the value's form, and CRT_TRANSFORM_NUMBERS numbers. Angles are in degrees. */
enum {
    CRT_TRANSLATE = 't',    /* Lengths x, y and z. */
    CRT_SCALE = 's',        /* x, y, z. */
    CRT_ROTATE = 'r',       /* The angle and a unit axis. */
    CRT_ROTATE_ABOUT = 'o', /* The angle and a centre. */
    CRT_SKEW = 'k',         /* The angles along x and y, as for the next two. */
    CRT_SKEW_X = 'x',
    CRT_SKEW_Y = 'y',
    CRT_PERSPECTIVE_FUNCTION = 'p', /* The inverse of the distance. */
    CRT_MATRIX = 'm' /* CRT_MATRIX_NUMBERS instead: 4 columns, then the shifts per box width and height. */
};
enum { CRT_TRANSFORM_NUMBERS = 6, CRT_MATRIX_NUMBERS = 22 };

/* The product of several lists, flattened to the plane. Percentages refer to `box`. */
crt_affine crt_transform_flatten(const crt_svg_value *const *lists, size_t count, crt_xy box);

const crt_svg_value *crt_transform_join(crt_arena *arena, const crt_svg_value *a, const crt_svg_value *b);

/* NULL if it would need to decompose a singular matrix. */
const crt_svg_value *crt_transform_mix(crt_arena *arena, const crt_svg_value *a, const crt_svg_value *b,
                                       double progress);
