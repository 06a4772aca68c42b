/* A lesson file, with its formulas. */
#include "app/lesson/lesson.h"
#include "fuzz/fuzzer.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    char *text = crt_fuzz_text(data, size);
    crt_error err = {""};
    crt_lesson *lesson = crt_lesson_parse(text, size, (int)size, &err);
    crt_require(!crt_accepted(lesson, &err) || lesson->step_count > 0);
    free(lesson);
    free(text);
    return 0;
}
