#include "capture/table/cells.h"

#include "base/memory.h"
#include "base/numeric.h"
#include "base/text.h"

#include <string.h>
#include <strings.h>

enum { LONGEST_QUOTE = 1024, SAMPLE_BYTES = 1 << 14, LARGEST_EXPONENT = 9999 };

static bool is_blank(char c) {
    return c == ' ' || c == '\t' || c == '\0';
}

static bool is_line_end(char c) {
    return c == '\n' || c == '\r';
}

static const char *read_sign(const char *at, const char *to, bool *negative) {
    bool typeset = to - at >= 3 && memcmp(at, "−", 3) == 0;
    *negative = typeset || (at < to && *at == '-');
    return at + (typeset ? 3 : *negative || (at < to && *at == '+'));
}

static const char *read_exponent(const char *from, const char *to, int *exponent) {
    if (from == to || (*from != 'e' && *from != 'E'))
        return from;
    bool negative;
    const char *first = read_sign(from + 1, to, &negative), *at = first;
    int size = 0;
    for (; at < to && crt_is_digit(*at); at++)
        size = CRT_MIN(size * 10 + (*at - '0'), LARGEST_EXPONENT);
    *exponent += negative ? -size : size;
    return at == first ? from : at;
}

static double power_of_ten(int exponent) {
    static const double exact[] = {1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,  1e8,  1e9,  1e10, 1e11,
                                   1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};
    return exponent < (int)CRT_COUNT(exact) ? exact[exponent] : pow(10, CRT_MIN(exponent, 308));
}

/* strtod knows only one decimal mark, and would take most of the time that a table needs. */
const char *crt_number_read(const char *from, const char *to, crt_cell *cell) {
    bool negative, has_digits = false;
    uint64_t digits = 0;
    int exponent = 0;
    char mark = 0;
    const char *at = read_sign(from, to, &negative);
    for (; at < to; at++) {
        if (crt_is_digit(*at)) {
            bool fits = digits < UINT64_MAX / 10 - 1;
            digits = fits ? digits * 10 + (uint64_t)(*at - '0') : digits;
            exponent += !fits - (mark != 0);
            has_digits = true;
        } else if (!mark && (*at == '.' || (*at == ',' && at + 1 < to && crt_is_digit(at[1])))) {
            mark = *at;
        } else {
            break;
        }
    }
    if (!has_digits)
        return NULL;
    at = read_exponent(at, to, &exponent);
    double size =
        exponent < 0 ? (double)digits / power_of_ten(-exponent) : (double)digits * power_of_ten(exponent);
    cell->value = negative ? -size : size;
    cell->decimal_mark = mark;
    return at;
}

static bool names_a_gap(const crt_cell *cell) {
    static const char *const words[] = {"",        "-",       "nan",   "inf",  "infinity",
                                        "∞",       "na",      "n/a",   "null", "#n/a",
                                        "#div/0!", "#value!", "#num!", "none", "1.#inf"};
    bool negative;
    const char *word = read_sign(cell->from, cell->to, &negative);
    size_t length = (size_t)(cell->to - word);
    for (size_t i = 0; i < CRT_COUNT(words); i++)
        if (strlen(words[i]) == length && strncasecmp(word, words[i], length) == 0)
            return true;
    return false;
}

static size_t blank_size(const char *at, const char *to) {
    return is_blank(*at) ? 1 : *at & 0x80 ? crt_odd_space_size(at, to) : 0;
}

static size_t last_blank_size(const char *from, const char *to) {
    const char *last = to - 1;
    while (last > from && (*last & 0xC0) == 0x80)
        last--;
    return last + blank_size(last, to) == to ? (size_t)(to - last) : 0;
}

static void trim(crt_cell *cell) {
    for (size_t size; cell->from < cell->to && (size = blank_size(cell->from, cell->to)) > 0;)
        cell->from += size;
    for (size_t size; cell->from < cell->to && (size = last_blank_size(cell->from, cell->to)) > 0;)
        cell->to -= size;
}

