/* Writing HTML and XML. The caller checks the stream for errors. */
#pragma once

#include "base/error.h"

#include <stdio.h>

/* As element text or a quoted attribute. What XML cannot hold, such as a control character or a byte that is
 * not UTF-8, becomes U+FFFD. */
void crt_markup_text(FILE *out, const char *text);

/* <tag class="class_name">text</tag>, with the text escaped. `class_name` may be NULL. */
void crt_markup_element(FILE *out, const char *tag, const char *class_name, const char *text);

void crt_markup_base64(FILE *out, const void *bytes, size_t size);

typedef struct crt_markup_slot {
    const char *name; /* NULL ends a table. */
    void (*write)(FILE *out, const void *context);
} crt_markup_slot;

/* Copies `page`, with each {{name}} written by its slot. Fails if one has no slot. */
bool crt_markup_fill(FILE *out, const char *page, const crt_markup_slot *slots, const void *context,
                     crt_error *err);
