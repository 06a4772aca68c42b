/* What the user means by the name of a sound file or a device. */
#pragma once

#include "app/shared/options.h"
#include "capture/sound_writer.h"

/* The format that the request's --output and --raw ask for. Fails if that output cannot take sound. `files`
 * lists the kinds that the command writes, for the message. */
bool crt_sound_output_check(const crt_request *request, const char *files, crt_sound_format *format,
                            crt_error *err);

/* A flag takes a device with or without the prefix that `list devices` shows. "" is the default device. */
crt_text crt_device_name(const char *typed);
