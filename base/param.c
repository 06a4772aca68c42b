#include "base/param.h"

#include "base/memory.h"
#include "base/text.h"

#include <ctype.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

/* Even words mean off, odd words on. */
static const char *const switch_words[] = {"off", "on", "no", "yes", "false", "true", "0", "1"};

static bool same_name(const char *typed, const char *name) {
    for (; *typed && *name; typed++, name++)
        if ((*typed == '_' ? '-' : tolower((unsigned char)*typed)) != *name)
            return false;
    return *typed == *name;
}

static bool answers_to(const crt_param *param, const char *key) {
    return same_name(key, param->key) || (param->both && same_name(key, param->both));
}

void crt_params_reset(const crt_param *table, void *fields) {
    for (; table->key; table++)
        crt_param_parse(table, fields, table->initial, NULL);
}

const crt_param *crt_params_find(const crt_param *table, const char *key) {
    for (; table->key; table++)
        if (answers_to(table, key))
            return table;
    return NULL;
}

bool crt_params_set(const crt_param *table, void *fields, const char *key, const char *text, crt_error *err) {
    const crt_param *param = crt_params_find(table, key);
    if (!param) {
        crt_suggestion suggestion = {.typed = key};
        crt_params_suggest(table, &suggestion);
        return crt_fail(err, "no such setting%s", crt_suggestion_hint(&suggestion, "").text);
    }
    for (; param; param = crt_params_find(param + 1, key))
        if (!crt_param_parse(param, fields, text, err))
            return false;
    return true;
}

void crt_params_suggest(const crt_param *table, crt_suggestion *suggestion) {
    for (; table->key; table++) {
        crt_suggestion_offer(suggestion, table->key);
        if (table->both)
            crt_suggestion_offer(suggestion, table->both);
    }
}

int crt_param_choice_count(const crt_param *param) {
    if (param->kind == CRT_SWITCH)
        return 2;
    int count = 0;
    while (param->choices && param->choices[count])
        count++;
    return count;
}

double crt_param_get(const crt_param *param, const void *fields) {
    const void *field = (const char *)fields + param->offset;
    switch (param->kind) {
    case CRT_NUMBER:
        return *(const double *)field;
    case CRT_INTEGER:
    case CRT_CHOICE:
        return *(const int *)field;
    case CRT_SWITCH:
        return *(const bool *)field;
    default:
        return 0;
    }
}

bool crt_params_equal(const crt_param *table, const void *a, const void *b) {
    for (const crt_param *param = table; param->key; param++)
        if (crt_param_get(param, a) != crt_param_get(param, b))
            return false;
    return true;
}

static bool in_range(const crt_param *param, double value) {
    return (value >= param->min && value <= param->max) || (value == 0 && param->zero);
}

void crt_param_set(const crt_param *param, void *fields, double value) {
    void *field = (char *)fields + param->offset;
    double allowed = in_range(param, value) ? value : fmin(fmax(value, param->min), param->max);
    switch (param->kind) {
    case CRT_NUMBER:
        *(double *)field = allowed;
        break;
    case CRT_INTEGER:
        *(int *)field = (int)lround(allowed);
        break;
    case CRT_CHOICE:
        *(int *)field = (int)lround(fmin(fmax(value, 0), crt_param_choice_count(param) - 1));
        break;
    case CRT_SWITCH:
        *(bool *)field = value >= 0.5;
        break;
    default:
        break;
    }
}

static bool read_value(const crt_param *param, const char *text, double *value) {
    if (param->kind == CRT_SWITCH || param->kind == CRT_CHOICE) {
        const char *const *words = param->kind == CRT_SWITCH ? switch_words : param->choices;
        int choice_count = crt_param_choice_count(param);
        int word_count = param->kind == CRT_SWITCH ? (int)CRT_COUNT(switch_words) : choice_count;
        for (int i = 0; i < word_count; i++)
            if (same_name(text, words[i])) {
                *value = i % choice_count;
                return true;
            }
        return false;
    }
    *value = 0;
    if (param->zero && strcasecmp(text, param->zero) == 0)
        return true;
    return crt_quantity_parse(text, crt_param_unit(param), value) && in_range(param, *value) &&
           (param->kind == CRT_NUMBER || *value == floor(*value));
}

