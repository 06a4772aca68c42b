/* A source as it would come out of a measured path, or as it must go in to come out right. */
#pragma once

#include "base/source.h"
#include "loopback/profile.h"

/* Both take over the source, also on failure. `xy` are its channels for X and Y, or negative for none; the
 * others pass unchanged. Times stay the source's own. */

crt_source *crt_path_preview(crt_source *source, const int xy[2], const crt_profile *profile, crt_error *err);

/* Undoes a swap, polarity, gain mismatch, skew and droop. A constant offset cannot pass AC coupling, and is
 * left alone. The source must be able to seek, since its first seconds decide `scale`: the factor, at most 1,
 * by which the picture shrinks to leave the corrections room. */
crt_source *crt_path_compensate(crt_source *source, const int xy[2], const crt_profile *profile,
                                double *scale, crt_error *err);
