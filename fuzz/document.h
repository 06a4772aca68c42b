/* The body of the SVG fuzz targets. */
#pragma once

#include "fuzz/fuzzer.h"

/* Opens the three pieces as one document and draws it at several instants. Aborts if a drawing is malformed,
 * or if an instant draws differently the second time. */
void crt_fuzz_document(const char *before, const uint8_t *data, size_t size, const char *after);
