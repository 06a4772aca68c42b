#include "app/shared/entry.h"

#include <stdbool.h>
#include <stdio.h>
#include <string.h>

enum { PAGE_WIDTH = 80, INDENT = 2, GAP = 2 };

void crt_print_entry(const char *term, int term_width, const char *description) {
    int margin = INDENT + term_width + GAP;
    int column = printf("%*s%s", INDENT, "", term);
    bool fits = column + GAP <= margin;
    for (const char *word = description; *word; word += strspn(word, " \n")) {
        int length = (int)strcspn(word, " \n");
        if (!fits || (column > margin && column + 1 + length > PAGE_WIDTH)) {
            putchar('\n');
            column = 0;
        }
        column += printf("%*s%.*s", column < margin ? margin - column : 1, "", length, word);
        word += length;
        fits = *word != '\n';
    }
    putchar('\n');
}
