/* What scenes there are, and which options each takes. scene_source.h opens one. */
#pragma once

#include "generator/figures.h"

#define CRT_SCENE_PREFIX "gen:"

enum { CRT_MOST_SCENE_GROUPS = 8 };

typedef struct crt_scene {
    const char *name; /* Without the prefix. NULL ends the table. */
    const char *description;
    const char *groups[CRT_MOST_SCENE_GROUPS]; /* Of crt_scene_table. */

    /* A built-in scene has one of these three. */
    crt_figure *draw;
    const char *document; /* An SVG file in examples/. */
    void (*tune)(const crt_scene_options *options, crt_wave waves[2]);

    bool (*moves)(const crt_scene_options *options); /* For a figure. NULL if it never does. */
} crt_scene;

extern const crt_scene crt_scenes[];
extern const crt_scene crt_file_scene; /* Stands for every scene file. */

/* Whether a SOURCE has the prefix, or is a scene file. */
bool crt_names_scene(const char *name);

/* NULL, with a message that suggests a name, if there is no such scene. It does not look for a file. */
const crt_scene *crt_scene_find(const char *name, crt_error *err);

/* Whether a row of crt_scene_table has any effect on the scene. */
bool crt_scene_takes(const crt_scene *scene, const crt_param *row);
