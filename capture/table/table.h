/* Waveforms that a scope, a spreadsheet or `crtscope trace` saved as a table of text. */
#pragma once

#include "base/source.h"

#define CRT_FASTEST_TABLE_HZ 1e13 /* Above any sampling scope's equivalent rate. */

/* A table's divisions become volts at the scale that every preset starts with. */
#define CRT_TABLE_VOLTS_PER_DIV 0.25

typedef enum crt_table_kind {
    CRT_NOT_TABLE,
    CRT_TABLE_WAVES,  /* Channels against time. */
    CRT_TABLE_FIGURE, /* Columns called x and y, and perhaps z. */
    CRT_TABLE_TRACE,  /* The same in divisions: where a beam was. */
} crt_table_kind;

/* By its extension. */
bool crt_names_table(const char *path);

/* By the first bytes of a stream. */
bool crt_begins_like_table(const unsigned char *bytes, size_t size);

/* The record in these bytes, once through at its own rate. `rate_hz` may be 0, and counts only for a table
 * with no time column. The message does not name the file. */
crt_source *crt_table_parse(const char *bytes, size_t size, double rate_hz, crt_error *err);

crt_table_kind crt_table_kind_of(const crt_source *source);
