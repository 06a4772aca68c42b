#include "base/embedded.h"

#include <string.h>

const crt_embedded_file *crt_embedded_find(const crt_embedded_file *table, const char *name) {
    for (; table->name; table++)
        if (strcmp(table->name, name) == 0)
            return table;
    return NULL;
}
