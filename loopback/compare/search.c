#include "loopback/compare/search.h"

#include "base/memory.h"
#include "base/numeric.h"

#include "loopback/beam/kernel.h"

#include <kiss_fft.h>
#include <stdlib.h>

enum { PROBES_PER_TRANSFORM = 4, SHORTEST_PROBE = 8, ORIENTATIONS = 8 };

/* An orientation is these bits. They are tried in this order, the likeliest faults first. */
enum { INVERTS_X = 1, INVERTS_Y = 2, SWAPS = 4 };
static const int by_likelihood[ORIENTATIONS] = {0, 4, 1, 2, 3, 5, 6, 7};

struct crt_searcher {
    int probe_frames, size;
    kiss_fft_cfg forward, backward;
    /* With both signals as x + iy, their correlations with and without a conjugate hold all four pairings. */
    kiss_fft_cpx *work, *probe, *window, *conjugated, *plain;
    float *planes[CRT_PLANE_COUNT];
};

typedef struct candidate {
    double lag, misfit, cost;
} candidate;

/* One side's probe on its way along the other side. */
typedef struct scan {
    int probe_side, length;
    double norms[CRT_AXIS_COUNT]; /* Of the probe, about its mean. */
    candidate *best;              /* For each orientation. */
} scan;

crt_searcher *crt_searcher_create(int probe_frames, crt_error *err) {
    crt_searcher *searcher = crt_allocate(1, sizeof *searcher, err);
    if (!searcher)
        return NULL;
    int size = PROBES_PER_TRANSFORM * probe_frames;
    kiss_fft_cpx *spectra = crt_allocate(5 * (size_t)size, sizeof *spectra, err);
    float *planes = crt_allocate(CRT_PLANE_COUNT * (size_t)size, sizeof *planes, err);
    *searcher = (crt_searcher){probe_frames,
                               size,
                               kiss_fft_alloc(size, 0, NULL, NULL),
                               kiss_fft_alloc(size, 1, NULL, NULL),
                               .work = spectra,
                               .planes = {planes}};
    if (!spectra || !planes || !searcher->forward || !searcher->backward) {
        crt_out_of_memory(err);
        crt_searcher_destroy(searcher);
        return NULL;
    }
    searcher->probe = spectra + size;
    searcher->window = spectra + 2 * size;
    searcher->conjugated = spectra + 3 * size;
    searcher->plain = spectra + 4 * size;
    searcher->planes[CRT_Y] = planes + size;
    searcher->planes[CRT_Z] = planes + 2 * size;
    return searcher;
}

void crt_searcher_destroy(crt_searcher *searcher) {
    if (!searcher)
        return;
    kiss_fft_free(searcher->forward);
    kiss_fft_free(searcher->backward);
    free(searcher->work);
    free(searcher->planes[0]);
    free(searcher);
}

/* Leaves the stretch in the planes, less its mean. */
static void transform(crt_searcher *searcher, const crt_side *side, int64_t frame, int count,
                      kiss_fft_cpx *spectrum) {
    crt_side_sample(side, frame, count, searcher->planes);
    for (int axis = 0; axis < CRT_AXIS_COUNT; axis++) {
        float *values = searcher->planes[axis];
        double sum = 0;
        for (int i = 0; i < count; i++)
            sum += values[i];
        for (int i = 0; i < searcher->size; i++)
            values[i] = i < count ? values[i] - (float)(sum / count) : 0;
    }
    for (int i = 0; i < searcher->size; i++)
        searcher->work[i] = (kiss_fft_cpx){searcher->planes[CRT_X][i], searcher->planes[CRT_Y][i]};
    kiss_fft(searcher->forward, searcher->work, spectrum);
}

static void correlate(crt_searcher *searcher) {
    int size = searcher->size;
    for (int i = 0; i < size; i++) {
        kiss_fft_cpx a = searcher->window[i], b = searcher->probe[i];
        searcher->work[i] = (kiss_fft_cpx){a.r * b.r + a.i * b.i, a.i * b.r - a.r * b.i};
    }
    kiss_fft(searcher->backward, searcher->work, searcher->conjugated);
    for (int i = 0; i < size; i++) {
        kiss_fft_cpx a = searcher->window[i], b = searcher->probe[(size - i) & (size - 1)];
        searcher->work[i] = (kiss_fft_cpx){a.r * b.r - a.i * b.i, a.i * b.r + a.r * b.i};
    }
    kiss_fft(searcher->backward, searcher->work, searcher->plain);
}

/* Each of the probe's axes, correlated with the same axis of the window ([0]) and with the other ([1]), and
 * weighted by its share of the probe's power. */
typedef struct scores {
    double of[2][CRT_AXIS_COUNT];
} scores;

static scores scores_at(const crt_searcher *searcher, const scan *run, int lag, const double energies[2]) {
    kiss_fft_cpx a = searcher->conjugated[lag], b = searcher->plain[lag];
    double power = run->norms[CRT_X] * run->norms[CRT_X] + run->norms[CRT_Y] * run->norms[CRT_Y];
    /* Without a floor, rounding would make matches out of a flat channel. */
    double floor = 1e-7 * power, scale = 0.5 / (searcher->size * power);
    double per_x = scale / sqrt(CRT_MAX(energies[CRT_X], floor)),
           per_y = scale / sqrt(CRT_MAX(energies[CRT_Y], floor));
    return (scores){{{(a.r + b.r) * per_x * run->norms[CRT_X], (a.r - b.r) * per_y * run->norms[CRT_Y]},
                     {(a.i + b.i) * per_y * run->norms[CRT_X], (b.i - a.i) * per_x * run->norms[CRT_Y]}}};
}

