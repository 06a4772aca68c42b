#include "loopback/compare/follower.h"

#include "base/numeric.h"
#include "loopback/beam/kernel.h"

/* A larger difference is another frequency, and no clock's error. */
static const double greatest_drift = 1000e-6;
static const double likely_drift = 200e-6;
/* How far the delay and the rate may wander in a block. */
static const double delay_wander = 3e-3, rate_wander = 2e-8;
/* Distortion, unlike noise, does not average away over a block's frames. */
static const double independent_frames = 16;
static const double memory_per_block = 0.9;

crt_follower crt_follower_start(double nominal_step, bool swapped) {
    return (crt_follower){nominal_step, swapped, .delay_variance = 1,
                          .rate_variance = likely_drift * likely_drift};
}

/* Sums over a block of the capture's error from the fitted reference, and of the reference's slope. */
typedef struct timing {
    double error_squared, error_by_slope, slope_squared;
} timing;

static void add_axis(timing *sums, const crt_block *block, int axis, int captured_axis, crt_line line) {
    const float *reference = block->planes[CRT_REFERENCE][axis], *lit = block->lit;
    const float *captured = block->planes[CRT_CAPTURED][captured_axis];
    float errors[CRT_LONGEST_BLOCK], slopes[CRT_LONGEST_BLOCK], steps[CRT_LONGEST_BLOCK];
    float gain = (float)line.gain, offset = (float)line.offset;
    int count = block->count - 2;
    for (int i = 0; i < count; i++) {
        float shown = lit[i] * lit[i + 1] * lit[i + 2];
        errors[i] = shown * (captured[i + 1] - gain * reference[i + 1] - offset);
        slopes[i] = gain * (reference[i + 2] - reference[i]) / 2;
        steps[i] = shown * gain * (reference[i + 1] - reference[i]);
    }
    sums->error_squared += crt_dot(errors, errors, count);
    sums->error_by_slope += crt_dot(errors, slopes, count);
    /* Dividing by the steps rather than the slopes never overcorrects, even near the Nyquist frequency. */
    sums->slope_squared += crt_dot(steps, steps, count);
}

static void predict(crt_follower *follower, double frames) {
    follower->delay_variance +=
        frames * (2 * follower->covariance + frames * follower->rate_variance) + delay_wander * delay_wander;
    follower->covariance += frames * follower->rate_variance;
    follower->rate_variance += rate_wander * rate_wander;
}

static void correct(crt_follower *follower, timing sums, double middle, crt_side *captured) {
    double late = -sums.error_by_slope / sums.slope_squared;
    double variance = fmax(sums.error_squared / sums.slope_squared - late * late, 0) / independent_frames;
    double total = follower->delay_variance + variance + 1e-6;
    double delay_gain = follower->delay_variance / total, rate_gain = follower->covariance / total;
    double position = crt_side_position(captured, middle + delay_gain * late);
    double drift = captured->step / follower->nominal_step - 1 + rate_gain * late;
    captured->step = follower->nominal_step * (1 + CRT_CLAMP(drift, -greatest_drift, greatest_drift));
    captured->origin = position - middle * captured->step;
    follower->rate_variance -= rate_gain * follower->covariance;
    follower->covariance *= 1 - delay_gain;
    follower->delay_variance *= 1 - delay_gain;
}

double crt_follow(crt_follower *follower, const crt_block *block, const crt_moments *moments, int64_t frame,
                  crt_side *captured) {
    crt_moments_add(&follower->recent, memory_per_block, moments);
    timing sums = {0};
    double movement = 1e-6;
    for (int axis = 0; axis < CRT_AXIS_COUNT; axis++) {
        int captured_axis = axis ^ follower->swapped;
        add_axis(&sums, block, axis, captured_axis, crt_moments_line(&follower->recent, axis, captured_axis));
        movement += crt_moments_variance(&follower->recent, CRT_CAPTURED, captured_axis);
    }
    double misfit = sums.error_squared / (movement * fmax(moments->count, 1));
    /* A block that is plainly something else says nothing of the clock. */
    if (sums.slope_squared > 1e-14 && misfit < 0.7)
        correct(follower, sums, (double)frame + (block->count - 1) / 2.0, captured);
    predict(follower, block->count);
    return misfit;
}
