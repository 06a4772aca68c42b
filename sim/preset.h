/* Presets: settings as INI text. The built-in ones are the files in presets/. */
#pragma once

#include "sim/settings.h"

#include <stdio.h>

#define CRT_DEFAULT_PRESET "vintage"

typedef struct crt_preset_info {
    char name[32];
    char description[160];
} crt_preset_info;

/* Describes the built-in preset at `index`. False past the last one. */
bool crt_preset_at(size_t index, crt_preset_info *info);

/* Replaces `settings` with a built-in preset. The message for an unknown name lists the known ones. */
bool crt_preset_builtin(const char *name, crt_settings *settings, crt_error *err);

/* Replaces `settings` with a preset file's text, or leaves them alone and names the line at fault. */
bool crt_preset_parse(const char *text, size_t size, crt_settings *settings, crt_error *err);

/* Writes every setting of the instrument. The picture's size and frame rate are left to whoever opens it. */
void crt_preset_write(FILE *stream, const crt_settings *settings);