/* `around` is at the lags before, at and after `lag`. */
static void consider(const scan *run, const scores around[3], int swaps, double lag) {
    const double *middle = around[1].of[swaps];
    double x_sign = copysign(1, middle[CRT_X]), y_sign = copysign(1, middle[CRT_Y]), heights[3];
    for (int i = 0; i < 3; i++)
        heights[i] = x_sign * around[i].of[swaps][CRT_X] + y_sign * around[i].of[swaps][CRT_Y];
    if (heights[1] < 0.2 || heights[1] < heights[0] || heights[1] < heights[2])
        return;
    crt_peak peak = crt_peak_between(heights[0], heights[1], heights[2]);
    double misfit = fabs(1 - peak.height), nearby = run->length / 8.0;
    double cost = (misfit + 2e-6) * (1 + lag / (lag + nearby));
    bool reversed = run->probe_side == CRT_CAPTURED, crossed = reversed && swaps;
    int orientation = swaps * SWAPS + ((crossed ? y_sign : x_sign) < 0) * INVERTS_X +
                      ((crossed ? x_sign : y_sign) < 0) * INVERTS_Y;
    if (cost < run->best[orientation].cost)
        run->best[orientation] = (candidate){(reversed ? -1 : 1) * (lag + peak.offset), misfit, cost};
}

/* The window starts one frame before `first_lag`, so that every lag has both neighbours. */
static void scan_window(const crt_searcher *searcher, const scan *run, int64_t first_lag, int lag_count) {
    double sums[CRT_AXIS_COUNT] = {0}, squares[CRT_AXIS_COUNT] = {0}, energies[CRT_AXIS_COUNT];
    scores around[3] = {0};
    for (int lag = 1 - run->length; lag < lag_count + 2; lag++) {
        for (int axis = 0; axis < CRT_AXIS_COUNT; axis++) {
            double entering = searcher->planes[axis][lag + run->length - 1];
            double leaving = lag > 0 ? searcher->planes[axis][lag - 1] : 0;
            sums[axis] += entering - leaving;
            squares[axis] += entering * entering - leaving * leaving;
            energies[axis] = squares[axis] - sums[axis] * sums[axis] / run->length;
        }
        if (lag < 0)
            continue;
        around[0] = around[1];
        around[1] = around[2];
        around[2] = scores_at(searcher, run, lag, energies);
        for (int swaps = 0; lag >= 2 && swaps < 2; swaps++)
            consider(run, around, swaps, (double)(first_lag + lag - 2));
    }
}

static void scan_side(crt_searcher *searcher, const crt_side sides[], scan run, int64_t frame,
                      int64_t reach) {
    const crt_side *other = &sides[!run.probe_side];
    transform(searcher, &sides[run.probe_side], frame, run.length, searcher->probe);
    for (int axis = 0; axis < CRT_AXIS_COUNT; axis++)
        run.norms[axis] = sqrt(crt_dot(searcher->planes[axis], searcher->planes[axis], run.length));
    if (run.norms[CRT_X] + run.norms[CRT_Y] < 1e-5 * sqrt(run.length))
        return;
    int64_t lag_end = CRT_MIN(reach, crt_side_end(other) - frame - run.length);
    int hop = searcher->size - run.length - 1;
    for (int64_t lag = 0; lag < lag_end; lag += hop) {
        int lag_count = (int)CRT_MIN(hop, lag_end - lag);
        transform(searcher, other, frame + lag - 1, lag_count + run.length + 1, searcher->window);
        correlate(searcher);
        scan_window(searcher, &run, lag, lag_count);
    }
}

static crt_match choose(const candidate best[ORIENTATIONS]) {
    double least = 1;
    for (int i = 0; i < ORIENTATIONS; i++)
        least = fmin(least, best[i].misfit);
    double good_enough = least + fmin(least + 1e-4, 0.05);
    crt_match match = {.misfit = 1};
    for (int i = 0; i < ORIENTATIONS; i++) {
        const candidate *found = &best[by_likelihood[i]];
        if (found->misfit > good_enough || isinf(found->cost))
            continue;
        if (match.misfit < 1)
            match.symmetric = true;
        else
            match = (crt_match){found->lag, found->misfit, by_likelihood[i] & SWAPS, false};
    }
    return match;
}

crt_match crt_search(crt_searcher *searcher, const crt_side sides[CRT_SIDE_COUNT], int64_t frame,
                     int64_t reach) {
    candidate best[ORIENTATIONS];
    for (int i = 0; i < ORIENTATIONS; i++)
        best[i] = (candidate){.misfit = 1, .cost = INFINITY};
    int64_t shared = CRT_MIN(crt_side_end(&sides[0]), crt_side_end(&sides[1])) - frame;
    int length = (int)CRT_CLAMP(shared / 2, 0, searcher->probe_frames);
    for (int side = 0; side < CRT_SIDE_COUNT && length >= SHORTEST_PROBE; side++)
        scan_side(searcher, sides, (scan){.probe_side = side, .length = length, .best = best}, frame, reach);
    return choose(best);
}
