/* The maps of the WAD that is playing, for the window to choose among. */
#pragma once

#include "app/panel/panel.h"

void crt_menu_list_maps(crt_menu *menu, const char *path, const char *playing, crt_error *err);

/* Replaces `name` with that of the map `step` places on, going round at the ends. */
bool crt_map_step(const char *path, int step, crt_text *name, crt_error *err);
