/* Plain little-endian samples, raw or after a WAV header. libsndfile is no use for these in a pipe: it takes
 * a streamed header's made-up length at its word, and stops there. */
#pragma once

#include "base/source.h"
#include "platform/input.h"

enum { CRT_MAGIC_BYTES = 12 }; /* Enough of a file's start to tell its format. */

typedef struct crt_pcm {
    crt_input input;
    double rate_hz;
    int channel_count, sample_bytes;
    bool is_float;
    int64_t header_bytes;
    int64_t length_frames; /* CRT_UNKNOWN_LENGTH reads to the end of the input. */
    int64_t position;
    bool cut_short; /* The input ended within a frame, or before the length. */
} crt_pcm;

bool crt_pcm_is_wav(const unsigned char magic[CRT_MAGIC_BYTES]);

/* Reads the rest of the header that began with `magic`, and fills in the format. */
bool crt_pcm_read_wav_header(crt_pcm *pcm, const unsigned char magic[CRT_MAGIC_BYTES], crt_error *err);

/* As crt_source's read(). */
int64_t crt_pcm_read(crt_pcm *pcm, float *frames, size_t count, crt_error *err);
