/* Built-in scenes: drawings as endless two-channel sources. */
#pragma once

#include "base/source.h"

#define CRT_SCENE_PREFIX "gen:"

typedef struct crt_scene {
    const char *name; /* NULL ends the table. */
    const char *description;
    crt_source *(*open)(double rate_hz, crt_error *err);
} crt_scene;

extern const crt_scene crt_scenes[];

/* `name` is without the prefix. A rate of 0 means 192 kHz. */
crt_source *crt_scene_open(const char *name, double rate_hz, crt_error *err);
