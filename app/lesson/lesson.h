/* A lesson, as read from its file. docs/teaching.md gives the format. */
#pragma once

#include "app/lesson/bench.h"
#include "app/lesson/formula.h"

enum {
    CRT_NOT_BUILT_IN = -1,
    CRT_MOST_STEPS = 24,
    CRT_MOST_TURNS = 3,
    CRT_MOST_FIGURES = 3,
    CRT_MOST_DEFINITIONS = 12,
    CRT_LARGEST_LESSON_BYTES = 1 << 20
};

typedef struct crt_caption {
    char text[128];
} crt_caption;

/* Something that is both predicted and measured. */
typedef struct crt_measurand {
    crt_caption label, law; /* The law is the prediction as people write it. */
    crt_short_text unit;
    crt_formula predict, observe, within;
} crt_measurand;

typedef struct crt_definition {
    crt_short_text name;
    crt_formula formula;
} crt_definition;

/* It owns no memory, so that a copy can go to another thread. */
typedef struct crt_step {
    crt_caption title;
    crt_text text;
    crt_bench bench;
    bool secret; /* The seed picked some of the bench, and the student is to find it. */
    crt_formula settle, watch;
    crt_turn turns[CRT_MOST_TURNS];
    crt_definition definitions[CRT_MOST_DEFINITIONS];
    crt_measurand figures[CRT_MOST_FIGURES];
    int turn_count, definition_count, figure_count;
} crt_step;

typedef struct crt_lesson {
    crt_caption name;
    int seed;
    crt_step opening; /* The lesson's title and summary, and what every step starts from. */
    crt_step steps[CRT_MOST_STEPS];
    int step_count;
} crt_lesson;

/* `text` is followed by a NUL. A failure names the line. free() releases the lesson. */
crt_lesson *crt_lesson_parse(const char *text, size_t size, int seed, crt_error *err);

bool crt_lesson_has_secret(const crt_lesson *lesson);

/* The name of the built-in lesson at `index`, in the order of the course. False past the last one. */
bool crt_lesson_name_at(size_t index, crt_caption *name);

/* The index of the built-in lesson with this name or number, or CRT_NOT_BUILT_IN. */
int crt_lesson_index(const char *name);

/* Opens a built-in lesson, or else a file. */
crt_lesson *crt_lesson_load(const char *name_or_path, int seed, crt_error *err);
