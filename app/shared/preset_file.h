/* Presets as the user names them: a built-in one, or a file. */
#pragma once

#include "app/shared/options.h"

/* Leaves `settings` alone on failure. A built-in name wins over a file of that name, which is then ./NAME. */
bool crt_preset_load(const char *name_or_path, crt_settings *settings, crt_error *err);

bool crt_preset_save(const char *path, const crt_settings *settings, crt_error *err);

/* As crt_preset_load. A file also marks its keys in `chosen`, and says there whether it names its base. */
bool crt_preset_choose(const char *name_or_path, crt_settings *settings, crt_chosen *chosen, crt_error *err);
