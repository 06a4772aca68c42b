/* The lines of a lesson file: headings, prose, and directives. */
#include "app/lesson/directive.h"

#include "base/memory.h"
#include "base/numeric.h"
#include "base/text.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define BLANKS " \t"
#define WORD "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-"

typedef struct reader {
    crt_lesson *lesson;
    crt_step *step; /* The one being read. */
    int line, step_line;
    uint64_t dice;
} reader;

static bool end_step(const reader *self, crt_error *err) {
    return self->step == &self->lesson->opening || crt_step_check(self->step, err) ||
           crt_fail_in(err, "the step at line %d", self->step_line);
}

static bool read_heading(reader *self, const char *line, crt_error *err) {
    crt_lesson *lesson = self->lesson;
    size_t depth = strspn(line, "#");
    const char *title = line + depth + strspn(line + depth, BLANKS);
    if (!*title || depth != (lesson->opening.title.text[0] ? 2 : 1))
        return crt_fail(err,
                        "expected one '# Title', and then '## Title' for each step; a comment starts with ;");
    if (depth == 2) {
        if (lesson->step_count == CRT_MOST_STEPS)
            return crt_fail(err, "a lesson has at most %d steps", CRT_MOST_STEPS);
        self->step = &lesson->steps[lesson->step_count++];
        self->step_line = self->line;
        *self->step = lesson->opening;
        self->step->text.text[0] = '\0';
    }
    return crt_lesson_copy_text(self->step->title.text, sizeof self->step->title.text, title, err);
}

static bool read_prose(crt_text *prose, const char *line, crt_error *err) {
    return crt_append(prose->text, "%s%s", prose->text[0] ? " " : "", line) ||
           crt_fail(err, "a step's text is at most %zu bytes; make two steps of it", sizeof prose->text - 1);
}

/* Cuts up a line of the form "[verb] key = value", and leaves any other alone. */
static bool split_directive(char *line, crt_short_text *verb, crt_directive *directive) {
    size_t length = strspn(line, WORD);
    snprintf(verb->text, sizeof verb->text, "%.*s", (int)length, line);
    char *key = line;
    if (crt_is_verb(verb->text))
        key += length + strspn(line + length, BLANKS);
    else
        verb->text[0] = '\0';
    char *end = key + strspn(key, WORD), *sign = end + strspn(end, BLANKS);
    if (end == key || *sign != '=')
        return false;
    *directive = (crt_directive){verb->text, key, sign + 1 + strspn(sign + 1, BLANKS)};
    *end = '\0';
    return true;
}

static bool read_line(reader *self, char *line, crt_error *err) {
    line += strspn(line, BLANKS);
    for (size_t length = strlen(line); length > 0 && strchr(BLANKS, line[length - 1]);)
        line[--length] = '\0';
    if (!*line || *line == ';')
        return true;
    if (*line == '#')
        return read_heading(self, line, err);
    if (!self->lesson->opening.title.text[0])
        return crt_fail(err, "a lesson begins with '# Title'");
    crt_short_text verb;
    crt_directive directive;
    if (!split_directive(line, &verb, &directive))
        return read_prose(&self->step->text, line, err);
    return crt_directive_apply(self->step, &directive, &self->dice, err) ||
           crt_fail_in(err, "%.60s", directive.key);
}

static bool read_lines(reader *self, char *text, crt_error *err) {
    for (char *next; *text; text = next) {
        char *end = text + strcspn(text, "\r\n");
        next = (char *)crt_skip_line_end(end);
        *end = '\0';
        self->line++;
        if (strncmp(text + strspn(text, BLANKS), "##", 2) == 0 && !end_step(self, err))
            return false;
        if (!read_line(self, text, err))
            return crt_fail_in(err, "line %d", self->line);
    }
    return end_step(self, err) &&
           (self->lesson->step_count > 0 || crt_fail(err, "it has no steps; each begins with '## Title'"));
}

static bool is_utf8(const char *text, size_t size) {
    const char *at = text;
    while (*at)
        if (crt_utf8_next(&at) == CRT_REPLACEMENT_CHARACTER)
            return false;
    return at == text + size;
}

crt_lesson *crt_lesson_parse(const char *text, size_t size, int seed, crt_error *err) {
    crt_lesson *lesson = crt_allocate(1, sizeof *lesson, err);
    char *lines = crt_allocate(size + 1, 1, err);
    bool read =
        lesson && lines && (is_utf8(text, size) || crt_fail(err, "it is not UTF-8 text; save it as UTF-8"));
    if (read) {
        lesson->seed = seed;
        lesson->opening = (crt_step){.bench = crt_bench_defaults(), .settle = {"0"}, .watch = {"0.1"}};
        snprintf(lines, size + 1, "%s", crt_skip_byte_order_mark(text));
        crt_make_spaces_plain(lines);
        read = read_lines(&(reader){lesson, &lesson->opening, .dice = crt_hash(seed)}, lines, err);
    }
    free(lines);
    if (read)
        return lesson;
    free(lesson);
    return NULL;
}

bool crt_lesson_has_secret(const crt_lesson *lesson) {
    for (int i = 0; i < lesson->step_count; i++)
        if (lesson->steps[i].secret)
            return true;
    return false;
}
