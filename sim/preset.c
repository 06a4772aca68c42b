#include "sim/preset.h"

#include "base/embedded.h"
#include "base/ini.h"
#include "base/memory.h"

#include <string.h>
#include <strings.h>

enum { FORMAT_VERSION = 1, MOST_PRESETS = 16, MOST_KEYS = 256 };

extern const crt_embedded_file crt_preset_files[];

typedef struct reader {
    crt_settings settings;
    crt_preset_info info;
    crt_short_text keys[MOST_KEYS]; /* Those met so far. */
    int key_count;
} reader;

static bool is_header(const char *key) {
    return strcasecmp(key, "version") == 0 || strcasecmp(key, "base") == 0 ||
           strcasecmp(key, "description") == 0;
}

static bool take_header(void *context, const crt_ini_entry *entry, crt_error *err) {
    reader *preset = context;
    if (strcasecmp(entry->key, "version") == 0)
        return crt_ini_check_version(entry->value, FORMAT_VERSION, err);
    if (strcasecmp(entry->key, "base") == 0)
        return crt_preset_builtin(entry->value, &preset->settings, err);
    if (strcasecmp(entry->key, "description") == 0)
        snprintf(preset->info.description, sizeof preset->info.description, "%s", entry->value);
    return true;
}

static bool take_setting(void *context, const crt_ini_entry *entry, crt_error *err) {
    reader *preset = context;
    /* Under a heading such as [a], volts-div would look like one channel's and set both. */
    if (*entry->section && strcasecmp(entry->section, "preset") != 0)
        return crt_fail(err, "a preset has no section [%s]; make that line a comment", entry->section);
    if (!is_header(entry->key) &&
        !crt_params_set(crt_settings_table, &preset->settings, entry->key, entry->value, err))
        return false;
    for (int i = 0; i < preset->key_count; i++)
        if (strcasecmp(preset->keys[i].text, entry->key) == 0)
            return crt_fail(err, "it is set twice");
    if (preset->key_count < MOST_KEYS)
        snprintf(preset->keys[preset->key_count++].text, sizeof preset->keys[0].text, "%s", entry->key);
    return true;
}

/* Two passes, so that `base` may stand anywhere. */
static bool read_preset(const char *text, size_t size, reader *preset, crt_error *err) {
    return crt_ini_read(text, size, take_header, preset, err) &&
           crt_ini_read(text, size, take_setting, preset, err) &&
           (preset->key_count > 0 || crt_fail(err, "it holds no settings"));
}

static crt_preset_info name_of(const crt_embedded_file *file) {
    crt_preset_info info = {.name = ""};
    snprintf(info.name, sizeof info.name, "%.*s", (int)strcspn(file->name, "."), file->name);
    return info;
}

bool crt_preset_at(size_t index, crt_preset_info *info) {
    for (size_t i = 0; i <= index; i++)
        if (!crt_preset_files[i].name)
            return false;
    const crt_embedded_file *file = &crt_preset_files[index];
    reader preset = {.info = name_of(file)};
    crt_ini_read(file->data, file->size, take_header, &preset, NULL);
    *info = preset.info;
    return true;
}

bool crt_preset_builtin(const char *name, crt_settings *settings, crt_error *err) {
    crt_preset_info names[MOST_PRESETS];
    crt_suggestion suggestion = {.typed = name};
    char known[256] = "";
    for (size_t i = 0; i < MOST_PRESETS && crt_preset_files[i].name; i++) {
        names[i] = name_of(&crt_preset_files[i]);
        if (strcasecmp(name, names[i].name) == 0) {
            reader preset = {.settings = crt_settings_ideal()};
            bool read = read_preset(crt_preset_files[i].data, crt_preset_files[i].size, &preset, err);
            *settings = preset.settings;
            return read;
        }
        crt_suggestion_offer(&suggestion, names[i].name);
        snprintf(known + strlen(known), sizeof known - strlen(known), "%s%s", i ? ", " : "", names[i].name);
    }
    return crt_fail(err, "no preset is called '%.80s'; there are %s%s", name, known,
                    crt_suggestion_hint(&suggestion, "").text);
}

bool crt_preset_parse(const char *text, size_t size, crt_settings *settings, crt_error *err) {
    reader preset = {.key_count = 0};
    if (!crt_preset_builtin(CRT_DEFAULT_PRESET, &preset.settings, err) ||
        !read_preset(text, size, &preset, err))
        return false;
    *settings = preset.settings;
    return true;
}

void crt_preset_write(FILE *stream, const crt_settings *settings) {
    /* On top of `ideal`, a setting that a later release adds stays neutral. */
    fprintf(stream, "# A crtscope preset: crtscope --preset FILE\nversion = %d\nbase = ideal\n",
            FORMAT_VERSION);
    const char *group = "";
    for (const crt_param *row = crt_settings_table; row->key; row++) {
        if (row->offset == offsetof(crt_settings, size) || row->offset == offsetof(crt_settings, fps))
            continue;
        if (strcmp(row->group, group) != 0)
            fprintf(stream, "\n# %s\n", row->group);
        group = row->group;
        crt_ini_write(stream, row, settings);
    }
}
