#include "app/window/scene_controls.h"

#include "generator/scene.h"
#include "generator/scene_source.h"

enum { DRAWER_SLOT = 1 };

void crt_scene_controls_show(crt_scene_controls *controls, crt_panel *panel, bool shown) {
    panel->drawer.tables[DRAWER_SLOT] =
        (crt_drawer_table){shown ? controls->rows : NULL, &controls->options, NULL};
}

void crt_scene_controls_attach(crt_scene_controls *controls, crt_panel *panel, crt_source *source,
                               const char *name, const crt_scene_options *options) {
    const crt_scene *scene = source->kind == CRT_SOURCE_SCENE ? crt_scene_find(name, NULL) : NULL;
    *controls = (crt_scene_controls){scene ? source : NULL, .options = *options, .accepted = *options};
    crt_scene_controls_show(controls, panel, !panel->readouts_hidden);
    if (panel->menu.control.fields == &controls->options || panel->menu.owner == &controls->options.map)
        panel->menu.owner = NULL; /* Its row has gone. */
    if (!scene)
        return;
    size_t count = 0;
    for (const crt_param *row = crt_scene_table; row->key && count < CRT_MOST_SCENE_ROWS; row++)
        if (crt_scene_takes(scene, row))
            controls->rows[count++] = *row;
    crt_scene_watch(source);
}

void crt_scene_controls_follow(crt_scene_controls *controls, crt_panel *panel) {
    if (!controls->scene || !crt_scene_options_differ(&controls->options, &controls->accepted, NULL))
        return;
    crt_error refusal;
    if (crt_scene_configure(controls->scene, &controls->options, &refusal)) {
        controls->accepted = controls->options;
    } else {
        controls->options = controls->accepted;
        crt_panel_say(panel, "%s", refusal.text);
    }
}
