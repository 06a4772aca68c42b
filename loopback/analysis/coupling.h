/* AC coupling, as the filter s² / (s² + a s + b). One capacitor has b = 0, and DC coupling a = b = 0. Its
 * tail is too long for the spectra that describe the rest of the path. */
#pragma once

#include "loopback/analysis/take.h"

typedef struct crt_ac_coupling {
    double a, b;
    bool measured;
} crt_ac_coupling;

crt_ac_coupling crt_ac_coupling_measure(const crt_take *take, int channel);

/* Where it is 3 dB down, or NaN if it was not measured. */
double crt_ac_coupling_corner_hz(crt_ac_coupling coupling);

double complex crt_ac_coupling_response(crt_ac_coupling coupling, double hz);

/* `in` and `out` may be the same. */
void crt_ac_coupling_apply(crt_ac_coupling coupling, double rate_hz, const float *in, float *out,
                           size_t count);
