#include "app/window/maps.h"

#include "generator/doom/doom.h"
#include "generator/doom/wad.h"
#include "platform/whole_file.h"

#include <stdlib.h>
#include <strings.h>

enum { MOST_MAPS = 1024, SHOWN_BEFORE = 8 };

/* It highlights the one that is playing. */
static bool list_maps(crt_menu *menu, const char *path, const char *playing, crt_error *err) {
    crt_bytes bytes = {0};
    bool read = crt_whole_file_read(path, CRT_LARGEST_WAD_BYTES, &bytes, err);
    menu->highlighted = 0;
    for (size_t cursor = 0, index = 0; read && index < MOST_MAPS; index++) {
        crt_text name = crt_wad_next_map(bytes.items, bytes.count, &cursor);
        if (!name.text[0])
            break;
        if (strcasecmp(name.text, playing) == 0)
            menu->highlighted = (int)index;
        crt_menu_add(menu, CRT_ORDER_OPEN_MAP, name.text, name.text, "");
    }
    free(bytes.items);
    return (read && (menu->items.count > 0 || crt_fail(err, "it holds no map"))) ||
           crt_fail_in(err, "%s", path);
}

void crt_menu_list_maps(crt_menu *menu, const char *path, const char *playing, crt_error *err) {
    if (list_maps(menu, path, playing, err))
        menu->first = menu->highlighted - SHOWN_BEFORE;
    else
        menu->owner = NULL;
}

bool crt_map_step(const char *path, int step, crt_text *name, crt_error *err) {
    crt_menu maps = {0};
    bool listed = list_maps(&maps, path, name->text, err);
    int count = (int)maps.items.count;
    if (listed && count > 0)
        *name = maps.items.items[(maps.highlighted + step + count) % count].argument;
    free(maps.items.items);
    return listed;
}
