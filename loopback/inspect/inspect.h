/* What in a signal would trouble a real sound card or screen. Memory does not grow with its length. */
#pragma once

#include "loopback/beam/track.h"
#include "loopback/inspect/finding.h"

/* Each comment says what the finding's `worst` is. */
typedef enum crt_flaw {
    CRT_FLAW_BAD_SAMPLES,      /* 1. */
    CRT_FLAW_CLIPPING,         /* The peak, in volts. */
    CRT_FLAW_CLIPPING_BETWEEN, /* The reconstructed peak, in volts. */
    CRT_FLAW_DC,               /* The distance of the beam's mean position from the centre, in volts. */
    CRT_FLAW_FLICKER,          /* The time of one redraw. */
    CRT_FLAW_NYQUIST,          /* RMS volts above CRT_NEAR_NYQUIST. */
    CRT_FLAW_PARKED,           /* Seconds at full brightness on one spot. */
    CRT_FLAW_COUNT
} crt_flaw;

/* A share of the Nyquist frequency, from which sound cards' filters begin to cut. */
#define CRT_NEAR_NYQUIST 0.8

typedef struct crt_inspect_limits {
    double peak, dc, refresh_hz, nyquist, parked_s;
} crt_inspect_limits;

typedef struct crt_inspection {
    double duration_s;
    double peak;                                   /* Of the samples, in volts. */
    double slowest_refresh_hz, fastest_refresh_hz; /* 0 if the picture never repeats. */
    crt_finding findings[CRT_FLAW_COUNT];
} crt_inspection;

bool crt_inspect(const crt_beam_input *input, const crt_inspect_limits *limits, crt_inspection *result,
                 crt_error *err);
