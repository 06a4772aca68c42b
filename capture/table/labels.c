#include "capture/table/labels.h"

#include "base/memory.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

typedef struct word {
    char text[32];
} word;

/* Accents and mus, which take two bytes, are letters. Wider characters, such as CJK brackets, part words. */
static bool is_letter(const char *at, const char *to, bool in_word) {
    unsigned char c = (unsigned char)at[0], next = at + 1 < to ? (unsigned char)at[1] : 0;
    if (c >= 0x80 && c < 0xC0)
        return in_word || (c == 0xB5 && isalpha(next));
    return isalpha(c) || (c > 0xC2 && c < 0xE0) || (c == 0xC2 && next == 0xB5);
}

/* Moves `at` past the next run of letters. The word is "" if there is none. */
static word next_word(const char **at, const char *to) {
    word found = {""};
    while (*at < to && !is_letter(*at, to, false))
        ++*at;
    for (size_t length = 0; *at < to && is_letter(*at, to, true); ++*at)
        if (length + 1 < sizeof found.text)
            found.text[length++] = **at;
    return found;
}

/* `list` is words with a space between them. */
static bool is_one_of(const char *text, const char *list) {
    for (size_t wanted = strlen(text); *list; list += strspn(list, " ")) {
        size_t length = strcspn(list, " ");
        if (length == wanted && strncasecmp(text, list, length) == 0)
            return true;
        list += length;
    }
    return false;
}

/* Letter case is no guide, since headings come in capitals: M is mega for a rate, and otherwise milli. The
 * mus are U+00B5, U+03BC, its capital, and Latin-1's. */
static crt_unit unit_of(const char *text) {
    static const struct {
        const char *symbol;
        double scale;
    } prefixes[] = {{"", 1},         {"p", 1e-12},    {"n", 1e-9},    {"u", 1e-6},     {"µ", 1e-6},
                    {"μ", 1e-6},     {"Μ", 1e-6},     {"\xB5", 1e-6}, {"m", 1e-3},     {"k", 1e3},
                    {"milli", 1e-3}, {"micro", 1e-6}, {"nano", 1e-9}, {"pico", 1e-12}, {"g", 1e9}};
    for (size_t i = 0; i < CRT_COUNT(prefixes); i++) {
        size_t length = strlen(prefixes[i].symbol);
        double scale = prefixes[i].scale;
        if (strncasecmp(text, prefixes[i].symbol, length) != 0)
            continue;
        if (is_one_of(text + length, "s sec secs second seconds"))
            return (crt_unit){CRT_SECONDS, scale};
        if (is_one_of(text + length, "v volt volts amp amps ampere") || strcmp(text + length, "A") == 0)
            return (crt_unit){CRT_LEVEL, scale};
        if (is_one_of(text + length, "hz sa sps"))
            return (crt_unit){CRT_HERTZ, scale == 1e-3 ? 1e6 : scale};
    }
    return (crt_unit){is_one_of(text, "div") ? CRT_DIVISIONS : CRT_NO_UNIT, 1};
}

static crt_unit last_unit(const char *from, const char *to) {
    crt_unit last = {CRT_NO_UNIT, 1};
    for (char prefix = 0; from < to;) {
        word next = next_word(&from, to), joined;
        crt_unit unit = unit_of(next.text);
        snprintf(joined.text, sizeof joined.text, "%c%.8s", prefix, next.text);
        if (prefix && unit.kind != CRT_NO_UNIT && unit_of(joined.text).kind == unit.kind)
            unit = unit_of(joined.text); /* "m V" */
        prefix = (char)(is_one_of(next.text, "m u") ? next.text[0] : 0);
        last = unit.kind == CRT_NO_UNIT ? last : unit;
    }
    return last;
}

static crt_column_name name_of(const char *text) {
    static const char *const lists[] = {[CRT_NAMED_NOTHING] = "",
                                        [CRT_NAMED_TIME] = "time t timestamp zeit temps tiempo tempo tijd",
                                        [CRT_NAMED_INDEX] =
                                            "index idx sequence sample samples point points n nr",
                                        [CRT_NAMED_CHANNEL] = "ch c chan channel kanal math ampl voltage",
                                        [CRT_NAMED_X] = "x",
                                        [CRT_NAMED_Y] = "y",
                                        [CRT_NAMED_Z] = "z intensity"};
    for (size_t name = 0; name < CRT_COUNT(lists); name++)
        if (is_one_of(text, lists[name]))
            return (crt_column_name)name;
    return strcasecmp(text, "chv") == 0 ? CRT_NAMED_CHANNEL : CRT_NAMED_NOTHING;
}

