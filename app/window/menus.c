#include "app/window/menus.h"

#include "capture/capture.h"
#include "generator/scene.h"
#include "platform/thread.h"
#include "sim/preset.h"

#include <glob.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>

struct crt_device_search {
    crt_worker *worker;
    atomic_bool done;
    size_t count;
    crt_device_info devices[CRT_MOST_DEVICES];
};

static void find_devices(crt_worker *worker, void *state) {
    (void)worker;
    crt_device_search *search = state;
    search->count = crt_devices_list(search->devices, CRT_MOST_DEVICES);
    search->done = true;
}

crt_device_search *crt_menu_list_sources(crt_menu *menu, const char *file) {
    if (file[0])
        crt_menu_add(menu, CRT_ORDER_OPEN_SOURCE, file, file, "The last file");
    for (const crt_scene *scene = crt_scenes; scene->name; scene++) {
        crt_short_text name;
        snprintf(name.text, sizeof name.text, CRT_SCENE_PREFIX "%s", scene->name);
        crt_menu_add(menu, CRT_ORDER_OPEN_SOURCE, name.text, name.text, scene->description);
    }
    crt_menu_add(menu, CRT_ORDER_OPEN_SOURCE, "monitor", "monitor", "Whatever the computer is playing");
    crt_device_search *search = crt_allocate(1, sizeof *search, NULL);
    crt_worker *worker =
        search ? crt_worker_start((crt_worker_desc){find_devices, free, search}, NULL) : NULL;
    if (!worker)
        return NULL;
    search->worker = worker;
    return search;
}

bool crt_menu_add_devices(crt_menu *menu, crt_device_search *search) {
    if (!search->done)
        return false;
    for (const crt_device_info *device = search->devices; device < search->devices + search->count; device++)
        if (device->input_channels > 0)
            crt_menu_add(menu, CRT_ORDER_OPEN_SOURCE, device->source, device->source, device->description);
    return true;
}

void crt_device_search_close(crt_device_search *search) {
    if (search)
        crt_worker_dismiss(search->worker, 0);
}

void crt_menu_list_presets(crt_menu *menu) {
    crt_preset_info preset;
    for (size_t i = 0; crt_preset_at(i, &preset); i++)
        crt_menu_add(menu, CRT_ORDER_LOAD_PRESET, preset.name, preset.name, preset.description);
    crt_menu_add(menu, CRT_ORDER_SAVE_PRESET, "", "Save…",
                 "Every setting, to a new file in the working folder");
    glob_t saved = {0};
    glob("crtscope-*.ini", 0, NULL, &saved);
    for (size_t i = saved.gl_pathc; i-- > 0;)
        crt_menu_add(menu, CRT_ORDER_LOAD_PRESET, saved.gl_pathv[i], saved.gl_pathv[i], "Saved");
    globfree(&saved);
}
