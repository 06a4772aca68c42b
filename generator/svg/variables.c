/* var() and env(), which are replaced in a value's text before it is read. */
#include "generator/svg/sheet.h"

#include <stdio.h>
#include <string.h>

typedef CRT_ARRAY(char) letters;

static void append(crt_arena *arena, letters *out, crt_span text) {
    size_t size = crt_span_size(text);
    if (out->count + size > CRT_CSS_LONGEST_EXPANSION)
        crt_abandon(arena->budget, "var() makes a value longer than the limit of %d bytes",
                    CRT_CSS_LONGEST_EXPANSION);
    crt_budget_spend(arena->budget, 1 + size, "var()");
    crt_arena_reserve(arena, out, size);
    if (size)
        memcpy(out->items + out->count, text.at, size);
    out->count += size;
}

static bool substitute(crt_css_reader *reader, crt_css_scope *scope, crt_span *text);

/* NULL if it is not set, or depends on itself. */
static const crt_css_variable *look_up(crt_css_reader *reader, crt_css_scope *scope, crt_span name) {
    for (; scope; scope = scope->outer) {
        crt_css_variable *variable = crt_name_map_find(&scope->variables, reader->scratch, 0, name);
        if (!variable || crt_span_among(variable->text, "inherit unset") >= 0)
            continue;
        if (variable->state == CRT_VARIABLE_RAW) {
            variable->state = CRT_VARIABLE_OPEN;
            bool valid =
                !crt_span_is(variable->text, "initial") && substitute(reader, scope, &variable->text);
            variable->state = valid ? CRT_VARIABLE_READY : CRT_VARIABLE_INVALID;
        }
        return variable->state == CRT_VARIABLE_READY ? variable : NULL;
    }
    return NULL;
}

/* Whole hours and minutes, and seconds with their fraction. */
static bool append_time(const crt_css_reader *reader, crt_span name, letters *out) {
    int part = crt_span_among(name, "time-hour time-minute time-second");
    if (part < 0)
        return false;
    long long us = (long long)crt_microseconds(reader->time_of_day_s);
    const long long parts[] = {us / 3600000000, us / 60000000 % 60, us % 60000000};
    char number[32];
    snprintf(number, sizeof number, "%lld%s", parts[part], part == 2 ? "e-6" : "");
    append(reader->scratch, out, crt_span_of(number));
    return true;
}

static bool append_reference(crt_css_reader *reader, crt_css_scope *scope, bool is_variable, crt_span inside,
                             letters *out) {
    crt_span name = crt_span_trim(crt_scan_until(&inside, ","));
    const crt_css_variable *variable = is_variable ? look_up(reader, scope, name) : NULL;
    if (!is_variable && append_time(reader, name, out))
        return true;
    if (!variable && !(crt_scan_char(&inside, ',') && substitute(reader, scope, &inside)))
        return false;
    append(reader->scratch, out, variable ? variable->text : inside);
    return true;
}

static bool substitute(crt_css_reader *reader, crt_css_scope *scope, crt_span *text) {
    if (++reader->depth > CRT_CSS_DEEPEST)
        crt_abandon(reader->scratch->budget, "var() is nested deeper than the limit of %d", CRT_CSS_DEEPEST);
    crt_budget_spend(reader->scratch->budget, crt_span_size(*text), "var()");
    letters out = {0};
    bool valid = true;
    crt_span rest = *text;
    const char *copied = rest.at;
    while (valid && rest.at != rest.end) {
        crt_span name = crt_scan_name(&rest);
        int function = crt_span_first(rest) == '(' ? crt_span_among(name, "env var") : -1;
        rest.at += rest.at != rest.end;
        if (function < 0)
            continue;
        append(reader->scratch, &out, (crt_span){copied, name.at});
        valid = append_reference(reader, scope, function, crt_scan_until(&rest, ")"), &out);
        append(reader->scratch, &out, crt_span_of(" ")); /* So that it does not run into what follows. */
        crt_scan_char(&rest, ')');
        copied = rest.at;
    }
    if (out.count) {
        append(reader->scratch, &out, (crt_span){copied, rest.end});
        *text = crt_span_trim((crt_span){out.items, out.items + out.count});
    }
    reader->depth--;
    return valid;
}

crt_css_declaration crt_css_resolve(crt_css_reader *reader, crt_css_scope *scope,
                                    const crt_css_declaration *declaration) {
    crt_css_declaration resolved = *declaration;
    if (!resolved.contextual)
        return resolved;
    resolved.is_attribute &= resolved.property != CRT_SVG_TRANSFORM;
    if (!substitute(reader, scope, &resolved.text) || !crt_css_read_declaration(reader, &resolved)) {
        resolved.text = crt_span_of("unset");
        crt_css_read_declaration(reader, &resolved);
    }
    return resolved;
}
