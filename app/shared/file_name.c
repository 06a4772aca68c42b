#include "app/shared/file_name.h"

#include "base/text.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

/* "%20d" is not a place: that is how a browser saves a space before a d. */
static size_t place_length(const char *percent, int *digits) {
    *digits = 1;
    if (percent[1] == 'd')
        return 2;
    if (percent[1] != '0' || percent[2] < '1' || percent[2] > '9' || percent[3] != 'd')
        return 0;
    *digits = percent[2] - '0';
    return 4;
}

bool crt_name_pattern_parse(const char *text, crt_name_pattern *pattern, crt_error *err) {
    *pattern = (crt_name_pattern){.text = text};
    for (const char *percent = crt_without_folder(text); (percent = strchr(percent, '%')); percent++) {
        int digits;
        size_t length = place_length(percent, &digits);
        if (length == 0)
            continue;
        if (pattern->place)
            return crt_fail(err, "%s: expected one place for the frame number, not several", text);
        *pattern = (crt_name_pattern){text, percent, percent + length, digits};
    }
    return true;
}

crt_file_name crt_name_pattern_fill(const crt_name_pattern *pattern, int64_t number) {
    crt_file_name name;
    if (pattern->place)
        snprintf(name.text, sizeof name.text, "%.*s%0*" PRId64 "%s", (int)(pattern->place - pattern->text),
                 pattern->text, pattern->digits, number, pattern->after_place);
    else
        snprintf(name.text, sizeof name.text, "%s", pattern->text);
    return name;
}
