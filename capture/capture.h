/* Sources of sound: files, standard input and devices. Each returns NULL with a message that names the
 * source and the cause. */
#pragma once

#include "base/source.h"

typedef enum crt_raw_format { CRT_NOT_RAW, CRT_RAW_F32LE, CRT_RAW_S16LE } crt_raw_format;

typedef struct crt_capture_options {
    crt_raw_format raw;
    double rate_hz;    /* Of raw input, a device, ILDA or a table with no times. 0 means not given. */
    int channel_count; /* Likewise. */
} crt_capture_options;

/* `name` is a path, "-" for standard input, "device", "device:NAME" or "monitor". */
crt_source *crt_capture_open(const char *name, const crt_capture_options *options, crt_error *err);

typedef struct crt_device_health {
    bool lost;
    int64_t overruns;
} crt_device_health;

/* All zero for a source that is not a device. */
crt_device_health crt_device_get_health(crt_source *source);

bool crt_names_device(const char *name);

typedef struct crt_device_info {
    char source[256]; /* What to pass to crt_capture_open: "device:NAME". */
    char description[256];
    int input_channels, output_channels;
    double rate_hz;
    bool is_default_input, is_default_output;
} crt_device_info;

enum { CRT_MOST_DEVICES = 256 }; /* That are listed. */

/* Fills up to `capacity` entries and returns their count, which is 0 on a machine with no sound. */
size_t crt_devices_list(crt_device_info *devices, size_t capacity);
