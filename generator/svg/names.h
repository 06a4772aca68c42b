/* A hash table from a name, within a numbered scope, to a pointer. */
#pragma once

#include "generator/svg/budget.h"
#include "generator/svg/scan.h"

typedef struct crt_names {
    struct crt_names_slot *slots;
    size_t count, capacity;
} crt_names; /* All zero is empty. */

/* NULL if absent. */
void *crt_names_find(const crt_names *names, crt_arena *arena, size_t scope, crt_span name);

/* The name's place, which holds NULL if it is new and lasts until the next call. The text is not copied. */
void **crt_names_place(crt_names *names, crt_arena *arena, size_t scope, crt_span name);
