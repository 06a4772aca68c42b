/* Printable pages, each one HTML file with its pictures inside. The caller checks the stream for errors. */
#pragma once

#include "app/lesson/lesson.h"

#include <stdio.h>

/* It leaves out every value of a secret step. */
bool crt_handout_write(FILE *out, const crt_lesson *lesson, crt_error *err);

typedef struct crt_answers {
    struct {
        crt_caption question;
        crt_short_text value;
    } of[CRT_MOST_STEPS * CRT_MOST_FIGURES];
    int count;
} crt_answers;

/* The predictions of the secret steps. */
bool crt_answers_find(const crt_lesson *lesson, crt_answers *answers, crt_error *err);

/* A row for each of `lessons`, which are one file read with several seeds. */
bool crt_answer_key_write(FILE *out, crt_lesson *const *lessons, int count, crt_error *err);
