/* Fills the panel's menus of sources and presets. */
#pragma once

#include "app/panel/panel.h"

/* Looks for sound devices on a thread of its own, since a sound server may take seconds to answer. */
typedef struct crt_device_search crt_device_search;

/* Adds the scenes, the monitor and `file`, which may be "". The search, if any, finds the devices. */
crt_device_search *crt_menu_list_sources(crt_menu *menu, const char *file);

/* Adds the devices once they are known. False until then. */
bool crt_menu_add_devices(crt_menu *menu, crt_device_search *search);

/* Returns at once. */
void crt_device_search_close(crt_device_search *search);

/* Adds the built-in presets, those saved in the working folder, and the item that saves one. */
void crt_menu_list_presets(crt_menu *menu);
