/* The stimulus as a function of continuous time. Recordings outlive releases, so it must never change: a test
 * pins its samples. */
#pragma once

#include "loopback/analysis/maths.h"
#include "loopback/stimulus.h"

typedef struct crt_score_section {
    double start_s, end_s;
} crt_score_section;

/* The pilot sounds throughout. Each other part is at full level in its section, and fades just outside. */
static const crt_score_section crt_slow_section = {0.15, 1.15}, crt_pilot_section = {1.2, 3.0},
                               crt_card_section = {3.05, 3.41}, crt_loud_section = {3.5, 3.85};

enum { CRT_CARD_HZ = 25, CRT_LOUD_HZ = 200 };

#define CRT_LOUD_LEVEL 0.5

/* As shares of the rate: the pilot fades between these, and its spectrum is of use up to the second. */
#define CRT_PILOT_FULL 0.485
#define CRT_PILOT_USABLE 0.495

typedef struct crt_score {
    crt_stereo pilot; /* Oversampled, so that a short kernel can read it at any time. */
    float *kernels;
} crt_score;

/* Close it even after a failure. */
bool crt_score_open(crt_score *score, double rate_hz, crt_error *err);
void crt_score_close(crt_score *score);

/* Evenly spaced times in the stimulus. */
typedef struct crt_times {
    double first_s, step_s;
    size_t count;
} crt_times;

/* Both write from out's frame `at` on. */
void crt_score_pilot(const crt_score *score, crt_times times, const crt_stereo *out, size_t at);
void crt_score_whole(const crt_score *score, crt_times times, const crt_stereo *out, size_t at);

double complex crt_score_card(double time_s);
