/* Presets as the user names them: a built-in one, or a file. */
#pragma once

#include "sim/settings.h"

/* Leaves `settings` alone on failure. A built-in name wins over a file of that name, which is then ./NAME. */
bool crt_preset_load(const char *name_or_path, crt_settings *settings, crt_error *err);

bool crt_preset_save(const char *path, const crt_settings *settings, crt_error *err);