void crt_label_add(crt_label *label, const crt_cell *heading) {
    if (label->unit.kind == CRT_NO_UNIT)
        label->unit = last_unit(heading->from, heading->to);
    for (const char *at = heading->from; at < heading->to;) {
        word next = next_word(&at, heading->to);
        crt_column_name name = name_of(next.text);
        if (label->name == CRT_NAMED_TIME && is_one_of(next.text, "min minutes h hours"))
            label->unit = (crt_unit){CRT_SECONDS, tolower((unsigned char)next.text[0]) == 'm' ? 60 : 3600};
        if (label->name == CRT_NAMED_NOTHING || (label->name == CRT_NAMED_INDEX && name == CRT_NAMED_TIME))
            label->name = name;
        const char *digit = at + (at < heading->to && *at == ' ');
        if (name == CRT_NAMED_CHANNEL && digit < heading->to && isdigit((unsigned char)*digit) &&
            (digit + 1 == heading->to || !isdigit((unsigned char)digit[1])))
            label->channel_number = *digit - '0';
    }
}

bool crt_cell_is_unit(const crt_cell *cell) {
    const char *at = cell->from;
    return unit_of(next_word(&at, cell->to).text).kind != CRT_NO_UNIT && !next_word(&at, cell->to).text[0];
}

/* The letters that a cell begins with, run together. `rest` is what follows them. */
static word key_of(const crt_cell *cell, const char **rest) {
    word key = {""};
    size_t length = 0;
    for (*rest = cell->from; *rest < cell->to && !strchr(":=([,;0123456789", **rest); ++*rest)
        if (is_letter(*rest, cell->to, false) && length + 1 < sizeof key.text)
            key.text[length++] = **rest;
    return key;
}

/* The number after the last colon or its kin, as in "CH1:0.2us", times the unit that follows it. */
static bool read_value(const char *from, const char *to, double *value, crt_unit *unit) {
    for (const char *at = from; at < to; at++)
        if (*at == ':' || *at == '=')
            from = at + 1;
    while (from < to && strchr(" \t,;", *from))
        from++;
    crt_cell number;
    const char *end = crt_number_read(from, to, &number);
    if (!end)
        return false;
    crt_unit own = unit_of(next_word(&end, to).text);
    *value = number.value;
    *unit = own.kind == CRT_NO_UNIT ? *unit : own;
    return true;
}

static double read_interval_s(const char *rest, const crt_row *row, int column, const crt_row *below,
                              bool is_rate) {
    const crt_cell *key = &row->cells[column], *next = crt_row_cell(row, column + 1),
                   *after = crt_row_cell(row, column + 2), *under = crt_row_cell(below, column);
    const crt_cell *named = crt_cell_is_unit(after) ? after : key;
    const char *at = named == key ? rest : after->from;
    crt_unit unit = unit_of(next_word(&at, named->to).text);
    double value;
    if (!read_value(rest, key->to, &value, &unit) && !read_value(next->from, next->to, &value, &unit) &&
        !read_value(under->from, under->to, &value, &unit))
        return 0;
    if (is_rate) /* "MS/s" reads as milliseconds. */
        return value > 0 ? 1 / (value * (unit.scale == 1e-3 ? 1e6 : unit.scale)) : 0;
    return value > 0 && unit.kind != CRT_HERTZ ? value * unit.scale : 0;
}

void crt_notes_add(crt_notes *notes, const crt_row *row, const crt_row *below) {
    for (int column = 0; column < row->count; column++) {
        const crt_cell *cell = &row->cells[column], *next = crt_row_cell(row, column + 1);
        const char *rest;
        word key = key_of(cell, &rest);
        bool is_rate = is_one_of(key.text, "samplerate samplingrate samplefrequency samplingfrequency fs");
        bool is_interval = is_one_of(key.text, "sampleinterval samplinginterval timeinterval sampleperiod "
                                               "samplingperiod increment xincrement tinc dt deltat clock");
        if ((is_rate || is_interval) && notes->interval_s == 0)
            notes->interval_s = read_interval_s(rest, row, column, below, is_rate);
        crt_unit unit = last_unit(rest, cell->to);
        unit = unit.kind == CRT_NO_UNIT ? last_unit(next->from, next->to) : unit;
        if (is_one_of(key.text, "horizontalunits horizontalunit"))
            notes->horizontal = unit;
        if (is_one_of(key.text, "verticalunits verticalunit units") && notes->vertical.kind == CRT_NO_UNIT)
            notes->vertical = unit;
    }
}
