#include "loopback/compare/tally.h"

#include "loopback/beam/kernel.h"

#include <math.h>
#include <stdlib.h>

/* Once a picture has had this many frames, one spot for each fills its lines in. */
enum { LIGHT_SIDE = 64, LIGHT_BLUR_PASSES = 3, MOST_LINE_SPOTS = 64, SPARSE_FRAMES = 1 << 19 };

/* Variances: of an axis that does not move, in square volts, and of a dead channel, as a share. */
static const double still_variance = 1e-6, dead_share = 1e-3;

bool crt_tally_start(crt_tally *tally, double extent, crt_exposure *pictures, crt_error *err) {
    *tally = (crt_tally){.pictures = pictures};
    for (int side = 0; side < CRT_SIDE_COUNT; side++) {
        if (!crt_exposure_create(&tally->light[side], LIGHT_SIDE, err))
            return false;
        tally->light[side].extent = extent;
        if (pictures)
            pictures[side].extent = extent;
    }
    return true;
}

void crt_tally_release(crt_tally *tally) {
    for (int side = 0; side < CRT_SIDE_COUNT; side++)
        free(tally->light[side].cells);
}

static void add_distances(crt_tally *tally, const crt_block *block, int64_t frame) {
    const float(*a)[CRT_LONGEST_BLOCK] = block->planes[CRT_REFERENCE];
    const float(*b)[CRT_LONGEST_BLOCK] = block->planes[CRT_CAPTURED];
    float squares[CRT_LONGEST_BLOCK] = {0}, worst = (float)tally->worst_squared;
    int bad_count = 0, worse_count = 0;
    for (int i = 0; i < block->count; i++) {
        float across = b[CRT_X][i] - a[CRT_X][i], up = b[CRT_Y][i] - a[CRT_Y][i];
        squares[i] = (across * across + up * up) * block->lit[i];
        worse_count += squares[i] > worst;
        bad_count += (b[CRT_Z][i] < 0) & (a[CRT_Z][i] >= 0);
    }
    tally->distance_squared += crt_dot(squares, block->lit, block->count);
    tally->bad_frames += bad_count;
    for (int i = 0; worse_count > 0 && i < block->count; i++)
        if (squares[i] > tally->worst_squared) {
            tally->worst_squared = squares[i];
            tally->worst_frame = frame + i;
        }
}

void crt_tally_add(crt_tally *tally, crt_block *block, const crt_moments *moments, int64_t frame) {
    if (tally->frames == 0)
        tally->worst_frame = frame;
    crt_moments_add(&tally->moments, 1, moments);
    add_distances(tally, block, frame);
    for (int side = 0; side < CRT_SIDE_COUNT; side++) {
        float *planes[] = {block->planes[side][CRT_X], block->planes[side][CRT_Y],
                           block->planes[side][CRT_Z]};
        crt_exposure_add_spots(&tally->light[side], planes, block->count);
        if (tally->pictures)
            crt_exposure_add_lines(&tally->pictures[side], planes, block->count,
                                   tally->frames < SPARSE_FRAMES ? MOST_LINE_SPOTS : 1, (uint64_t)frame);
    }
    tally->frames += block->count;
}

static double unexplained(const crt_moments *moments, bool swapped) {
    return crt_moments_line(moments, CRT_X, CRT_X ^ swapped).unexplained +
           crt_moments_line(moments, CRT_Y, CRT_Y ^ swapped).unexplained;
}

static void explain(const crt_moments *moments, crt_comparison *result) {
    double sent = 0, received = 0;
    for (int axis = 0; axis < CRT_AXIS_COUNT; axis++) {
        sent += crt_moments_variance(moments, CRT_REFERENCE, axis);
        received += crt_moments_variance(moments, CRT_CAPTURED, axis);
    }
    bool swapped = unexplained(moments, true) + 1e-4 * received < unexplained(moments, false) / 2;
    bool still = sent < still_variance;
    result->related = still || unexplained(moments, swapped) < 0.25 * received;
    result->swapped = swapped && result->related;
    double residue = 0;
    for (int axis = 0; axis < CRT_AXIS_COUNT; axis++) {
        int captured_axis = axis ^ result->swapped;
        crt_line line = crt_moments_line(moments, axis, captured_axis);
        double variance = crt_moments_variance(moments, CRT_REFERENCE, axis);
        bool moves = variance > fmax(still_variance, 1e-4 * sent);
        bool follows = moves && result->related && line.explained > line.unexplained;
        bool flat = crt_moments_variance(moments, CRT_CAPTURED, captured_axis) < dead_share * variance;
        double shift = moments->sums[CRT_CAPTURED][captured_axis] - moments->sums[CRT_REFERENCE][axis];
        result->axes[axis] =
            (crt_axis_fit){follows ? line.gain : NAN, follows ? line.offset : shift / fmax(moments->count, 1),
                           moves && flat && !follows};
        residue += follows ? line.unexplained / (line.gain * line.gain) : line.unexplained + variance;
    }
    result->rms_after_fit = result->related ? sqrt(residue) : NAN;
}

void crt_tally_finish(crt_tally *tally, crt_comparison *result) {
    result->rms = sqrt(tally->distance_squared / fmax(tally->moments.count, 1));
    result->worst = sqrt(tally->worst_squared);
    result->bad_frames = tally->bad_frames;
    for (int side = 0; side < CRT_SIDE_COUNT; side++)
        crt_exposure_blur(&tally->light[side], LIGHT_BLUR_PASSES);
    result->light = crt_exposure_difference(&tally->light[CRT_REFERENCE], &tally->light[CRT_CAPTURED]);
    explain(&tally->moments, result);
}
