/* A scene's SVG document, from a file that may be saved again, or built in. */
#pragma once

#include "base/embedded.h"
#include "generator/svg/svg.h"

#include <limits.h>
#include <sys/stat.h>

typedef struct crt_scene_file {
    const crt_embedded_file *built_in; /* Set this or the path, and zero the rest. */
    char path[PATH_MAX];
    crt_svg *svg;      /* The last good one. */
    struct stat tried; /* The file as it was at the last attempt. */
} crt_scene_file;

/* Replaces the document, or keeps the old one and fails. The message does not name the file. */
bool crt_scene_file_load(crt_scene_file *file, double time_of_day_s, crt_error *err);

/* Whether it has been written, replaced or removed since the last attempt. */
bool crt_scene_file_changed(const crt_scene_file *file);
