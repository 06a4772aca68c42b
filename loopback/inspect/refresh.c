#include "loopback/inspect/refresh.h"

#include "base/memory.h"
#include "loopback/beam/kernel.h"

#include <kiss_fft.h>
#include <math.h>
#include <stdlib.h>

/* With lags of up to half the points, this much padding keeps the correlation from wrapping round. */
enum { SIZE = 16384, MOST_POINTS = SIZE * 2 / 3 };

/* A picture that moves repeats only roughly. A later peak that is barely higher is a multiple. */
static const double least_likeness = 0.8, as_good_margin = 0.02;

struct crt_refresh_meter {
    kiss_fft_cfg transform;
    kiss_fft_cpx points[SIZE], spectrum[SIZE], correlation[SIZE];
    double likeness[MOST_POINTS / 2 + 1];
};

crt_refresh_meter *crt_refresh_meter_create(crt_error *err) {
    crt_refresh_meter *meter = crt_allocate(1, sizeof *meter, err);
    if (meter && !(meter->transform = kiss_fft_alloc(SIZE, 0, NULL, NULL))) {
        crt_out_of_memory(err);
        free(meter);
        return NULL;
    }
    return meter;
}

void crt_refresh_meter_destroy(crt_refresh_meter *meter) {
    if (meter)
        kiss_fft_free(meter->transform);
    free(meter);
}

static double power(kiss_fft_cpx point) {
    return point.r * point.r + point.i * point.i;
}

/* Averages each `group` of frames into a point, x + iy about the mean. Returns the mean power of a frame. */
static double gather(crt_refresh_meter *meter, const float *x, const float *y, int point_count, int group) {
    int count = point_count * group;
    double mean_x = 0, mean_y = 0;
    for (int i = 0; i < count; i++) {
        mean_x += x[i];
        mean_y += y[i];
    }
    mean_x /= count;
    mean_y /= count;
    memset(meter->points, 0, sizeof meter->points);
    for (int point = 0; point < point_count; point++) {
        float sum_x = 0, sum_y = 0;
        for (int i = point * group; i < (point + 1) * group; i++) {
            sum_x += x[i] - (float)mean_x;
            sum_y += y[i] - (float)mean_y;
        }
        meter->points[point] = (kiss_fft_cpx){sum_x / (float)group, sum_y / (float)group};
    }
    return (crt_dot(x, x, count) + crt_dot(y, y, count)) / count - mean_x * mean_x - mean_y * mean_y;
}

/* The autocorrelation over the mean energy of the two parts that overlap, which is 1 only for a repeat. */
static void find_likeness(crt_refresh_meter *meter, int point_count, double energy) {
    kiss_fft(meter->transform, meter->points, meter->spectrum);
    for (int i = 0; i < SIZE; i++)
        meter->spectrum[i] = (kiss_fft_cpx){(float)power(meter->spectrum[i]), 0};
    kiss_fft(meter->transform, meter->spectrum, meter->correlation);
    for (int lag = 0; lag <= point_count / 2; lag++) {
        meter->likeness[lag] = meter->correlation[lag].r / (SIZE * energy);
        energy -= (power(meter->points[lag]) + power(meter->points[point_count - 1 - lag])) / 2;
    }
}

/* The place of the first peak above `least`, or 0; `highest` is raised to that of each peak on the way. */
static double first_peak(const double *likeness, int lag_count, double least, double *highest) {
    int lag = 1;
    while (lag < lag_count && likeness[lag] > 0)
        lag++;
    for (; lag < lag_count; lag++) {
        if (likeness[lag] <= 0 || likeness[lag] < likeness[lag - 1] || likeness[lag] < likeness[lag + 1])
            continue;
        crt_peak peak = crt_peak_between(likeness[lag - 1], likeness[lag], likeness[lag + 1]);
        if (peak.height >= least)
            return lag + peak.offset;
        *highest = fmax(*highest, fmin(peak.height, 1));
    }
    return 0;
}

double crt_refresh_period(crt_refresh_meter *meter, const float *x, const float *y, int count) {
    int group = (count + MOST_POINTS - 1) / MOST_POINTS, point_count = count / group;
    double whole_power = gather(meter, x, y, point_count, group), energy = 0;
    for (int i = 0; i < point_count; i++)
        energy += power(meter->points[i]);
    /* The beam is at rest, or so fast that only aliases of it are left among the points. */
    if (whole_power < 1e-5 || energy / point_count < 0.5 * whole_power)
        return 0;
    find_likeness(meter, point_count, energy);
    double highest = 0;
    first_peak(meter->likeness, point_count / 2, INFINITY, &highest);
    if (highest < least_likeness)
        return 0;
    return group * first_peak(meter->likeness, point_count / 2, highest - as_good_margin, &highest);
}
