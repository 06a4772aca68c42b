/* The linear part of a path: each channel's coupling, then a response from each channel to each. */
#pragma once

#include "loopback/analysis/coupling.h"

typedef struct crt_path_model {
    double rate_hz, bin_hz;
    size_t bin_count;
    bool measured; /* Otherwise too little of the pilot came back for the responses to mean anything. */
    crt_ac_coupling coupling[2];
    float complex *response[2][2]; /* [to][from] */
    crt_fft block, padded;
    float complex *filter[2][2]; /* The responses, on the padded transform's bins. */
    float complex *work[4];
} crt_path_model;

/* Close it even after a failure. */
bool crt_path_model_open(crt_path_model *model, double rate_hz, crt_error *err);
void crt_path_model_close(crt_path_model *model);

bool crt_path_model_measure(crt_path_model *model, const crt_take *take, crt_error *err);

/* Replaces what is sent with what would be heard, but for the offset. */
bool crt_path_model_apply(const crt_path_model *model, const crt_stereo *sound, crt_error *err);

static inline size_t crt_path_model_bin(const crt_path_model *model, double hz) {
    return CRT_MIN((size_t)lround(hz / model->bin_hz), model->bin_count - 1);
}
