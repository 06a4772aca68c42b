#include "capture/table/grid.h"

#include "base/numeric.h"

#include <ctype.h>
#include <stdlib.h>

/* Settings beside the numbers have ended by SURVEYED_ROWS. */
enum { MOST_HEADER_ROWS = 20000, SURVEYED_ROWS = 64, MOST_VALUES = 1 << 27, QUOTED_BYTES = 40 };

typedef struct reader {
    crt_table_grid *grid;
    bool is_numeric[CRT_MOST_CELLS]; /* The columns that the first rows of numbers fill. */
    int heading_count;
    crt_cursor spoilt; /* At a first row that has a word among its numbers, or empty. */
    size_t value_count;
    uint32_t point_line, comma_line; /* The first with each decimal mark, or 0. */
    crt_row rows[3];
} reader;

static bool is_all_numbers(const crt_row *row) {
    return row->number_count > 0 && row->text_count == 0;
}

static void note_numbers(reader *self, const crt_row *row) {
    for (int column = 0; column < row->count; column++)
        self->is_numeric[column] |= row->cells[column].kind == CRT_CELL_NUMBER;
}

/* Looks for the first two rows of numbers. Where every row also has words, the last two with numbers decide.
 * `anchor` ends up before a row that is surely in the block. */
static bool find_anchor(reader *self, crt_cursor cursor, crt_cursor *anchor) {
    crt_row *row = &self->rows[0], *last = &self->rows[1], *before_last = &self->rows[2];
    bool after_numbers = false;
    for (int i = 0; i < MOST_HEADER_ROWS; i++) {
        crt_cursor place = cursor;
        if (!crt_row_read(&cursor, row))
            break;
        if (after_numbers && row->number_count > 0) {
            cursor = *anchor;
            for (int k = 0; k < SURVEYED_ROWS && crt_row_read(&cursor, row); k++)
                if (is_all_numbers(row))
                    note_numbers(self, row);
            return true;
        }
        after_numbers = is_all_numbers(row);
        if (row->number_count > 0) {
            crt_row *spare = before_last;
            before_last = last;
            last = row;
            row = spare;
            *anchor = place;
        }
    }
    bool found = false;
    for (int column = 0; column < last->count; column++)
        found |= self->is_numeric[column] = last->cells[column].kind == CRT_CELL_NUMBER &&
                                            crt_row_cell(before_last, column)->kind == CRT_CELL_NUMBER;
    return found;
}

/* How many of the row's cells in numeric columns are of this kind. */
static int count_kind(const reader *self, const crt_row *row, crt_cell_kind kind) {
    int count = 0;
    for (int column = 0; column < row->count; column++)
        count += self->is_numeric[column] && row->cells[column].kind == kind;
    return count;
}

/* A row of the block, even a damaged one, begins with a number. A heading such as "x-axis,1,2" does not. */
static bool belongs(const reader *self, const crt_row *row) {
    for (int column = 0; column < row->count; column++)
        if (self->is_numeric[column] && row->cells[column].kind == CRT_CELL_NUMBER)
            return true;
        else if (self->is_numeric[column] && row->cells[column].kind == CRT_CELL_TEXT)
            return false;
    return count_kind(self, row, CRT_CELL_GAP) > 0;
}

/* Headings between spaces: a "#" before them is none, and a unit in brackets is part of the one before. */
static void join_headings(crt_row *row) {
    int count = 0;
    for (int column = 0; column < row->count; column++) {
        crt_cell cell = row->cells[column];
        bool is_empty = cell.kind == CRT_CELL_EMPTY,
             in_brackets = !is_empty && (*cell.from == '(' || *cell.from == '[');
        if (in_brackets && count > 0 && *row->cells[count - 1].from != *cell.from)
            row->cells[count - 1].to = cell.to;
        else if (!is_empty && (cell.to - cell.from > 1 || *cell.from != '#'))
            row->cells[count++] = cell;
    }
    row->count = count;
}

static bool has_units(const reader *self, const crt_row *row) {
    int count = 0;
    for (int column = 0; column < row->count; column++)
        count += self->is_numeric[column] && crt_cell_is_unit(&row->cells[column]);
    return count > 0 && 2 * count >= count_kind(self, row, CRT_CELL_TEXT);
}

/* The row above the numbers is their heading. So is the one above that, if either gives units. */
static void read_headings(reader *self, const crt_cursor above[2]) {
    crt_row *rows = self->rows;
    for (int i = 0; i < 2; i++) {
        crt_cursor cursor = above[i];
        crt_row_read(&cursor, &rows[i]);
        if (cursor.separator == ' ')
            join_headings(&rows[i]);
    }
    self->heading_count = rows[0].count;
    int count = has_units(self, &rows[0]) || (has_units(self, &rows[1]) && rows[1].number_count == 0) ? 2 : 1;
    for (int i = 0; i < count; i++)
        for (int column = 0; column < rows[i].count; column++)
            crt_label_add(&self->grid->columns[column].label, &rows[i].cells[column]);
}