static void classify(crt_cell *cell) {
    trim(cell);
    if (cell->to - cell->from >= 2 && *cell->from == '"' && cell->to[-1] == '"') {
        cell->from++;
        cell->to--;
        trim(cell);
    }
    if (cell->from == cell->to)
        cell->kind = CRT_CELL_EMPTY;
    else if (crt_number_read(cell->from, cell->to, cell) == cell->to)
        cell->kind = CRT_CELL_NUMBER;
    else
        cell->kind = names_a_gap(cell) ? CRT_CELL_GAP : CRT_CELL_TEXT;
}

/* A quote that is not soon closed is an ordinary character. */
static void pass_quotes(crt_cursor *cursor) {
    while (cursor->at < cursor->end && *cursor->at == '"') {
        const char *close = memchr(cursor->at + 1, '"', CRT_MIN(cursor->end - cursor->at - 1, LONGEST_QUOTE));
        if (!close)
            return;
        for (; cursor->at <= close; cursor->at++)
            cursor->lines_passed += *cursor->at == '\n';
    }
}

static bool separates(const crt_cursor *cursor, char c) {
    return c == cursor->separator || (c == '\t' && cursor->separator == ' ');
}

/* Returns whether the line goes on. */
static bool read_cell(crt_cursor *cursor, crt_cell *cell) {
    while (cursor->at < cursor->end && is_blank(*cursor->at) &&
           (*cursor->at != '\t' || cursor->separator != '\t'))
        cursor->at++;
    cell->from = cursor->at;
    pass_quotes(cursor);
    const char *at = cursor->at;
    while (at < cursor->end && !separates(cursor, *at) && !is_line_end(*at))
        at++;
    cursor->at = cell->to = at;
    classify(cell);
    if (at == cursor->end)
        return false;
    cursor->at += *at == '\r' && at + 1 < cursor->end && at[1] == '\n' ? 2 : 1;
    return !is_line_end(*at);
}

bool crt_row_read(crt_cursor *cursor, crt_row *row) {
    row->count = row->number_count = row->text_count = 0;
    while (row->count == 0 && cursor->at < cursor->end) {
        row->line = ++cursor->lines_passed;
        bool more = true;
        for (int column = 0; more && column < CRT_MOST_CELLS; column++) {
            const crt_cell *cell = &row->cells[column];
            more = read_cell(cursor, &row->cells[column]);
            row->count = cell->kind == CRT_CELL_EMPTY ? row->count : column + 1;
            row->number_count += cell->kind == CRT_CELL_NUMBER;
            row->text_count += cell->kind == CRT_CELL_TEXT;
        }
        for (crt_cell beyond; more;)
            more = read_cell(cursor, &beyond);
    }
    return row->count > 0;
}

const crt_cell *crt_row_cell(const crt_row *row, int column) {
    static const char nothing[] = "";
    static const crt_cell empty = {nothing, nothing, CRT_CELL_EMPTY, 0, 0};
    return column >= 0 && column < row->count ? &row->cells[column] : &empty;
}

static int count_numbers(crt_cursor cursor) {
    int count = 0;
    for (crt_row row; crt_row_read(&cursor, &row);)
        count += row.number_count;
    return count;
}

/* The end of the text is the part most likely to be all numbers. Spaces also find those in sentences, so they
 * must win clearly. */
char crt_separator_find(const char *text, const char *end) {
    const char *sample = end - CRT_MIN(end - text, SAMPLE_BYTES);
    const char *line = sample;
    while (line > text && line < end && !is_line_end(*line))
        line++;
    if (end - line > SAMPLE_BYTES / 16) /* Otherwise the end of one very long line must do. */
        sample = line;
    char best = ';';
    int most = 0;
    for (const char *separator = ";\t,| "; *separator; separator++) {
        int count = count_numbers((crt_cursor){sample, end, *separator, 0});
        if (count > (*separator == ' ' ? most + most / 2 : most)) {
            best = *separator;
            most = count;
        }
    }
    return best;
}