static bool read_size(const crt_param *param, const char *text, crt_size *size) {
    char *end;
    long width = strtol(text, &end, 10);
    if (tolower((unsigned char)*end) != 'x')
        return false;
    long height = strtol(end + 1, &end, 10);
    if (*end || !in_range(param, (double)width) || !in_range(param, (double)height))
        return false;
    *size = (crt_size){(int)width, (int)height};
    return true;
}

static bool refuse(const crt_param *param, const char *text, crt_error *err) {
    crt_suggestion suggestion = {.typed = text};
    for (const char *const *choice = param->choices; choice && *choice; choice++)
        crt_suggestion_offer(&suggestion, *choice);
    bool decimal_comma = param->kind == CRT_NUMBER && strchr(text, ',');
    return crt_fail(err, "expected %s, not '%.80s'%s", crt_param_range(param).text, text,
                    decimal_comma ? " (write numbers with a decimal point and no comma)"
                                  : crt_suggestion_hint(&suggestion, "").text);
}

bool crt_param_parse(const crt_param *param, void *fields, const char *text, crt_error *err) {
    void *field = (char *)fields + param->offset;
    if (param->kind == CRT_SIZE)
        return read_size(param, text, field) || refuse(param, text, err);
    if (param->kind == CRT_TEXT) {
        crt_text *target = field;
        if (strlen(text) >= sizeof target->text)
            return refuse(param, text, err);
        strncpy(target->text, text, sizeof target->text - 1); /* The padding lets structs be compared. */
        return true;
    }
    double value;
    if (!read_value(param, text, &value))
        return refuse(param, text, err);
    crt_param_set(param, fields, value);
    return true;
}

static const char *word_for(const crt_param *param, double value) {
    if (param->kind == CRT_SWITCH)
        return switch_words[(int)value];
    if (param->kind == CRT_CHOICE)
        return param->choices[(int)value];
    return value == 0 ? param->zero : NULL;
}

crt_text crt_param_text(const crt_param *param, const void *fields) {
    const void *field = (const char *)fields + param->offset;
    if (param->kind == CRT_TEXT)
        return *(const crt_text *)field;
    crt_text result;
    if (param->kind == CRT_SIZE) {
        const crt_size *size = field;
        snprintf(result.text, sizeof result.text, "%dx%d", size->width_px, size->height_px);
        return result;
    }
    double value = crt_param_get(param, fields);
    const char *word = word_for(param, value);
    snprintf(result.text, sizeof result.text, "%s",
             word ? word : crt_quantity_exact(value, crt_param_unit(param)).text);
    return result;
}

crt_text crt_param_range(const crt_param *param) {
    crt_text range = {""};
    const char *unit = crt_param_unit(param);
    if (param->kind == CRT_TEXT)
        snprintf(range.text, sizeof range.text, "text of up to %zu bytes", sizeof range.text - 1);
    else if (param->kind == CRT_SIZE)
        snprintf(range.text, sizeof range.text, "WIDTHxHEIGHT, each %g to %g", param->min, param->max);
    else if (param->kind == CRT_NUMBER || param->kind == CRT_INTEGER)
        snprintf(range.text, sizeof range.text, "%s%s to %s%s%s",
                 param->kind == CRT_INTEGER ? "a whole number " : "",
                 crt_quantity_exact(param->min, unit).text, crt_quantity_exact(param->max, unit).text,
                 param->zero ? ", or " : "", param->zero ? param->zero : "");
    for (int i = 0; i < crt_param_choice_count(param); i++) {
        crt_append(range.text, "%s%s", i ? "|" : "", word_for(param, i));
    }
    return range;
}