/* Whether what would be the heading is rather a first row with a spoilt number, under the true heading. */
static bool is_spoilt_row(reader *self, const crt_cursor above[2]) {
    crt_row *rows = self->rows;
    for (int i = 0; i < 2; i++)
        crt_row_read((crt_cursor[]){above[i]}, &rows[i]);
    int numbers = count_kind(self, &rows[0], CRT_CELL_NUMBER);
    if (numbers == 0 || count_kind(self, &rows[1], CRT_CELL_TEXT) <= numbers)
        return false;
    for (int column = 0; column < rows[0].count; column++) {
        const crt_cell *cell = &rows[0].cells[column];
        if (self->is_numeric[column] && cell->kind == CRT_CELL_TEXT)
            for (const char *at = cell->from; at < cell->to; at++)
                if (isdigit((unsigned char)*at) || (unsigned char)*at == 0xEF) /* Full-width digits too. */
                    return !belongs(self, &rows[1]);
    }
    return false;
}

/* Returns the start of the unbroken rows of numbers that lead to the anchor. */
static crt_cursor read_header(reader *self, crt_cursor cursor, const char *anchor) {
    crt_cursor start = cursor, above[2] = {{0}}; /* The nearer row comes first. */
    for (crt_cursor place = cursor; place.at < anchor && crt_row_read(&cursor, self->rows); place = cursor)
        if (!belongs(self, self->rows)) {
            above[1] = above[0];
            above[0] = place;
            start = cursor;
        }
    self->spoilt = is_spoilt_row(self, above) ? above[0] : (crt_cursor){0};
    read_headings(self, above);
    return start;
}

static void read_notes(reader *self, crt_cursor cursor, uint32_t last_line) {
    if (cursor.separator == ' ') /* The words of a setting stay together. */
        cursor.separator = '\t';
    crt_row *rows = self->rows;
    crt_row_read(&cursor, &rows[0]);
    for (int i = 0; rows[i].count > 0 && rows[i].line <= last_line; i = !i) {
        crt_row_read(&cursor, &rows[!i]);
        crt_notes_add(&self->grid->notes, &rows[i], &rows[!i]);
    }
}

static bool refuse_text(const crt_row *row, int column, crt_error *err) {
    const crt_cell *cell = &row->cells[column];
    char shown[QUOTED_BYTES + 1] = "";
    for (int i = 0; i < CRT_MIN(cell->to - cell->from, QUOTED_BYTES); i++)
        shown[i] = (char)((unsigned char)cell->from[i] < ' ' ? ' ' : cell->from[i]);
    return crt_fail(err, "line %u: expected a number in column %d, not '%s'", row->line, column + 1, shown);
}

/* Fills a column with gaps as far as `row_count`, and makes room for one value more. */
static bool pad(reader *self, crt_column *column, size_t row_count, crt_error *err) {
    size_t extra = row_count + 1 - column->values.count;
    self->value_count += extra;
    if (self->value_count > MOST_VALUES)
        return crt_fail(err, "holds more than the limit of %d million numbers", MOST_VALUES / 1000000);
    if (!crt_array_reserve(&column->values, extra))
        return crt_out_of_memory(err);
    while (column->values.count < row_count)
        column->values.items[column->values.count++] = NAN;
    return true;
}

/* Such as "5 mV", whose column must not pass for one of remarks. */
static bool is_quantity(const crt_cell *cell) {
    crt_cell unit = *cell;
    unit.from = crt_number_read(cell->from, cell->to, &unit);
    return unit.from && crt_cell_is_unit(&unit);
}

static bool take_row(reader *self, const crt_row *row, crt_error *err) {
    crt_table_grid *grid = self->grid;
    for (int index = 0; index < row->count; index++) {
        const crt_cell *cell = &row->cells[index];
        crt_column *column = &grid->columns[index];
        bool is_setting = !self->is_numeric[index] && crt_row_cell(row, index - 1)->kind == CRT_CELL_TEXT;
        if (cell->kind == CRT_CELL_TEXT &&
            (self->is_numeric[index] || column->number_count > 1 || (!is_setting && is_quantity(cell))))
            return refuse_text(row, index, err);
        if (cell->kind != CRT_CELL_NUMBER || is_setting)
            continue;
        if (!pad(self, column, grid->lines.count, err))
            return false;
        column->values.items[column->values.count++] = cell->value;
        column->number_count++;
        uint32_t *first = cell->decimal_mark == '.' ? &self->point_line : &self->comma_line;
        *first = cell->decimal_mark && !*first ? row->line : *first;
    }
    return crt_array_push(&grid->lines, row->line) || crt_out_of_memory(err);
}

