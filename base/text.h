/* Small jobs on UTF-8 text and file names. */
#pragma once

#include "base/error.h"

#include <stddef.h>
#include <stdint.h>

#define CRT_BYTE_ORDER_MARK "\xEF\xBB\xBF"

enum { CRT_REPLACEMENT_CHARACTER = 0xFFFD };

/* Adds to the string in an array: `crt_append(line.text, ", %s", name)`. False if it had to be cut short. */
#define crt_append(array, ...) crt_append_within(array, sizeof(array), __VA_ARGS__)
bool crt_append_within(char *text, size_t size, const char *format, ...) CRT_PRINTF(3);

/* Unlike isdigit, it takes a char of either sign. */
static inline bool crt_is_digit(char c) {
    return c >= '0' && c <= '9';
}

/* The ending of a noun that is counted. */
static inline const char *crt_plural(uint64_t count) {
    return count == 1 ? "" : "s";
}

const char *crt_skip_byte_order_mark(const char *text);

/* The bytes of the unusual space that `at` begins with, or 0. Text copied from a page or a word processor has
 * no-break, thin and zero-width ones. */
size_t crt_odd_space_size(const char *at, const char *end);

/* Makes each of those an ordinary space. */
void crt_make_spaces_plain(char *text);

/* The start of the next line, from the \n, \r\n, \r or NUL that ends this one. */
const char *crt_skip_line_end(const char *end);

/* Moves `text` past one character. A broken one gives CRT_REPLACEMENT_CHARACTER, and is passed as far as it
 * goes. */
int crt_utf8_next(const char **text);

/* Leaves one line of UTF-8, with a ? for each control character or broken one, as a file's name may hold. */
void crt_make_printable(char *text);

/* In any letter case. `extension` includes its dot. */
bool crt_has_extension(const char *name, const char *extension);

/* What follows the last slash, if there is one. */
const char *crt_without_folder(const char *path);
