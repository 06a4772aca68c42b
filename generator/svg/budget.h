/* The memory and work that a document may use. Whatever runs out of either, or meets another limit, abandons
 * the whole job at once; arenas own all the memory, so nothing leaks and no caller checks. */
#pragma once

#include "base/memory.h"

#include <setjmp.h>
#include <stdint.h>

enum {
    CRT_SVG_DEEPEST = 256,           /* Elements inside elements, counting `use` and clip paths. */
    CRT_SVG_MOST_ELEMENTS = 1000000, /* In the file, and again with the copies that `use` makes. */
    CRT_SVG_MOST_POINTS = 16000000,  /* At one instant. */
    CRT_SVG_MOST_DASHES = 100000,    /* On one subpath; with more it is drawn solid. */
    CRT_SVG_MOST_STEPS = 400000000,  /* Of a few nanoseconds each, to open a file or to draw an instant. */
    CRT_SVG_MOST_BYTES = 1 << 30,
    CRT_CSS_DEEPEST = 32,               /* Functions, selectors and rules inside their like. */
    CRT_CSS_LONGEST_SELECTOR = 128,     /* Simple selectors and combinators. */
    CRT_CSS_LONGEST_EXPANSION = 1 << 20 /* Bytes of a value after var() is replaced. */
};

typedef struct crt_budget {
    size_t bytes, steps; /* Used so far. */
    jmp_buf *escape;
    crt_error *err;
} crt_budget;

/* Runs a job, and returns false if it was abandoned. */
bool crt_budget_run(crt_budget *budget, void (*job)(void *), void *context, crt_error *err);

_Noreturn void crt_budget_escape(crt_budget *budget);
#define crt_abandon(budget, ...) (crt_error_set((budget)->err, __VA_ARGS__), crt_budget_escape(budget))

/* `cause` is what a user should simplify. */
static inline void crt_budget_spend(crt_budget *budget, size_t steps, const char *cause) {
    budget->steps += steps;
    if (budget->steps > CRT_SVG_MOST_STEPS)
        crt_abandon(budget, "too complex: the limit of %d steps was reached in %s", CRT_SVG_MOST_STEPS,
                    cause);
}

/* Starts as {.budget = ...}. A copy of it is a mark to rewind to. */
typedef struct crt_arena {
    crt_budget *budget;
    struct crt_arena_block *block;
    size_t used;
} crt_arena;

/* Zeroed memory. */
void *crt_arena_take(crt_arena *arena, size_t size);
void *crt_arena_copy(crt_arena *arena, const void *from, size_t size);
void crt_arena_rewind(crt_arena *arena, crt_arena mark);
void crt_arena_release(crt_arena *arena);
void *crt_arena_grow(crt_arena *arena, const void *items, size_t *capacity, size_t needed, size_t item_size);

#define crt_arena_array(arena, type, count) ((type *)crt_arena_take(arena, (count) * sizeof(type)))
#define crt_arena_new(arena, type, ...) ((type *)crt_arena_copy(arena, &(type){__VA_ARGS__}, sizeof(type)))

/* For a CRT_ARRAY that always grows in the same arena. */
#define crt_arena_reserve(arena, array, extra)                                                               \
    ((array)->count + (extra) <= (array)->capacity                                                           \
         ? (void)0                                                                                           \
         : (void)((array)->items = crt_arena_grow(arena, (array)->items, &(array)->capacity,                 \
                                                  (array)->count + (extra), sizeof(*(array)->items))))
#define crt_arena_push(arena, array, ...)                                                                    \
    (crt_arena_reserve(arena, array, 1), (array)->items[(array)->count] = (__VA_ARGS__),                     \
     (void)++(array)->count)
