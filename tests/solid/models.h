/* Reading models from memory, and measuring what comes out. */
#pragma once

#include "generator/solid/readers.h"
#include "tests/support/check.h"

/* These fail the test unless the reader accepts the bytes, or refuses them with that message. */
crt_solid read_bytes(crt_solid_reader *read, const char *bytes, size_t size);
void assert_bytes_refused(crt_solid_reader *read, const char *bytes, size_t size, const char *message);

#define read_text(read, text) read_bytes(read, text, strlen(text))
#define assert_refused(read, text, message) assert_bytes_refused(read, text, strlen(text), message)

size_t count_wires(const crt_model *model, crt_wire_kind kind);
double total_length(const crt_model *model);
double total_area(const crt_model *model);

/* Positive if the facets face outwards. */
double enclosed_volume(const crt_model *model);

/* Every wire is in the plane of each facet that it names. */
void assert_wires_lie_on_facets(const crt_model *model);
