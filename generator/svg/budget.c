#include "generator/svg/budget.h"

#include "base/numeric.h"

#include <stdlib.h>
#include <string.h>

#ifdef FUZZING_BUILD_MODE_UNSAFE_FOR_PRODUCTION
enum { BLOCK_BYTES = 0 }; /* A block for each object lets the sanitizer see overruns. */
#else
enum { BLOCK_BYTES = 64 << 10 };
#endif

typedef struct crt_arena_block {
    struct crt_arena_block *previous;
    size_t size;
    double memory[];
} block;

bool crt_budget_run(crt_budget *budget, void (*job)(void *), void *context, crt_error *err) {
    jmp_buf escape;
    budget->escape = &escape;
    budget->err = err;
    if (setjmp(escape))
        return false;
    job(context);
    return true;
}

void crt_budget_escape(crt_budget *budget) {
    longjmp(*budget->escape, 1);
}

static void add_block(crt_arena *arena, size_t size) {
    crt_budget *budget = arena->budget;
    if (size > CRT_SVG_MOST_BYTES - budget->bytes)
        crt_abandon(budget, "too complex: it needs more than the limit of %d MiB", CRT_SVG_MOST_BYTES >> 20);
    block *added = malloc(sizeof *added + size);
    if (!added)
        crt_abandon(budget, "out of memory");
    *added = (block){arena->block, size};
    budget->bytes += size;
    arena->block = added;
    arena->used = 0;
}

static void *take_raw(crt_arena *arena, size_t size) {
    size = (size + sizeof(double) - 1) / sizeof(double) * sizeof(double);
    if (!arena->block || size > arena->block->size - arena->used)
        add_block(arena, CRT_MAX(size, (size_t)BLOCK_BYTES));
    arena->used += size;
    return (char *)arena->block->memory + arena->used - size;
}

void *crt_arena_take(crt_arena *arena, size_t size) {
    return memset(take_raw(arena, size), 0, size);
}

void *crt_arena_copy(crt_arena *arena, const void *from, size_t size) {
    void *copy = take_raw(arena, size);
    return size ? memcpy(copy, from, size) : copy;
}

void *crt_arena_grow(crt_arena *arena, const void *items, size_t *capacity, size_t needed, size_t item_size) {
    size_t held = *capacity;
    *capacity = CRT_MAX(needed, 2 * held);
    void *grown = take_raw(arena, *capacity * item_size);
    return held ? memcpy(grown, items, held * item_size) : grown;
}

void crt_arena_rewind(crt_arena *arena, crt_arena mark) {
    while (arena->block != mark.block) {
        block *last = arena->block;
        arena->block = last->previous;
        arena->budget->bytes -= last->size;
        free(last);
    }
    arena->used = mark.used;
}

void crt_arena_release(crt_arena *arena) {
    crt_arena_rewind(arena, (crt_arena){0});
}
