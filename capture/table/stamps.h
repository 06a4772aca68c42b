/* Turns a column of time stamps into an even sample rate. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

/* Two or more, which never fall. */
typedef struct crt_stamps {
    const double *times;
    size_t count;
} crt_stamps;

/* The step between stamps that are even but for rounding, or 0. `stated_step`, which may be 0, is what the
 * file says elsewhere. It is taken if the stamps bear it out, since it has not lost their digits. */
double crt_stamps_even_step(crt_stamps stamps, double stated_step);

/* How many even samples, from the first stamp to the last, keep the detail of uneven ones. */
size_t crt_stamps_even_count(crt_stamps stamps);

/* Joins the values with straight lines, and writes `count` even samples of those, `stride` apart. */
void crt_stamps_resample(crt_stamps stamps, const double *values, double scale, float *samples, size_t count,
                         size_t stride);
