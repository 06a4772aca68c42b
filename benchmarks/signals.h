/* The kinds of signal that the benchmarks draw. */
#pragma once

#include <stddef.h>

typedef enum signal_kind { LISSAJOUS, ARTWORK, MUSIC, NOISE, SIGNAL_KIND_COUNT } signal_kind;

extern const char *const signal_names[SIGNAL_KIND_COUNT];

/* Two interleaved channels, for free(). */
float *signal_make(signal_kind kind, double rate_hz, size_t frame_count);
