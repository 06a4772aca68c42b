/* A hash table from a name, within a numbered scope, to a pointer. */
#pragma once

#include "generator/svg/budget.h"
#include "generator/svg/scan.h"

typedef struct crt_name_map {
    struct crt_name_map_slot *slots;
    size_t count, capacity;
} crt_name_map; /* All zero is empty. */

/* NULL if absent. */
void *crt_name_map_find(const crt_name_map *names, crt_arena *arena, size_t scope, crt_span name);

/* The name's place, which holds NULL if it is new and lasts until the next call. The text is not copied. */
void **crt_name_map_place(crt_name_map *names, crt_arena *arena, size_t scope, crt_span name);
