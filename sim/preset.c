#include "sim/preset.h"

#include "base/embedded.h"
#include "base/ini.h"
#include "base/text.h"

#include <string.h>
#include <strings.h>

enum { FORMAT_VERSION = 1, MOST_PRESETS = 16 };

extern const crt_embedded_file crt_preset_files[];

typedef struct reader {
    crt_settings settings;
    crt_preset_info info;
} reader;

static bool take_header(void *context, const crt_ini_entry *entry, crt_error *err) {
    reader *preset = context;
    if (strcasecmp(entry->key, "description") == 0)
        snprintf(preset->info.description, sizeof preset->info.description, "%s", entry->value);
    return strcasecmp(entry->key, "base") != 0 || crt_preset_builtin(entry->value, &preset->settings, err);
}

static bool take_setting(void *settings, const crt_ini_entry *entry, crt_error *err) {
    return strcasecmp(entry->key, "base") == 0 || strcasecmp(entry->key, "description") == 0 ||
           crt_params_set(crt_settings_table, settings, entry->key, entry->value, err);
}

/* Two passes, so that `base` may stand anywhere. */
static bool read_preset(const char *text, size_t size, reader *preset, crt_error *err) {
    const crt_ini_format format = {"preset", FORMAT_VERSION};
    return crt_ini_read_flat(text, size, &format, take_header, preset, err) &&
           crt_ini_read_flat(text, size, &format, take_setting, &preset->settings, err);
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
        crt_append(known, "%s%s", i ? ", " : "", names[i].name);
    }
    return crt_fail(err, "no preset is called '%.80s'; there are %s%s", name, known,
                    crt_suggestion_hint(&suggestion, "").text);
}

bool crt_preset_parse(const char *text, size_t size, crt_settings *settings, crt_error *err) {
    reader preset = {0};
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
