#include "sim/preset.h"

#include "base/embedded.h"

#include <ini.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

extern const crt_embedded_file crt_preset_files[];

typedef struct reader {
    crt_settings settings;
    crt_preset_info info;
} reader;

static int take_line(void *context, const char *section, const char *key, const char *value) {
    reader *preset = context;
    (void)section;
    if (strcmp(key, "description") == 0)
        return snprintf(preset->info.description, sizeof preset->info.description, "%s", value) >= 0;
    return crt_params_set(crt_settings_table, &preset->settings, key, value, NULL);
}

static bool read_builtin(size_t index, reader *preset) {
    for (size_t i = 0; i <= index; i++)
        if (!crt_preset_files[i].name)
            return false;
    const crt_embedded_file *file = &crt_preset_files[index];
    *preset = (reader){.settings = crt_settings_ideal()};
    snprintf(preset->info.name, sizeof preset->info.name, "%.*s", (int)strcspn(file->name, "."), file->name);
    return ini_parse_string(file->data, take_line, preset) == 0;
}

bool crt_preset_at(size_t index, crt_preset_info *info) {
    reader preset;
    if (!read_builtin(index, &preset))
        return false;
    *info = preset.info;
    return true;
}

bool crt_preset_builtin(const char *name, crt_settings *settings, crt_error *err) {
    reader preset;
    char known[256] = "";
    for (size_t i = 0; read_builtin(i, &preset); i++) {
        if (strcasecmp(name, preset.info.name) == 0) {
            *settings = preset.settings;
            return true;
        }
        snprintf(known + strlen(known), sizeof known - strlen(known), "%s%s", i ? ", " : "",
                 preset.info.name);
    }
    return crt_fail(err, "no preset is called '%.80s'; there are %s", name, known);
}
