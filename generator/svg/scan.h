/* Pieces of text, and the tokens that CSS and SVG attributes share. A scan takes its token off the front of a
 * span, skipping white space first, and takes nothing else if it fails. */
#pragma once

#include "base/text.h"

#include <stdbool.h>
#include <stddef.h>

/* Numbers are held within this, so that their products stay finite. */
#define CRT_SCAN_LARGEST 1e30

typedef struct crt_span {
    const char *at, *end; /* Both NULL for text that is absent rather than empty. */
} crt_span;

static inline size_t crt_span_size(crt_span span) {
    return (size_t)(span.end - span.at);
}

static inline bool crt_is_space(char c) {
    return c == ' ' || c == '\n' || c == '\t' || c == '\r' || c == '\f';
}

static inline bool crt_is_name_letter(char c) {
    return ((c | 32) >= 'a' && (c | 32) <= 'z') || crt_is_digit(c) || c == '-' || c == '_' || (c & 128);
}

/* The next character, or NUL. */
static inline char crt_span_first(crt_span span) {
    return (char)(span.at != span.end ? *span.at : '\0');
}

crt_span crt_span_of(const char *text); /* Accepts NULL. */
crt_span crt_span_trim(crt_span span);
crt_span crt_span_unquote(crt_span span);
bool crt_span_equal(crt_span a, crt_span b);

/* These ignore the case of letters. */
bool crt_span_is(crt_span span, const char *word);
bool crt_span_holds(crt_span span, const char *part);
bool crt_span_strip(crt_span *span, const char *prefix);
int crt_span_among(crt_span span, const char *words); /* Its place among space-separated words, or -1. */

/* True if only white space was left. */
bool crt_scan_done(crt_span *text);
bool crt_scan_char(crt_span *text, char wanted);
bool crt_scan_number(crt_span *text, double *number);

/* An identifier, with its escapes left in. Skips no white space; empty if there is none. */
crt_span crt_scan_name(crt_span *text);

/* Everything before the first of `stops` that is outside brackets and strings. Skips no white space. */
crt_span crt_scan_until(crt_span *text, const char *stops);

/* name(arguments) */
bool crt_scan_function(crt_span *text, crt_span *name, crt_span *arguments);

/* The next of a list, trimmed. A separator at the very end starts no item. */
bool crt_scan_item(crt_span *text, char separator, crt_span *item);

/* The next piece between white space. */
bool crt_scan_word(crt_span *text, crt_span *word);
