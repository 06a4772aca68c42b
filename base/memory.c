#include "base/memory.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

void *crt_allocate(size_t count, size_t item_size, crt_error *err) {
    void *memory = calloc(count ? count : 1, item_size);
    if (!memory)
        crt_error_set(err, "out of memory (%.0f MB more were needed)",
                      (double)count * (double)item_size / 1e6);
    return memory;
}

bool crt_grow(void *items_address, size_t *capacity, size_t needed, size_t item_size) {
    if (needed > SIZE_MAX / 2 / item_size)
        return false;
    size_t grown = needed + needed / 2;
    void *items;
    memcpy(&items, items_address, sizeof items);
    items = realloc(items, grown * item_size);
    if (!items)
        return false;
    memcpy(items_address, &items, sizeof items);
    *capacity = grown;
    return true;
}
