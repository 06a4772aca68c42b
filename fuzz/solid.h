/* What the targets for model files share. */
#pragma once

#include "fuzz/fuzzer.h"
#include "generator/solid/readers.h"

/* Aborts unless the reader gives a reason, or a sound model with something to draw. Returns 0. */
int crt_fuzz_solid(crt_solid_reader *read, const uint8_t *data, size_t size);
