#include "app/lesson/formula.h"

#include "base/memory.h"
#include "base/quantity.h"
#include "base/text.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef struct reader {
    const char *at;
    crt_vocabulary vocabulary;
    crt_error *err;
    bool failed;
} reader;

static const struct {
    const char *name;
    double (*of_one)(double), (*of_two)(double, double);
    double constant;
} mathematics[] = {
    {"pi", .constant = M_PI}, {"deg", .constant = M_PI / 180}, {"sqrt", .of_one = sqrt},
    {"exp", .of_one = exp},   {"ln", .of_one = log},           {"log10", .of_one = log10},
    {"sin", .of_one = sin},   {"cos", .of_one = cos},          {"tan", .of_one = tan},
    {"asin", .of_one = asin}, {"acos", .of_one = acos},        {"atan", .of_one = atan},
    {"abs", .of_one = fabs},  {"floor", .of_one = floor},      {"ceil", .of_one = ceil},
    {"min", .of_two = fmin},  {"max", .of_two = fmax},         {"mod", .of_two = fmod},
};

static double comparison(reader *self);

static bool take(reader *self, char symbol) {
    self->at += strspn(self->at, " \t");
    bool found = !self->failed && *self->at == symbol;
    self->at += found && symbol;
    return found;
}

static double refuse(reader *self, const char *expected) {
    if (!self->failed && *self->at)
        crt_error_set(self->err, "expected %s at '%.40s'", expected, self->at);
    else if (!self->failed)
        crt_error_set(self->err, "expected %s at the end", expected);
    self->failed = true;
    return NAN;
}

bool crt_term_expect(const crt_term *term, int count, crt_error *err) {
    return term->count == count || crt_fail(err, "%s takes %d value%s in brackets, not %d", term->name, count,
                                            crt_plural(count), term->count);
}

static bool apply(const reader *self, const crt_term *term, double *value) {
    const double *of = term->arguments;
    if (strcmp(term->name, "if") == 0) {
        *value = isnan(of[0]) ? NAN : of[of[0] != 0 ? 1 : 2];
        return crt_term_expect(term, 3, self->err);
    }
    for (size_t i = 0; i < CRT_COUNT(mathematics); i++) {
        if (strcmp(term->name, mathematics[i].name) != 0)
            continue;
        *value = mathematics[i].constant;
        if (mathematics[i].of_one)
            *value = mathematics[i].of_one(of[0]);
        if (mathematics[i].of_two)
            *value = mathematics[i].of_two(of[0], of[1]);
        return crt_term_expect(term, mathematics[i].of_two ? 2 : mathematics[i].of_one != NULL, self->err);
    }
    return self->vocabulary.look_up(self->vocabulary.context, term, value, self->err);
}

static double named(reader *self) {
    crt_term term = {0};
    for (char *letter = term.name; isalnum((unsigned char)*self->at) || *self->at == '_';)
        *letter++ = (char)tolower((unsigned char)*self->at++);
    if (take(self, '(')) {
        do
            term.arguments[term.count++] = comparison(self);
        while (term.count < CRT_MOST_ARGUMENTS && take(self, ','));
        if (!take(self, ')'))
            return refuse(self, "')'");
    }
    double value = NAN;
    self->failed = self->failed || !apply(self, &term, &value);
    return value;
}

/* With an SI prefix, if one follows directly. */
static double number(reader *self) {
    char *end;
    double value = strtod(self->at, &end), factor = 1;
    if (end == self->at)
        return refuse(self, "a number");
    self->at = end;
    if (*end && strchr("pnumkM", *end) && !isalnum((unsigned char)end[1]))
        self->at += crt_quantity_parse((const char[]){'1', *end, '\0'}, "V", &factor);
    return value * factor;
}

static double operand(reader *self) {
    if (take(self, '(')) {
        double value = comparison(self);
        return take(self, ')') ? value : refuse(self, "')'");
    }
    if (isalpha((unsigned char)*self->at))
        return named(self);
    return isdigit((unsigned char)*self->at) || *self->at == '.' ? number(self)
                                                                 : refuse(self, "a number or a name");
}

static double power(reader *self) {
    if (take(self, '-'))
        return -power(self);
    double base = operand(self);
    return take(self, '^') ? pow(base, power(self)) : base;
}

static double product(reader *self) {
    for (double value = power(self);;)
        if (take(self, '*'))
            value *= power(self);
        else if (take(self, '/'))
            value /= power(self);
        else
            return value;
}

static double sum(reader *self) {
    for (double value = product(self);;)
        if (take(self, '+'))
            value += product(self);
        else if (take(self, '-'))
            value -= product(self);
        else
            return value;
}

static double comparison(reader *self) {
    double left = sum(self);
    bool less = take(self, '<');
    if (!less && !take(self, '>'))
        return left;
    double right = sum(self);
    if (isunordered(left, right))
        return NAN;
    return less ? left < right : left > right;
}

bool crt_formula_evaluate(const crt_formula *formula, crt_vocabulary vocabulary, double *value,
                          crt_error *err) {
    reader self = {formula->text, vocabulary, err, false};
    *value = comparison(&self);
    if (!take(&self, '\0'))
        refuse(&self, *self.at == ',' ? "a decimal point, not a comma," : "one of + - * / ^ < >");
    return !self.failed;
}
