/* Arithmetic as a teacher types it: "exp(-pi * z / sqrt(1 - z^2))". docs/teaching.md gives the grammar. */
#pragma once

#include "base/error.h"

enum { CRT_MOST_ARGUMENTS = 3 };

/* Its size also bounds how deeply it can nest. */
typedef struct crt_formula {
    char text[256];
} crt_formula;

/* A name in lower case, with what followed it in brackets. */
typedef struct crt_term {
    char name[sizeof(crt_formula)];
    double arguments[CRT_MOST_ARGUMENTS];
    int count;
} crt_term;

/* Answers for the names that are not mathematics. */
typedef struct crt_vocabulary {
    bool (*look_up)(void *context, const crt_term *term, double *value, crt_error *err);
    void *context;
} crt_vocabulary;

/* Only the text can make it fail: what has no value, such as sqrt(-1), is NaN. */
bool crt_formula_evaluate(const crt_formula *formula, crt_vocabulary vocabulary, double *value,
                          crt_error *err);

bool crt_term_expect(const crt_term *term, int count, crt_error *err);
