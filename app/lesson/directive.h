/* The "key = value" lines of a lesson file. */
#pragma once

#include "app/lesson/lesson.h"

typedef struct crt_directive {
    const char *verb; /* "let", "turn" or "pick" before the key, in any letter case, or "". */
    const char *key;
    char *value; /* It may be cut up. */
} crt_directive;

bool crt_is_verb(const char *word);

/* `dice` is the state of the lesson's random choices. */
bool crt_directive_apply(crt_step *step, const crt_directive *directive, uint64_t *dice, crt_error *err);

/* Checks what only a whole step can show. */
bool crt_step_check(const crt_step *step, crt_error *err);

/* Fails if the text does not fit. */
bool crt_lesson_copy_text(char *target, size_t size, const char *text, crt_error *err);
