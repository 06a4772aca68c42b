/* Which of a table's columns is its time, and which are its channels. */
#pragma once

#include "capture/table/grid.h"
#include "capture/table/table.h"

typedef struct crt_table_layout {
    crt_table_kind kind;
    const crt_column *time, *index; /* One at most. It has no gaps, and never falls. */
    const crt_column *channels[CRT_MAX_CHANNELS];
    int channel_count;
    size_t untimed_count; /* Rows that had values, but were dropped for want of a time. */
    uint32_t first_untimed_line;
} crt_table_layout;

/* It also fills in or drops the rows that have no time. `has_rate` says whether a sample index can be timed.
 */
bool crt_table_layout_find(crt_table_grid *grid, bool has_rate, crt_table_layout *layout, crt_error *err);

/* What turns the column's numbers into seconds or volts. */
double crt_column_scale(const crt_column *column, crt_unit otherwise);
