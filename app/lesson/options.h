/* The flags of `crtscope lesson`. */
#pragma once

#include "base/param.h"

typedef struct crt_lesson_options {
    bool wanted; /* The window's operand names a lesson, not a source. */
    crt_text export_folder;
    int seed, student_count;
} crt_lesson_options;
