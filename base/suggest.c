#include "base/suggest.h"

#include "base/numeric.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

enum { LONGEST_NAME = 40 };

static bool same_letter(char a, char b) {
    return tolower((unsigned char)a) == tolower((unsigned char)b);
}

/* Insertions, deletions, substitutions and swaps of neighbours each count one. */
static int edit_distance(const char *a, int a_length, const char *b, int b_length) {
    int cost[LONGEST_NAME + 1][LONGEST_NAME + 1] = {{0}};
    for (int i = 0; i <= a_length; i++)
        for (int j = 0; j <= b_length; j++) {
            int best = i + j;
            if (i > 0 && j > 0) {
                best = CRT_MIN(cost[i - 1][j], cost[i][j - 1]) + 1;
                best = CRT_MIN(best, cost[i - 1][j - 1] + !same_letter(a[i - 1], b[j - 1]));
            }
            if (i > 1 && j > 1 && same_letter(a[i - 1], b[j - 2]) && same_letter(a[i - 2], b[j - 1]))
                best = CRT_MIN(best, cost[i - 2][j - 2] + 1);
            cost[i][j] = best;
        }
    return cost[a_length][b_length];
}

void crt_suggestion_offer(crt_suggestion *suggestion, const char *name) {
    size_t typed_length = strlen(suggestion->typed), name_length = strlen(name);
    if (typed_length > LONGEST_NAME || name_length > LONGEST_NAME)
        return;
    int distance = edit_distance(suggestion->typed, (int)typed_length, name, (int)name_length);
    bool close =
        distance <= ((int)typed_length + 1) / 3 || (typed_length >= 3 && strstr(name, suggestion->typed));
    if (close && (!suggestion->nearest || distance < suggestion->distance)) {
        suggestion->nearest = name;
        suggestion->distance = distance;
    }
}

crt_short_text crt_suggestion_hint(const crt_suggestion *suggestion, const char *prefix) {
    crt_short_text hint = {""};
    if (suggestion->nearest)
        snprintf(hint.text, sizeof hint.text, " (did you mean %s%s?)", prefix, suggestion->nearest);
    return hint;
}
