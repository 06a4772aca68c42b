/* Keeps the capture aligned as its clock drifts: a Kalman filter on its delay and rate. */
#pragma once

#include "loopback/compare/moments.h"

typedef struct crt_follower {
    double nominal_step; /* The capture's step if its clock were true. */
    bool swapped;
    crt_moments recent;
    double delay_variance, covariance, rate_variance; /* In frames of the grid. */
} crt_follower;

/* Starts from a delay that is known to about a frame. */
crt_follower crt_follower_start(double nominal_step, bool swapped);

/* Corrects the capture's origin and step by the block that starts at `frame`. Returns the share of the
 * capture's movement in the block that the reference does not explain. */
double crt_follow(crt_follower *follower, const crt_block *block, const crt_moments *moments, int64_t frame,
                  crt_side *captured);
