/* What scenes there are, and which options each takes. scene_source.h opens one. */
#pragma once

#include "generator/content.h"
#include "generator/figures.h"
#include "generator/solid/readers.h"

#define CRT_SCENE_PREFIX "gen:"

enum { CRT_MOST_SCENE_GROUPS = 10 };

typedef struct crt_scene {
    const char *name; /* Without the prefix. NULL ends the table. */
    const char *description;
    const char *groups[CRT_MOST_SCENE_GROUPS]; /* Of crt_scene_table. */

    /* A built-in scene has one of these four. */
    crt_figure *draw;
    crt_modeller *shape;
    const char *document; /* A file in examples/. */
    void (*tune)(const crt_scene_options *options, crt_wave waves[2]);

    bool (*moves)(const crt_scene_options *options); /* For a figure. NULL if it never does. */

    /* A document or a kind of file has one of these two. */
    crt_content_reader *read;
    crt_solid_reader *read_solid;
    size_t largest_bytes; /* Of a file. 0 for a built-in scene. */
} crt_scene;

extern const crt_scene crt_scenes[];
extern const crt_scene crt_file_scenes[]; /* One for each kind of scene file, named FILE.extension. */

static inline bool crt_scene_is_file(const crt_scene *scene) {
    return scene && scene->largest_bytes > 0;
}

/* Whether a SOURCE has the prefix, or is a scene file. */
bool crt_names_scene(const char *name);

/* NULL, with a message that suggests a name, if there is no such scene. It does not look for a file. */
const crt_scene *crt_scene_find(const char *name, crt_error *err);

/* Whether a row of crt_scene_table has any effect on the scene. */
bool crt_scene_takes(const crt_scene *scene, const crt_param *row);
