#include "generator/svg/scan.h"

#include "base/numeric.h"

#include <string.h>
#include <strings.h>

crt_span crt_span_of(const char *text) {
    return (crt_span){text, text ? text + strlen(text) : NULL};
}

crt_span crt_span_trim(crt_span span) {
    if (!crt_scan_done(&span))
        while (crt_is_space(span.end[-1]))
            span.end--;
    return span;
}

crt_span crt_span_unquote(crt_span span) {
    char quote = crt_span_first(span);
    bool quoted = (quote == '"' || quote == '\'') && crt_span_size(span) >= 2 && span.end[-1] == quote;
    return quoted ? (crt_span){span.at + 1, span.end - 1} : span;
}

bool crt_span_equal(crt_span a, crt_span b) {
    size_t size = crt_span_size(a);
    return size == crt_span_size(b) && (size == 0 || memcmp(a.at, b.at, size) == 0);
}

static bool starts_with(crt_span span, const char *word, size_t size) {
    return crt_span_size(span) >= size &&
           (size == 0 || ((*span.at | 32) == (*word | 32) && strncasecmp(span.at, word, size) == 0));
}

bool crt_span_is(crt_span span, const char *word) {
    size_t size = crt_span_size(span);
    return (crt_span_first(span) | 32) == (*word | 32) && strlen(word) == size &&
           starts_with(span, word, size);
}

bool crt_span_holds(crt_span span, const char *part) {
    for (size_t size = strlen(part); span.at != span.end; span.at++)
        if (starts_with(span, part, size))
            return true;
    return false;
}

bool crt_span_strip(crt_span *span, const char *prefix) {
    if (!starts_with(*span, prefix, strlen(prefix)))
        return false;
    span->at += strlen(prefix);
    return true;
}

int crt_span_among(crt_span span, const char *words) {
    for (int place = 0; *words; place++) {
        size_t size = 0;
        while (words[size] > ' ')
            size++;
        if (size == crt_span_size(span) && starts_with(span, words, size))
            return place;
        words += size + (words[size] == ' ');
    }
    return -1;
}

bool crt_scan_done(crt_span *text) {
    while (text->at != text->end && crt_is_space(*text->at))
        text->at++;
    return text->at == text->end;
}

bool crt_scan_char(crt_span *text, char wanted) {
    if (crt_scan_done(text) || *text->at != wanted)
        return false;
    text->at++;
    return true;
}

static double scan_sign(crt_span *text) {
    char sign = crt_span_first(*text);
    if (sign == '-' || sign == '+')
        text->at++;
    return sign == '-' ? -1 : 1;
}

/* Appends digits to *whole, and counts in *dropped those beyond a double's precision. */
static int scan_digits(crt_span *text, double *whole, int *dropped) {
    int count = 0;
    for (; crt_is_digit(crt_span_first(*text)); text->at++, count++) {
        if (*whole < 1e17)
            *whole = *whole * 10 + (*text->at - '0');
        else
            ++*dropped;
    }
    return count;
}

static double scan_exponent(crt_span *text) {
    if ((crt_span_first(*text) | 32) != 'e')
        return 0;
    crt_span rest = {text->at + 1, text->end};
    double sign = scan_sign(&rest), exponent = 0;
    int dropped = 0;
    if (scan_digits(&rest, &exponent, &dropped))
        *text = rest;
    return sign * exponent;
}

/* Not strtod, which follows the locale, runs past a span's end, and reads "0x1" and "inf". */
bool crt_scan_number(crt_span *text, double *number) {
    static const double tens[] = {1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8};
    crt_span rest = *text;
    crt_scan_done(&rest);
    double sign = scan_sign(&rest), whole = 0;
    int dropped = 0, digits = scan_digits(&rest, &whole, &dropped), decimals = 0;
    if (crt_span_size(rest) >= 2 && rest.at[0] == '.' && crt_is_digit(rest.at[1])) {
        rest.at++;
        decimals = scan_digits(&rest, &whole, &dropped);
    }
    if (digits + decimals == 0)
        return false;
    double power = scan_exponent(&rest) + dropped - decimals;
    whole = power <= 0 && power >= -8 ? whole / tens[(int)-power] : whole * pow(10, CRT_MIN(power, 100));
    *number = sign * CRT_MIN(whole, CRT_SCAN_LARGEST);
    *text = rest;
    return true;
}

crt_span crt_scan_name(crt_span *text) {
    const char *start = text->at;
    for (; text->at != text->end; text->at++) {
        if (*text->at == '\\' && crt_span_size(*text) > 1)
            text->at++;
        else if (!crt_is_name_letter(*text->at))
            break;
    }
    return (crt_span){start, text->at};
}

static bool is_one_of(char c, const char *letters) {
    while (*letters && *letters != c)
        letters++;
    return *letters;
}

crt_span crt_scan_until(crt_span *text, const char *stops) {
    const char *start = text->at;
    char quote = 0;
    for (int depth = 0; text->at != text->end; text->at++) {
        char c = *text->at;
        if (c == '\\' && crt_span_size(*text) > 1)
            text->at++;
        else if (quote)
            quote = (char)(c == quote || c == '\n' ? 0 : quote);
        else if (depth == 0 && is_one_of(c, stops))
            break;
        else if (c == '"' || c == '\'')
            quote = c;
        else if (c == '(' || c == '[' || c == '{')
            depth++;
        else if (depth > 0 && (c == ')' || c == ']' || c == '}'))
            depth--;
    }
    return (crt_span){start, text->at};
}

bool crt_scan_function(crt_span *text, crt_span *name, crt_span *arguments) {
    crt_span rest = *text;
    crt_scan_done(&rest);
    *name = crt_scan_name(&rest);
    if (crt_span_size(*name) == 0 || crt_span_first(rest) != '(')
        return false;
    rest.at++;
    *arguments = crt_span_trim(crt_scan_until(&rest, ")"));
    crt_scan_char(&rest, ')');
    *text = rest;
    return true;
}

bool crt_scan_item(crt_span *text, char separator, crt_span *item) {
    if (crt_scan_done(text))
        return false;
    *item = crt_span_trim(crt_scan_until(text, (char[]){separator, '\0'}));
    crt_scan_char(text, separator);
    return true;
}

bool crt_scan_word(crt_span *text, crt_span *word) {
    if (crt_scan_done(text))
        return false;
    *word = crt_scan_until(text, " \n\t\r\f");
    return true;
}
