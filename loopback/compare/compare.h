/* How far a captured signal's picture is from its reference's. Memory does not grow with their length.
 * Distances are in volts, where 1 is full scale, and times are the reference's. */
#pragma once

#include "loopback/beam/track.h"
#include "loopback/compare/exposure.h"

typedef struct crt_compare_limits {
    double rms, worst, light, gain_db;
} crt_compare_limits;

typedef struct crt_compare_desc {
    crt_beam_input reference, captured;
    double search_s;        /* How far apart the two may start, not counting silence. */
    crt_exposure *pictures; /* NULL, or two to be exposed: the reference's and the capture's. */
} crt_compare_desc;

/* What became of one of the reference's axes, wherever it came back. */
typedef struct crt_axis_fit {
    double gain; /* Negative if inverted. NaN if the reference does not move along it, or nothing matches. */
    double offset;
    bool missing;
} crt_axis_fit;

typedef struct crt_comparison {
    double from_s, to_s; /* What was compared. */
    bool capture_ends_first;
    double delay_s;   /* Of the capture, at from_s. */
    double drift_ppm; /* Positive when the capture holds more samples. */
    int64_t slip_count, bad_frames;
    double first_slip_s;

    double rms, worst, worst_at_s;
    double light; /* 0 for the same exposure, 1 for two with nothing in common. */

    bool related; /* The capture follows the reference, if perhaps swapped, mirrored or scaled. */
    bool swapped;
    bool symmetric; /* Another swap or mirror, at another delay, would explain it as well. */
    crt_axis_fit axes[CRT_AXIS_COUNT];
    double rms_after_fit; /* With the swap, gains and offsets undone. */
} crt_comparison;

bool crt_compare(const crt_compare_desc *desc, crt_comparison *result, crt_error *err);
