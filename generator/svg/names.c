#include "generator/svg/names.h"

#include "base/numeric.h"

typedef struct crt_name_map_slot {
    uint64_t hash; /* Never 0 in a slot that is used. */
    size_t scope;
    crt_span name;
    void *value;
} slot;

static slot make_key(size_t scope, crt_span name) {
    uint64_t hash = crt_hash(scope);
    for (const char *at = name.at; at != name.end; at++)
        hash = (hash ^ (unsigned char)*at) * 0x100000001B3U;
    return (slot){crt_hash(hash) | 1ULL << 63, scope, name, NULL};
}

static slot *probe(const crt_name_map *names, crt_budget *budget, slot key) {
    for (size_t i = key.hash;; i++) {
        slot *found = &names->slots[i & (names->capacity - 1)];
        crt_budget_spend(budget, 4 + crt_span_size(key.name) / 2, "looking up names");
        if (!found->hash ||
            (found->hash == key.hash && found->scope == key.scope && crt_span_equal(found->name, key.name)))
            return found;
    }
}

void *crt_name_map_find(const crt_name_map *names, crt_arena *arena, size_t scope, crt_span name) {
    return names->count ? probe(names, arena->budget, make_key(scope, name))->value : NULL;
}

static void grow(crt_name_map *names, crt_arena *arena) {
    crt_name_map old = *names;
    names->capacity = old.capacity ? 2 * old.capacity : 16;
    names->slots = crt_arena_array(arena, slot, names->capacity);
    for (size_t i = 0; i < old.capacity; i++)
        if (old.slots[i].hash)
            *probe(names, arena->budget, old.slots[i]) = old.slots[i];
}

void **crt_name_map_place(crt_name_map *names, crt_arena *arena, size_t scope, crt_span name) {
    if (2 * names->count >= names->capacity)
        grow(names, arena);
    slot key = make_key(scope, name), *found = probe(names, arena->budget, key);
    if (!found->hash) {
        *found = key;
        names->count++;
    }
    return &found->value;
}
