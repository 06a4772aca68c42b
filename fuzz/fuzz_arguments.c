/* A command line, one word to a line, with the small languages in it: quantities, channel lists, times of
 * day, names with a frame's number, and text for the stroke font. */
#include "app/arguments.h"
#include "app/shared/file_name.h"
#include "fuzz/fuzzer.h"
#include "generator/stroke_font.h"
#include "sim/wiring.h"

enum { MOST_WORDS = 32 };

/* A preset is opened as its flag is read, and must not be a file outside the current folder. */
static bool may_name_a_path(const char *text) {
    for (const char *slash = strchr(text, '/'); slash; slash = strchr(slash + 1, '/'))
        if (slash == text || slash[-1] < '0' || slash[-1] > '9')
            return true;
    return false;
}

static void read_small_languages(const crt_request *request) {
    crt_wiring wiring;
    crt_wiring_parse(request->channels.text, &wiring, NULL);
    double time_of_day_s;
    crt_scene_clock_time(&request->scene, &time_of_day_s, NULL);
    crt_name_pattern pattern;
    if (crt_name_pattern_parse(request->output.text, &pattern, NULL))
        crt_name_pattern_fill(&pattern, INT64_MAX);
    crt_drawing drawing = {0};
    crt_require(crt_stroke_text(&drawing, request->scene.text.text, (crt_point){0, 0}) >= 0);
    crt_drawing_release(&drawing);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    char *text = crt_fuzz_text(data, size), *words[MOST_WORDS], *rest;
    bool is_safe = !may_name_a_path(text);
    int count = 0;
    while (count < MOST_WORDS && (words[count] = strtok_r(count ? NULL : text, "\n", &rest)))
        count++;
    crt_invocation invocation;
    crt_error err = {""};
    if (is_safe && crt_accepted(crt_arguments_parse(count, words, &invocation, &err), &err) &&
        !invocation.help && !invocation.version)
        read_small_languages(&invocation.request);
    free(text);
    return 0;
}
