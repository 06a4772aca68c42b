/* The playing scene's options, as rows of the panel's drawer. */
#pragma once

#include "app/panel/panel.h"
#include "generator/scene_options.h"

enum { CRT_MOST_SCENE_ROWS = 64 };

/* It must start all zero, and must not move. */
typedef struct crt_scene_controls {
    crt_source *scene; /* The player's. NULL while another kind of source plays. */
    crt_param rows[CRT_MOST_SCENE_ROWS + 1];
    crt_scene_options options, accepted;
} crt_scene_controls;

/* Call it for every source that starts to play, with the name and options that opened it. A scene file then
 * reloads when it is saved. */
void crt_scene_controls_attach(crt_scene_controls *controls, crt_panel *panel, crt_source *source,
                               const char *name, const crt_scene_options *options);

/* Puts the rows in the drawer, or takes them out. */
void crt_scene_controls_show(crt_scene_controls *controls, crt_panel *panel, bool shown);

/* Passes on what the user has turned. A value that cannot work is put back, and the panel says why. */
void crt_scene_controls_follow(crt_scene_controls *controls, crt_panel *panel);
