/* Allocation that reports failure, and growable arrays. */
#pragma once

#include "base/error.h"

#include <stddef.h>

#define CRT_COUNT(array) (sizeof(array) / sizeof((array)[0]))

/* Zeroed memory for free(), or NULL with err set. */
void *crt_allocate(size_t count, size_t item_size, crt_error *err);

/* A growable array: `typedef CRT_ARRAY(point) points;`. All zero is empty; free(array.items) releases it. */
#define CRT_ARRAY(type)                                                                                      \
    struct {                                                                                                 \
        type *items;                                                                                         \
        size_t count, capacity;                                                                              \
    }

/* Makes room for `extra` more items. False when memory runs out, with the array unchanged. */
#define crt_array_reserve(array, extra)                                                                      \
    ((array)->count + (extra) <= (array)->capacity ||                                                        \
     crt_grow(&(array)->items, &(array)->capacity, (array)->count + (extra), sizeof *(array)->items))

/* Appends one item, which may be a compound literal. False when memory runs out. */
#define crt_array_push(array, ...)                                                                           \
    (crt_array_reserve(array, 1) && ((array)->items[(array)->count] = (__VA_ARGS__), ++(array)->count))

bool crt_grow(void *items_address, size_t *capacity, size_t needed, size_t item_size);
