/* The WAD format: a directory of lumps, of which a few in a row make a map. */
#pragma once

#include "base/param.h"
#include "generator/doom/map.h"

/* The name of the first map at or after entry *cursor of the directory, which moves past it. "" after the
 * last, and for what is no WAD. Start with 0. */
crt_text crt_wad_next_map(const char *bytes, size_t size, size_t *cursor);

/* `name` is in any letter case, or "first". `map` starts empty, and is released even after a failure. */
bool crt_wad_read_map(const char *bytes, size_t size, const char *name, crt_doom_map *map, crt_error *err);
