#include "capture/table/stamps.h"

#include "base/numeric.h"

/* Fewer stamps than this were typed, and mean what they say. */
enum { FEWEST_ROUNDED = 32, FEWEST_RESAMPLED = 4096, AMPLE_RESAMPLED = 1 << 16, MOST_GROWTH = 4 };

static const double JITTER_STEPS = 0.05;

static double span(crt_stamps stamps) {
    return stamps.times[stamps.count - 1] - stamps.times[0];
}

/* How far rounding can have moved a stamp from the line through the first and last. */
static double rounding(crt_stamps stamps) {
    double largest_jump = 0;
    size_t repeats = 0;
    for (size_t i = 1; i < stamps.count; i++) {
        double jump = stamps.times[i] - stamps.times[i - 1];
        largest_jump = CRT_MAX(largest_jump, jump);
        repeats += jump == 0;
    }
    if (stamps.count < FEWEST_ROUNDED || largest_jump == 0)
        return 0;
    if (repeats > stamps.count / 10)
        return largest_jump;
    double last_place = pow(10, floor(log10(largest_jump * 1.001))), places = largest_jump / last_place;
    bool is_below_step = last_place < span(stamps) / (double)(stamps.count - 1);
    return is_below_step && fabs(places - round(places)) < 1e-3 ? last_place : 0;
}

double crt_stamps_even_step(crt_stamps stamps, double stated_step) {
    if (span(stamps) == 0)
        return stated_step;
    double steps = (double)(stamps.count - 1), step = span(stamps) / steps;
    double allowed = JITTER_STEPS * step + rounding(stamps);
    for (size_t i = 0; i < stamps.count; i++)
        if (!(fabs(stamps.times[i] - stamps.times[0] - (double)i * step) <= allowed))
            return 0;
    return stated_step > 0 && fabs(stated_step - step) * steps <= allowed ? stated_step : step;
}

/* The shortest step is cut into whole parts, so that stamps on its multiples keep their exact values. */
size_t crt_stamps_even_count(crt_stamps stamps) {
    double shortest = span(stamps);
    for (size_t i = 1; i < stamps.count; i++)
        if (stamps.times[i] > stamps.times[i - 1])
            shortest = CRT_MIN(shortest, stamps.times[i] - stamps.times[i - 1]);
    double steps = span(stamps) / shortest,
           most = CRT_MAX((double)stamps.count * MOST_GROWTH, AMPLE_RESAMPLED);
    return (size_t)round(fmin(steps * ceil(FEWEST_RESAMPLED / steps), most)) + 1;
}

void crt_stamps_resample(crt_stamps stamps, const double *values, double scale, float *samples, size_t count,
                         size_t stride) {
    const double *times = stamps.times, near = 1e-6;
    size_t row = 0;
    for (size_t i = 0; i < count; i++) {
        double time = times[0] + span(stamps) * ((double)i / (double)(count - 1));
        while (row + 2 < stamps.count && times[row + 1] <= time)
            row++;
        double share = (time - times[row]) / (times[row + 1] - times[row]);
        double value = share < near       ? values[row]
                       : share < 1 - near ? values[row] + share * (values[row + 1] - values[row])
                                          : values[row + 1];
        samples[i * stride] = (float)(value * scale);
    }
}
