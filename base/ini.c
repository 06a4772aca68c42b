#include "base/ini.h"

#include "base/text.h"

#include <ini.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { MOST_KEYS = 256 };

typedef struct reader {
    const char *next;
    int line;
    bool failed;
    crt_ini_handler *handler;
    void *context;
    crt_error *err;
} reader;

/* inih's fgets. It would read an indented line as more of the value above, so indentation goes here. */
static char *next_line(char *line, int capacity, void *stream) {
    reader *self = stream;
    if (self->failed || !*self->next)
        return NULL;
    self->line++;
    const char *start = self->next + strspn(self->next, " \t");
    size_t length = strcspn(start, "\r\n");
    self->next = crt_skip_line_end(start + length);
    if (*start == '#' || *start == ';')
        length = 0;
    while (length > 0 && (start[length - 1] == ' ' || start[length - 1] == '\t'))
        length--;
    if (length + 2 > (size_t)capacity) {
        self->failed = !crt_fail(self->err, "line %d is longer than %d bytes", self->line, capacity - 2);
        return NULL;
    }
    snprintf(line, (size_t)capacity, "%.*s\n", (int)length, start);
    return line;
}

static crt_text bare_value(const char *value) {
    const char *closing = *value == '"' || *value == '\'' ? strrchr(value + 1, *value) : NULL;
    const char *end = closing ? closing : value + strlen(value);
    for (const char *at = value; !closing && at < end; at++)
        if (at[strspn(at, " \t")] == '#' && *at != '#')
            end = at;
    value += closing != NULL;
    crt_text bare;
    snprintf(bare.text, sizeof bare.text, "%.*s", (int)(end - value), value);
    return bare;
}

static int take_entry(void *context, const char *section, const char *key, const char *value) {
    reader *self = context;
    crt_text bare = bare_value(value ? value : "");
    if (!self->handler(self->context, &(crt_ini_entry){section, key, bare.text}, self->err))
        self->failed = !crt_fail_in(self->err, "line %d: %s", self->line, key);
    return true;
}

bool crt_ini_read(const char *text, size_t size, crt_ini_handler *handler, void *context, crt_error *err) {
    if (strlen(text) != size)
        return crt_fail(err, "it is not UTF-8 text (if it is UTF-16, save it as UTF-8)");
    char *plain = strdup(crt_skip_byte_order_mark(text));
    if (!plain)
        return crt_out_of_memory(err);
    crt_make_spaces_plain(plain);
    reader self = {plain, 0, false, handler, context, err};
    int bad_line = ini_parse_stream(next_line, &self, take_entry, &self);
    free(plain);
    if (bad_line != 0)
        return crt_fail(err, "line %d: expected key = value, or a comment that starts with #", bad_line);
    return !self.failed;
}

typedef struct flat_reader {
    const crt_ini_format *format;
    crt_ini_handler *handler;
    void *context;
    crt_short_text keys[MOST_KEYS]; /* Those met so far. */
    int key_count;
} flat_reader;

static bool is_version(const crt_ini_entry *entry) {
    return strcasecmp(entry->key, "version") == 0;
}

static bool check_version(void *context, const crt_ini_entry *entry, crt_error *err) {
    int newest = ((const flat_reader *)context)->format->newest_version;
    double version = 1;
    if (is_version(entry) &&
        (!crt_quantity_parse(entry->value, "", &version) || version < 1 || version != floor(version)))
        return crt_fail(err, "expected a whole number, not '%.80s'", entry->value);
    return version <= newest ||
           crt_fail(err, "this is format %g, from a later crtscope; this one reads up to %d", version,
                    newest);
}

static bool take_flat_entry(void *context, const crt_ini_entry *entry, crt_error *err) {
    flat_reader *self = context;
    /* Under a heading such as [x], a key for both channels would look like one channel's. */
    if (*entry->section && strcasecmp(entry->section, self->format->name) != 0)
        return crt_fail(err, "a %s file has no section [%s], only [%s]; make that line a comment",
                        self->format->name, entry->section, self->format->name);
    if (!is_version(entry) && !self->handler(self->context, entry, err))
        return false;
    for (int i = 0; i < self->key_count; i++)
        if (strcasecmp(self->keys[i].text, entry->key) == 0)
            return crt_fail(err, "it is set twice");
    if (self->key_count < MOST_KEYS)
        snprintf(self->keys[self->key_count++].text, sizeof self->keys[0].text, "%s", entry->key);
    return true;
}

bool crt_ini_read_flat(const char *text, size_t size, const crt_ini_format *format, crt_ini_handler *handler,
                       void *context, crt_error *err) {
    flat_reader self = {.format = format, .handler = handler, .context = context};
    return crt_ini_read(text, size, check_version, &self, err) &&
           crt_ini_read(text, size, take_flat_entry, &self, err) &&
           (self.key_count > 0 || crt_fail(err, "it holds no settings"));
}

void crt_ini_write(FILE *stream, const crt_param *param, const void *fields) {
    fprintf(stream, "%s = %s\n", param->key, crt_param_text(param, fields).text);
}
