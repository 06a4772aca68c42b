#include "base/quantity.h"

#include "base/memory.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

typedef struct prefix {
    const char *symbol;
    int exponent;
} prefix;

/* The first row with an exponent is the one displayed. The two mus are U+00B5 and U+03BC. */
static const prefix prefixes[] = {{"", 0},   {"p", -12}, {"n", -9}, {"µ", -6}, {"μ", -6}, {"u", -6},
                                  {"m", -3}, {"k", 3},   {"K", 3},  {"M", 6},  {"G", 9}};

static const struct {
    const char *unit, *suffix;
    double factor;
} other_units[] = {{"", "%", 0.01},   {"s", "min", 60},   {"s", "h", 3600},   {"mm", "cm", 10},
                   {"mm", "m", 1000}, {"mm", "um", 1e-3}, {"mm", "µm", 1e-3}, {"deg", "°", 1}};

static bool takes_prefix(const char *unit) {
    static const char *const units[] = {"s", "Hz", "V", "div/s", "ohm", "F"};
    for (size_t i = 0; i < CRT_COUNT(units); i++)
        if (strcmp(unit, units[i]) == 0)
            return true;
    return false;
}

/* Dividing by a whole power of ten rounds once, so "200us" is the same double as 0.0002. */
static double shifted(double value, int exponent) {
    return exponent < 0 ? value / pow(10, -exponent) : value * pow(10, exponent);
}

static bool is_suffix(const char *text, const char *symbol, const char *unit) {
    size_t symbol_length = strlen(symbol);
    if (strncmp(text, symbol, symbol_length) != 0)
        return false;
    return text[symbol_length] == '\0' || strcasecmp(text + symbol_length, unit) == 0;
}

static bool apply_suffix(const char *suffix, const char *unit, double *value) {
    for (size_t i = 0; i < CRT_COUNT(other_units); i++)
        if (strcmp(unit, other_units[i].unit) == 0 && strcasecmp(suffix, other_units[i].suffix) == 0) {
            *value *= other_units[i].factor;
            return true;
        }
    size_t prefix_count = takes_prefix(unit) ? CRT_COUNT(prefixes) : 1;
    for (size_t i = 0; i < prefix_count; i++)
        if (is_suffix(suffix, prefixes[i].symbol, unit)) {
            *value = shifted(*value, prefixes[i].exponent);
            return true;
        }
    return false;
}

static bool read_number(const char **text, double *number) {
    static const char typeset_minus[] = "−";
    bool negated = strncmp(*text, typeset_minus, strlen(typeset_minus)) == 0;
    const char *start = *text + (negated ? strlen(typeset_minus) : 0);
    char *end;
    *number = (negated ? -1 : 1) * strtod(start, &end);
    bool found = end != start;
    *text = end + strspn(end, " \t");
    return found;
}

bool crt_quantity_parse(const char *text, const char *unit, double *value) {
    double number, next;
    if (!read_number(&text, &number))
        return false;
    if (*text == '/') {
        text++;
        if (!read_number(&text, &next))
            return false;
        number /= next;
    }
    while (*text == ':' && strcmp(unit, "s") == 0) {
        text++;
        if (!read_number(&text, &next) || next < 0 || next >= 60)
            return false;
        number = number * 60 + copysign(next, number);
    }
    if (!apply_suffix(text, unit, &number) || !isfinite(number))
        return false;
    *value = number;
    return true;
}

static const prefix *prefix_for(double value, const char *unit) {
    if (value == 0 || !isfinite(value) || !takes_prefix(unit) || (strcmp(unit, "s") == 0 && fabs(value) >= 1))
        return prefixes;
    int exponent = 3 * (int)floor(log10(fabs(value)) / 3 + 1e-12);
    for (size_t i = 0; i < CRT_COUNT(prefixes); i++)
        if (prefixes[i].exponent == exponent)
            return &prefixes[i];
    return prefixes;
}

crt_short_text crt_quantity_format(double value, const char *unit, int digits) {
    crt_short_text result;
    snprintf(result.text, sizeof result.text, "%.*g", digits, value);
    double rounded = strtod(result.text, NULL) + 0.0; /* Rounding first turns 999.9 Hz into 1 kHz. */
    const prefix *scale = prefix_for(rounded, unit);
    bool degrees = strcmp(unit, "deg") == 0;
    snprintf(result.text, sizeof result.text, "%.12g%s%s%s", shifted(rounded, -scale->exponent),
             *unit && !degrees ? " " : "", scale->symbol,
             degrees                    ? "°"
             : strcmp(unit, "ohm") == 0 ? "Ω"
                                        : unit);
    return result;
}

crt_short_text crt_quantity_exact(double value, const char *unit) {
    crt_short_text result;
    const prefix *scale = prefix_for(value, unit);
    snprintf(result.text, sizeof result.text, "%.12g%s%s", shifted(value, -scale->exponent),
             scale->exponent == -6 ? "u" : scale->symbol, unit);
    double read_back;
    if (!crt_quantity_parse(result.text, unit, &read_back) || read_back != value)
        snprintf(result.text, sizeof result.text, "%.17g%s", value, unit);
    return result;
}
