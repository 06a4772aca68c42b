/* A lesson file, with its formulas. */
#include "app/lesson/lesson.h"
#include "fuzz/fuzzer.h"

#include <stdlib.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    char *text = calloc(size + 1, 1);
    if (!text)
        return 0;
    memcpy(text, data, size);
    crt_error err = {""};
    crt_lesson *lesson = crt_lesson_parse(text, size, (int)size, &err);
    if (lesson ? lesson->step_count < 1 : !err.text[0])
        abort();
    free(lesson);
    free(text);
    return 0;
}
