#include "app/preset_file.h"

#include "base/ini.h"
#include "platform/output_file.h"
#include "platform/whole_file.h"
#include "sim/preset.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

bool crt_preset_load(const char *name_or_path, crt_settings *settings, crt_error *err) {
    bool may_be_file = strpbrk(name_or_path, "./") || access(name_or_path, F_OK) == 0;
    if (crt_preset_builtin(name_or_path, settings, may_be_file ? NULL : err))
        return true;
    if (!may_be_file)
        return false;
    crt_bytes text = {0};
    bool loaded = crt_whole_file_read(name_or_path, CRT_LARGEST_INI_BYTES, &text, err) &&
                  crt_preset_parse(text.items, text.count, settings, err);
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
