/* Delimited text as rows of cells. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum { CRT_MOST_CELLS = 256 };

typedef enum crt_cell_kind {
    CRT_CELL_EMPTY,
    CRT_CELL_NUMBER,
    CRT_CELL_GAP, /* A word for a missing number, such as NaN. */
    CRT_CELL_TEXT,
} crt_cell_kind;

typedef struct crt_cell {
    const char *from, *to; /* Without its quotes and the space around it. */
    crt_cell_kind kind;
    char decimal_mark; /* '.', ',' or 0. */
    double value;
} crt_cell;

typedef struct crt_row {
    crt_cell cells[CRT_MOST_CELLS];
    int count; /* Up to the last cell that is not empty. */
    int number_count, text_count;
    uint32_t line;
} crt_row;

/* A place in the text. A copy reads on by itself. */
typedef struct crt_cursor {
    const char *at, *end;
    char separator; /* A space stands for any run of spaces and tabs. */
    uint32_t lines_passed;
} crt_cursor;

/* Reads the next row that has anything in it. False at the end of the text. */
bool crt_row_read(crt_cursor *cursor, crt_row *row);

/* An empty cell for a column that the row does not reach. */
const crt_cell *crt_row_cell(const crt_row *row, int column);

/* Reads the number that `from` begins with into the cell. Returns its end, or NULL if there is none. */
const char *crt_number_read(const char *from, const char *to, crt_cell *cell);

/* The separator that finds the most numbers in the text. */
char crt_separator_find(const char *text, const char *end);
