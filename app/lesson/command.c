#include "app/lesson/command.h"

#include "app/lesson/handout.h"
#include "app/shared/destination.h"
#include "app/shared/message.h"
#include "app/window/window.h"
#include "platform/output_file.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#define AT(field) .offset = offsetof(crt_request, field)

/* clang-format off */
const crt_option_table crt_lesson_flags = {.rows = (const crt_param[]){
    {.key = "export", AT(lesson.export_folder), .kind = CRT_TEXT, .initial = "",
     .help = "Write a printable handout into this folder, with no window"},
    {.key = "seed", AT(lesson.seed), .kind = CRT_INTEGER, .initial = "1", .max = 999999999,
     .help = "Which unknown signal a student gets; default 1"},
    {.key = "students", AT(lesson.student_count), .kind = CRT_INTEGER, .initial = "", .min = 1, .max = 1000,
     .help = "Print the answer key for this many seeds, or with --export write it and a handout for each"},
    {.key = "size", AT(settings.size), .kind = CRT_SIZE, .initial = "1280x800", .min = 16, .max = CRT_LARGEST_SIDE_PX,
     .help = "The window's size in pixels"},
    {.key = "fullscreen", AT(fullscreen), .kind = CRT_SWITCH, .initial = "off", .help = "Fill the display"},
    {0}}};
/* clang-format on */

static bool print_answers(const crt_lesson *lesson, bool with_heading, crt_error *err) {
    crt_answers answers;
    if (!crt_answers_find(lesson, &answers, err))
        return false;
    if (with_heading) {
        fputs("Seed", stdout);
        for (int i = 0; i < answers.count; i++)
            printf("\t%s", answers.of[i].question.text);
        putchar('\n');
    }
    printf("%d", lesson->seed);
    for (int i = 0; i < answers.count; i++)
        printf("\t%s", answers.of[i].value.text);
    putchar('\n');
    return true;
}

/* The answer key if there are `count` lessons, or the one lesson's handout for 0. */
static bool export_page(const crt_request *request, crt_lesson *const *lessons, int count, crt_error *err) {
    crt_short_text suffix = {""};
    if (count > 0)
        suffix = (crt_short_text){"-answers"};
    else if (crt_lesson_has_secret(*lessons))
        snprintf(suffix.text, sizeof suffix.text, "-%d", (*lessons)->seed);
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/%s%s.html", request->lesson.export_folder.text, (*lessons)->name.text,
             suffix.text);
    crt_output_file file;
    if (!crt_destination_check(path, request, err) || !crt_output_open(&file, path, err))
        return false;
    bool written = count > 0 ? crt_answer_key_write(file.stream, lessons, count, err)
                             : crt_handout_write(file.stream, *lessons, err);
    if (!crt_output_close(&file, written, err))
        return false;
    crt_say("saved %s", path);
    return true;
}

static bool hand_out(const crt_request *request, crt_lesson *const *lessons, int count, crt_error *err) {
    const crt_lesson_options *options = &request->lesson;
    const char *folder = options->export_folder.text;
    if (options->student_count > 0 && !crt_lesson_has_secret(*lessons))
        return crt_fail(err, "--students: %s is the same for everyone; try the lesson 'unknown'",
                        (*lessons)->name.text);
    if (folder[0] && mkdir(folder, 0777) != 0 && errno != EEXIST)
        return crt_fail(err, "--export: cannot make the folder %s: %s", folder, strerror(errno));
    for (int i = 0; i < count; i++)
        if (!(folder[0] ? export_page(request, &lessons[i], 0, err) : print_answers(lessons[i], i == 0, err)))
            return false;
    return !folder[0] || options->student_count == 0 || export_page(request, lessons, count, err);
}

static bool prepare(const crt_request *request, crt_error *err) {
    const char *name = request->source;
    const crt_lesson_options *options = &request->lesson;
    if (!name[0])
        return crt_fail(err, "--export and --students need a lesson's NAME; see crtscope list lessons");
    int count = options->student_count > 0 ? options->student_count : 1, loaded = 0;
    crt_lesson **lessons = crt_allocate(count, sizeof(crt_lesson *), err);
    while (lessons && loaded < count &&
           (lessons[loaded] = crt_lesson_load(name, options->seed + loaded, err)))
        loaded++;
    bool done = loaded == count && hand_out(request, lessons, count, err);
    while (loaded > 0)
        free(lessons[--loaded]);
    free(lessons);
    return done;
}

bool crt_lesson_run(const crt_request *request, crt_error *err) {
    if (request->lesson.export_folder.text[0] || request->lesson.student_count > 0)
        return prepare(request, err);
    crt_request shown = *request;
    crt_params_reset(crt_view_options.rows, &shown);
    crt_params_reset(crt_orbit_table, &shown.orbit);
    shown.fullscreen = request->fullscreen;
    shown.lesson.wanted = true;
    return crt_window_run(&shown, err);
}
