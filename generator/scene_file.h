/* A scene's content, from a file that may be saved again, or built in. */
#pragma once

#include "generator/scene.h"

#include <limits.h>
#include <sys/stat.h>

typedef struct crt_scene_file {
    const crt_scene *scene; /* Set this and, for a file, the path. Zero the rest. */
    char path[PATH_MAX];
    crt_content *content; /* The last good one. */
    struct stat tried;    /* The file as it was at the last attempt. */
} crt_scene_file;

/* Replaces the content, or keeps the old one and fails. The message does not name the file. */
bool crt_scene_file_load(crt_scene_file *file, const crt_scene_options *options, crt_error *err);
void crt_scene_file_release(crt_scene_file *file);

/* Whether it has been written, replaced or removed since the last attempt. */
bool crt_scene_file_changed(const crt_scene_file *file);
