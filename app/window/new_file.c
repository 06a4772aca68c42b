#include "app/window/new_file.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <time.h>

bool crt_new_file_reserve(const char *extension, crt_text *name, crt_error *err) {
    time_t now = time(NULL);
    struct tm local;
    char stem[64];
    strftime(stem, sizeof stem, "crtscope-%Y%m%d-%H%M%S", localtime_r(&now, &local));
    snprintf(name->text, sizeof name->text, "%s%s", stem, extension);
    for (int number = 2;; number++) {
        FILE *file = fopen(name->text, "wx");
        if (file)
            return fclose(file) == 0;
        if (errno != EEXIST)
            return crt_fail(err, "cannot write %s: %s", name->text, strerror(errno));
        snprintf(name->text, sizeof name->text, "%s-%d%s", stem, number, extension);
    }
}
