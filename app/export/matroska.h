/* Raw pictures and sound as one Matroska stream, for the encoder's standard input. With a pipe for each, the
 * encoder could wait on one while we were blocked on the other. The caller checks the stream for errors. */
#pragma once

#include "base/param.h"

#include <stdint.h>
#include <stdio.h>

/* A rate of 0 means no sound. */
void crt_matroska_begin(FILE *stream, crt_size size, double fps, double sound_rate_hz);

/* RGBA8 pixels, and the stereo float frames that go with them. */
void crt_matroska_add(FILE *stream, double time_s, const uint8_t *rgba, crt_size size, const float *sound,
                      size_t sound_count);
