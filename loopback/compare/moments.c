#include "loopback/compare/moments.h"

#include "base/numeric.h"
#include "loopback/beam/kernel.h"

void crt_block_sample(crt_block *block, const crt_side sides[CRT_SIDE_COUNT], int64_t frame, int count) {
    block->count = count;
    for (int side = 0; side < CRT_SIDE_COUNT; side++) {
        float(*planes)[CRT_LONGEST_BLOCK] = block->planes[side];
        crt_side_sample(&sides[side], frame, count, (float *[]){planes[CRT_X], planes[CRT_Y], planes[CRT_Z]});
    }
    for (int side = 0; side < CRT_SIDE_COUNT; side++) {
        if (crt_track_has(&sides[side].track, CRT_ROLE_Z) || !crt_track_has(&sides[!side].track, CRT_ROLE_Z))
            continue;
        float *own = block->planes[side][CRT_Z];
        const float *other = block->planes[!side][CRT_Z];
        for (int i = 0; i < count; i++)
            own[i] = own[i] < 0 ? own[i] : fabsf(other[i]);
    }
    const float *a = block->planes[CRT_REFERENCE][CRT_Z], *b = block->planes[CRT_CAPTURED][CRT_Z];
    for (int i = 0; i < count; i++)
        block->lit[i] = CRT_MAX(a[i], b[i]) > CRT_DARK_Z && CRT_MIN(a[i], b[i]) >= 0 ? 1 : 0;
}

crt_moments crt_block_moments(const crt_block *block) {
    int count = block->count;
    crt_moments moments = {.count = crt_dot(block->lit, block->lit, count)};
    float shown[CRT_LONGEST_BLOCK];
    for (int side = 0; side < CRT_SIDE_COUNT; side++)
        for (int axis = 0; axis < CRT_AXIS_COUNT; axis++) {
            for (int i = 0; i < count; i++)
                shown[i] = block->planes[side][axis][i] * block->lit[i];
            moments.sums[side][axis] = crt_dot(shown, block->lit, count);
            moments.squares[side][axis] = crt_dot(shown, shown, count);
            for (int other = 0; side == CRT_REFERENCE && other < CRT_AXIS_COUNT; other++)
                moments.products[axis][other] = crt_dot(shown, block->planes[CRT_CAPTURED][other], count);
        }
    return moments;
}

void crt_moments_add(crt_moments *total, double kept, const crt_moments *more) {
    total->count = total->count * kept + more->count;
    for (int i = 0; i < 2; i++)
        for (int j = 0; j < 2; j++) {
            total->sums[i][j] = total->sums[i][j] * kept + more->sums[i][j];
            total->squares[i][j] = total->squares[i][j] * kept + more->squares[i][j];
            total->products[i][j] = total->products[i][j] * kept + more->products[i][j];
        }
}

static double average(const crt_moments *moments, double sum) {
    return moments->count > 0 ? sum / moments->count : 0;
}

double crt_moments_variance(const crt_moments *moments, int side, int axis) {
    double mean = average(moments, moments->sums[side][axis]);
    return fmax(average(moments, moments->squares[side][axis]) - mean * mean, 0);
}

crt_line crt_moments_line(const crt_moments *moments, int reference_axis, int captured_axis) {
    double from = average(moments, moments->sums[CRT_REFERENCE][reference_axis]);
    double to = average(moments, moments->sums[CRT_CAPTURED][captured_axis]);
    double covariance = average(moments, moments->products[reference_axis][captured_axis]) - from * to;
    double variance = crt_moments_variance(moments, CRT_REFERENCE, reference_axis);
    /* Below this, the variance is only rounding. */
    double gain = variance > 1e-6 * from * from + 1e-12 ? covariance / variance : 0;
    double whole = crt_moments_variance(moments, CRT_CAPTURED, captured_axis);
    return (crt_line){gain, to - gain * from, gain * covariance, fmax(whole - gain * covariance, 0)};
}
