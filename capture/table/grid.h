/* Finds the block of numbers in delimited text, and the words that belong to it. */
#pragma once

#include "base/memory.h"
#include "capture/table/labels.h"

typedef struct crt_column {
    crt_label label;
    CRT_ARRAY(double) values; /* As written, one to a row. NaN is a gap. */
    size_t number_count;
} crt_column;

typedef struct crt_table_grid {
    crt_column columns[CRT_MOST_CELLS]; /* Those that hold numbers. */
    int column_count;
    CRT_ARRAY(uint32_t) lines; /* Of each row, for messages. */
    crt_notes notes;
} crt_table_grid;

/* `grid` must start all zero. Release it even on failure. */
bool crt_table_grid_read(const char *text, const char *end, crt_table_grid *grid, crt_error *err);
void crt_table_grid_release(crt_table_grid *grid);