/* Words below the numbers are a footer, unless more numbers follow. */
static bool read_rows(reader *self, crt_cursor cursor, crt_error *err) {
    crt_row *row = &self->rows[0], *words = &self->rows[1];
    words->count = 0;
    while (crt_row_read(&cursor, row)) {
        bool is_comment = row->cells[0].kind == CRT_CELL_TEXT && *row->cells[0].from == '#';
        if (belongs(self, row) && !(is_comment && cursor.separator == ' '))
            if (!take_row(self, words->count > 0 ? words : row, err))
                return false;
        if (!is_comment && words->count == 0 && count_kind(self, row, CRT_CELL_TEXT) > 0)
            *words = *row;
    }
    return true;
}

/* A lone number in a column is a setting, such as a sample interval. */
static bool keep_filled_columns(reader *self, crt_error *err) {
    crt_table_grid *grid = self->grid;
    for (int index = 0; index < CRT_MOST_CELLS; index++) {
        crt_column column = grid->columns[index];
        grid->columns[index] = (crt_column){0};
        if (column.number_count < 2) {
            free(column.values.items);
            continue;
        }
        grid->columns[grid->column_count] = column;
        if (!pad(self, &grid->columns[grid->column_count++], grid->lines.count, err))
            return false;
    }
    return grid->column_count > 0 || crt_fail(err, "holds fewer than two rows of numbers");
}

/* Whether whole numbers between commas could as well be the halves of decimal fractions. */
static bool may_be_split_fractions(const reader *self) {
    const crt_table_grid *grid = self->grid;
    if (self->point_line || self->comma_line || grid->column_count < 2 ||
        self->heading_count >= grid->column_count)
        return false;
    const double *first = grid->columns[0].values.items, *second = grid->columns[1].values.items;
    bool rises = true, is_signed = false;
    for (size_t i = 0; i < grid->lines.count; i++) {
        rises &= i == 0 || first[i] > first[i - 1];
        is_signed |= second[i] < 0;
    }
    return !rises && !is_signed;
}

static bool check_unambiguous(const reader *self, char separator, crt_error *err) {
    const crt_table_grid *grid = self->grid;
    if (self->point_line && self->comma_line)
        return crt_fail(err,
                        "line %u has a point in a number and line %u a comma, so one may mark thousands; "
                        "save it with one decimal mark and no digit grouping",
                        self->point_line, self->comma_line);
    if (separator == ',' && may_be_split_fractions(self))
        return crt_fail(err,
                        "line %u: a comma may be a separator or a decimal mark; give each column a heading, "
                        "or save it with decimal points",
                        grid->lines.items[0]);
    return true;
}

/* Where headings with spaces in them stand over columns between spaces, a unit may belong to any column. */
static bool check_headings(const reader *self, crt_cursor start, crt_error *err) {
    bool scaled = false;
    int width = 0;
    for (int column = 0; column < CRT_MOST_CELLS; column++) {
        crt_unit unit = self->grid->columns[column].label.unit;
        scaled |= unit.kind != CRT_NO_UNIT && unit.scale != 1;
        width = self->is_numeric[column] ? column + 1 : width;
    }
    return start.separator != ' ' || !scaled || self->heading_count <= width ||
           crt_fail(err,
                    "line %u: cannot tell which of the %d columns each unit is for; separate them with tabs",
                    start.lines_passed, width);
}

static bool read_grid(reader *self, crt_cursor top, crt_error *err) {
    crt_cursor anchor = top;
    if (!find_anchor(self, top, &anchor))
        return crt_fail(err,
                        "holds no table of numbers; expected two rows or more, a column to each channel");
    crt_cursor start = read_header(self, top, anchor.at);
    if (crt_row_read(&self->spoilt, self->rows))
        return take_row(self, self->rows, err); /* It names the word. */
    read_notes(self, top, start.lines_passed + SURVEYED_ROWS);
    return check_headings(self, start, err) && read_rows(self, start, err) &&
           keep_filled_columns(self, err) && check_unambiguous(self, top.separator, err);
}

bool crt_table_grid_read(const char *text, const char *end, crt_table_grid *grid, crt_error *err) {
    reader *self = crt_allocate(1, sizeof *self, err);
    if (!self)
        return false;
    self->grid = grid;
    bool read = read_grid(self, (crt_cursor){text, end, crt_separator_find(text, end), 0}, err);
    free(self);
    return read;
}

void crt_table_grid_release(crt_table_grid *grid) {
    for (int column = 0; column < CRT_MOST_CELLS; column++)
        free(grid->columns[column].values.items);
    free(grid->lines.items);
}
