/* The built-in lessons are the files in lessons/, each named NUMBER-NAME.md. */
#include "app/lesson/lesson.h"

#include "base/embedded.h"
#include "base/text.h"
#include "platform/whole_file.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

extern const crt_embedded_file crt_lesson_files[];

static crt_caption without_extension(const char *file_name) {
    const char *dot = strrchr(file_name, '.');
    crt_caption name;
    snprintf(name.text, sizeof name.text, "%.*s",
             (int)(dot && dot > file_name ? (size_t)(dot - file_name) : strlen(file_name)), file_name);
    return name;
}

bool crt_lesson_name_at(size_t index, crt_caption *name) {
    for (size_t i = 0; i <= index; i++)
        if (!crt_lesson_files[i].name)
            return false;
    *name = without_extension(crt_lesson_files[index].name + strlen("01-"));
    return true;
}

static crt_lesson *named(crt_lesson *lesson, crt_caption name) {
    if (lesson)
        lesson->name = name;
    return lesson;
}

static crt_lesson *load_file(const char *path, int seed, crt_error *err) {
    crt_bytes text = {0};
    crt_lesson *lesson = crt_whole_file_read(path, CRT_LARGEST_LESSON_BYTES, &text, err)
                             ? crt_lesson_parse(text.items, text.count, seed, err)
                             : NULL;
    free(text.items);
    if (!lesson)
        crt_error_place(err, "%s", path);
    return named(lesson, without_extension(crt_without_folder(path)));
}

int crt_lesson_index(const char *name) {
    char *end;
    long number = strtol(name, &end, 10);
    crt_caption known;
    for (int i = 0; crt_lesson_name_at(i, &known); i++)
        if (strcasecmp(name, known.text) == 0 || (number == i + 1 && !*end))
            return i;
    return CRT_NOT_BUILT_IN;
}

crt_lesson *crt_lesson_load(const char *name_or_path, int seed, crt_error *err) {
    int index = crt_lesson_index(name_or_path);
    crt_caption name;
    if (index != CRT_NOT_BUILT_IN && crt_lesson_name_at(index, &name))
        return named(crt_lesson_parse(crt_lesson_files[index].data, crt_lesson_files[index].size, seed, err),
                     name);
    if (strpbrk(name_or_path, "./") || access(name_or_path, F_OK) == 0)
        return load_file(name_or_path, seed, err);
    crt_text names = {""};
    for (size_t i = 0; crt_lesson_name_at(i, &name); i++)
        crt_append(names.text, "%s, ", name.text);
    crt_error_set(err, "unknown lesson '%s': expected %sor a file", name_or_path, names.text);
    return NULL;
}
