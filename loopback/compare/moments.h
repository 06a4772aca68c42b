/* A block of both signals, and the sums from which one is fitted to the other. Blanked frames are left out.
 */
#pragma once

#include "loopback/compare/pair.h"

enum { CRT_LONGEST_BLOCK = 4096 };

typedef struct crt_block {
    int count;
    float planes[CRT_SIDE_COUNT][CRT_PLANE_COUNT][CRT_LONGEST_BLOCK];
    float lit[CRT_LONGEST_BLOCK]; /* 1 where either beam shows, or else 0. */
} crt_block;

/* If only one side has Z, it serves for both. */
void crt_block_sample(crt_block *block, const crt_side sides[CRT_SIDE_COUNT], int64_t frame, int count);

typedef struct crt_moments {
    double count;
    double sums[CRT_SIDE_COUNT][CRT_AXIS_COUNT], squares[CRT_SIDE_COUNT][CRT_AXIS_COUNT];
    double products[CRT_AXIS_COUNT][CRT_AXIS_COUNT]; /* By the reference's axis, then the capture's. */
} crt_moments;

crt_moments crt_block_moments(const crt_block *block);

/* Scales what `total` held by `kept` first. */
void crt_moments_add(crt_moments *total, double kept, const crt_moments *more);

double crt_moments_variance(const crt_moments *moments, int side, int axis);

/* The least-squares line from an axis of the reference to an axis of the capture. */
typedef struct crt_line {
    double gain, offset;
    double explained, unexplained; /* Parts of the capture's variance. */
} crt_line;

crt_line crt_moments_line(const crt_moments *moments, int reference_axis, int captured_axis);
