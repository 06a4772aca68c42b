/* What a signal path may do before it fails. */
#pragma once

#include "base/param.h"

/* NaN is no limit, since 0 is a real one. Signed figures are limited in both directions. */
typedef struct crt_limits {
    bool allow_swap, allow_inversion, allow_clipping;
    int max_dropouts;
    double max_mismatch_db, max_skew_samples, max_latency_s, max_drift_ppm;
    double max_gain_db, max_offset, max_highpass_hz, min_bandwidth_hz, max_overshoot;
    double max_crosstalk_db, max_noise_dbfs, max_distortion_db;
} crt_limits;

extern const crt_param crt_limits_table[];

crt_limits crt_limits_default(void);

/* Changes the limits that the INI text names. An empty one is refused, or a test whose limits were lost would
 * go on passing. */
bool crt_limits_parse(const char *text, size_t size, crt_limits *limits, crt_error *err);
