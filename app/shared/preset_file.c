#include "app/shared/preset_file.h"

#include "base/ini.h"
#include "platform/output_file.h"
#include "platform/whole_file.h"
#include "sim/preset.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

static bool note_key(void *context, const crt_ini_entry *entry, crt_error *err) {
    (void)err;
    crt_chosen *chosen = context;
    chosen->base |= strcasecmp(entry->key, "base") == 0;
    crt_chosen_add(chosen, entry->key);
    return true;
}

bool crt_preset_load(const char *name_or_path, crt_settings *settings, crt_error *err) {
    return crt_preset_choose(name_or_path, settings, &(crt_chosen){0}, err);
}

bool crt_preset_choose(const char *name_or_path, crt_settings *settings, crt_chosen *chosen, crt_error *err) {
    bool may_be_file = strpbrk(name_or_path, "./") || access(name_or_path, F_OK) == 0;
    if (crt_preset_builtin(name_or_path, settings, may_be_file ? NULL : err))
        return true;
    if (!may_be_file)
        return false;
    chosen->base = false;
    crt_bytes text = {0};
    bool loaded = crt_whole_file_read(name_or_path, CRT_LARGEST_INI_BYTES, &text, err) &&
                  crt_preset_parse(text.items, text.count, settings, err) &&
                  crt_ini_read(text.items, text.count, note_key, chosen, err);
    free(text.items);
    return loaded || crt_fail_in(err, "%s", name_or_path);
}

bool crt_preset_save(const char *path, const crt_settings *settings, crt_error *err) {
    crt_output_file file;
    if (!crt_output_open(&file, path, err))
        return false;
    crt_preset_write(file.stream, settings);
    return crt_output_close(&file, true, err);
}
