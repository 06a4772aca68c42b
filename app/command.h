/* The program's commands. */
#pragma once

#include "app/shared/options.h"

enum { CRT_MOST_OPTION_TABLES = 12 };

typedef struct crt_command {
    const char *name;            /* NULL ends the table. */
    const char *operand;         /* What its first operand is called. */
    const char *default_operand; /* NULL when the user must give one. */
    const char *second_operand;  /* NULL when it takes only one. */
    bool second_is_optional;
    const char *usage;   /* What follows its name. */
    const char *summary; /* A few words, for the main help. */
    const char *details; /* Lines of text and examples, for its own help. */
    const crt_option_table *options[CRT_MOST_OPTION_TABLES]; /* Ends with NULL. */
    bool (*run)(const crt_request *request, crt_error *err);
    /* In place of `run`, for a measurement: the exit status is 1 if it succeeds with `passed` false. */
    bool (*judge)(const crt_request *request, bool *passed, crt_error *err);
} crt_command;

/* The first is the default. */
extern const crt_command crt_commands[];

bool crt_list_run(const crt_request *request, crt_error *err);

/* What `list TOPIC --json` prints, for the caller to delete. NULL for an unknown topic. */
struct cJSON *crt_list_entries(const char *topic_name);

/* NULL past the last one. */
const char *crt_list_topic_at(size_t index);

/* The whole program. Returns its exit status. */
int crt_main(int count, char *const arguments[]);
