#include "generator/doom/wad.h"

#include "base/bytes.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

enum { HEADER_BYTES = 12, ENTRY_BYTES = 16, NAME_BYTES = 8, MOST_RECORDS = 65535, NO_SIDE = 0xFFFF };
enum { LINE_BLOCKS = 1, LINE_IS_SECRET = 32, THING_AT_MIDDLE_SKILL = 2, THING_NEEDS_COMPANY = 16 };
enum { PLAYER_START = 1, DEATHMATCH_START = 11 };
enum { THINGS, LINEDEFS, SIDEDEFS, VERTEXES, SECTORS, TABLE_COUNT };

/* The lumps that may follow a map's name. Only the tables are read. */
static const char *const lump_names[] = {"THINGS", "LINEDEFS", "SIDEDEFS", "VERTEXES", "SECTORS",
                                         "SEGS",   "SSECTORS", "NODES",    "REJECT",   "BLOCKMAP"};
static const size_t record_bytes[TABLE_COUNT] = {10, 14, 30, 4, 26};

typedef struct table {
    const uint8_t *records;
    size_t count;
} table;

typedef struct wad {
    const uint8_t *bytes;
    size_t size;
    table directory, tables[TABLE_COUNT];
} wad;

static uint16_t word_at(const uint8_t *at) {
    return (uint16_t)crt_little_endian(at, 2);
}

static float signed_at(const uint8_t *at) {
    return (int16_t)word_at(at);
}

static crt_point point_at(const uint8_t *at) {
    return (crt_point){signed_at(at), signed_at(at + 2)};
}

typedef struct lump_name {
    char text[NAME_BYTES + 1];
} lump_name;

/* In capitals, and fit to print. */
static lump_name name_at(const uint8_t *at) {
    lump_name name = {""};
    for (int i = 0; i < NAME_BYTES && at[i]; i++)
        name.text[i] = (char)(at[i] > ' ' && at[i] <= '~' ? toupper(at[i]) : '?');
    return name;
}

static lump_name name_of(const wad *self, size_t entry) {
    return entry < self->directory.count ? name_at(self->directory.records + entry * ENTRY_BYTES + 8)
                                         : (lump_name){""};
}

static bool is_named(const wad *self, size_t entry, const char *name) {
    return strcasecmp(name_of(self, entry).text, name) == 0;
}

static bool open_wad(wad *self, const char *bytes, size_t size, crt_error *err) {
    *self = (wad){.bytes = (const uint8_t *)bytes, .size = size};
    if (size >= 4 && memcmp(bytes, "PK\3\4", 4) == 0)
        return crt_fail(err, "this is a ZIP archive; unpack the WAD from it");
    if (size < 4 || (memcmp(bytes, "IWAD", 4) != 0 && memcmp(bytes, "PWAD", 4) != 0))
        return crt_fail(err, "not a DOOM WAD, which begins with IWAD or PWAD");
    if (size < HEADER_BYTES)
        return crt_fail(err, "the file ends within its header of %d bytes", HEADER_BYTES);
    size_t count = crt_little_endian(self->bytes + 4, 4), offset = crt_little_endian(self->bytes + 8, 4);
    if (offset > size || count > (size - offset) / ENTRY_BYTES)
        return crt_fail(err, "the directory of %zu lumps at byte %zu runs past the file's end at byte %zu",
                        count, offset, size);
    self->directory = (table){self->bytes + offset, count};
    return true;
}

static bool starts_map(const wad *self, size_t entry) {
    return name_of(self, entry).text[0] &&
           (is_named(self, entry + 1, "THINGS") || is_named(self, entry + 1, "TEXTMAP"));
}

crt_text crt_wad_next_map(const char *bytes, size_t size, size_t *cursor) {
    wad self;
    crt_text name = {""};
    for (open_wad(&self, bytes, size, NULL); !name.text[0] && *cursor < self.directory.count; ++*cursor)
        if (starts_map(&self, *cursor))
            snprintf(name.text, sizeof name.text, "%s", name_of(&self, *cursor).text);
    return name;
}

/* Of two maps with one name, the later replaces the earlier. */
static bool find_map(const wad *self, const char *name, size_t *found, crt_error *err) {
    char list[640] = "";
    size_t used = 0;
    lump_name first;
    *found = SIZE_MAX;
    for (size_t entry = 0; entry < self->directory.count; entry++) {
        if (!starts_map(self, entry))
            continue;
        if (used == 0 && strcasecmp(name, "first") == 0) {
            first = name_of(self, entry);
            name = first.text;
        }
        if (is_named(self, entry, name))
            *found = entry;
        if (used < sizeof list - 2 * sizeof first)
            used += sprintf(list + used, "%s%s", used ? ", " : "", name_of(self, entry).text);
        else
            snprintf(list + used, sizeof list - used, " and more");
    }
    if (used == 0)
        return crt_fail(err, "there is no map among its %zu lumps", self->directory.count);
    return *found != SIZE_MAX || crt_fail(err, "there is no map '%s'; it holds %s", name, list);
}

static bool open_table(wad *self, size_t entry, size_t kind, crt_error *err) {
    const uint8_t *at = self->directory.records + entry * ENTRY_BYTES;
    size_t size = crt_little_endian(at + 4, 4), offset = size > 0 ? crt_little_endian(at, 4) : 0,
           count = size / record_bytes[kind];
    if (offset > self->size || size > self->size - offset)
        return crt_fail(err, "%s, of %zu bytes at byte %zu, runs past the file's end at byte %zu",
                        lump_names[kind], size, offset, self->size);
    if (size % record_bytes[kind] != 0)
        return crt_fail(err, "%s has %zu bytes; expected records of %zu bytes each", lump_names[kind], size,
                        record_bytes[kind]);
    if (count > MOST_RECORDS)
        return crt_fail(err, "%s has %zu records; the limit is %d", lump_names[kind], count, MOST_RECORDS);
    self->tables[kind] = (table){self->bytes + offset, count};
    return true;
}

static bool open_tables(wad *self, size_t entry, crt_error *err) {
    size_t entries[CRT_COUNT(lump_names)] = {0}, next = entry + 1;
    for (;; next++) {
        size_t kind = 0;
        while (kind < CRT_COUNT(lump_names) && !is_named(self, next, lump_names[kind]))
            kind++;
        if (kind == CRT_COUNT(lump_names) || entries[kind])
            break;
        entries[kind] = next;
    }
    bool is_udmf = is_named(self, entry + 1, "TEXTMAP");
    if (is_udmf || is_named(self, next, "BEHAVIOR"))
        return crt_fail(err, "it is in %s format; expected the DOOM or Boom format",
                        is_udmf ? "UDMF" : "Hexen");
    for (size_t kind = 0; kind < TABLE_COUNT; kind++) {
        if (!entries[kind])
            return crt_fail(err, "its %s lump is missing", lump_names[kind]);
        if (!open_table(self, entries[kind], kind, err))
            return false;
    }
    return true;
}

static const uint8_t *record(const wad *self, int kind, size_t index) {
    return self->tables[kind].records + index * record_bytes[kind];
}

static bool check_index(const wad *self, int kind, size_t index, const char *what, crt_error *err) {
    return index < self->tables[kind].count || crt_fail(err, "it names %s %zu, but %s holds %zu", what, index,
                                                        lump_names[kind], self->tables[kind].count);
}

static crt_doom_sector read_sector(const uint8_t *at) {
    crt_doom_sector sector = {.light = CRT_CLAMP(signed_at(at + 20), 0, 255) / 255,
                              .tag = word_at(at + 24),
                              .has_sky = strcmp(name_at(at + 12).text, "F_SKY1") == 0};
    sector.floor = sector.resting_floor = sector.lowest_floor = sector.highest_floor = signed_at(at);
    sector.ceiling = sector.resting_ceiling = sector.highest_ceiling = signed_at(at + 2);
    lump_name texture = name_at(at + 4);
    memcpy(&sector.floor_texture, texture.text, NAME_BYTES);
    return sector;
}

static bool read_line(const wad *self, const uint8_t *at, crt_doom_line *line, crt_error *err) {
    *line = (crt_doom_line){.sectors = {CRT_DOOM_NONE, CRT_DOOM_NONE},
                            .destination = CRT_DOOM_NONE,
                            .special = word_at(at + 6),
                            .tag = word_at(at + 8),
                            .blocks = word_at(at + 4) & LINE_BLOCKS,
                            .is_secret = word_at(at + 4) & LINE_IS_SECRET};
    for (int i = 0; i < 2; i++) {
        size_t vertex = word_at(at + 2 * i), side = word_at(at + 10 + 2 * i);
        if (!check_index(self, VERTEXES, vertex, "vertex", err))
            return false;
        line->ends[i] = point_at(record(self, VERTEXES, vertex));
        if (side == NO_SIDE)
            return i == 1 || crt_fail(err, "it has no front sidedef");
        if (!check_index(self, SIDEDEFS, side, "sidedef", err))
            return false;
        line->sectors[i] = word_at(record(self, SIDEDEFS, side) + 28);
        if (!check_index(self, SECTORS, line->sectors[i], "sector", err))
            return crt_fail_in(err, "sidedef %zu", side);
    }
    return true;
}

static bool read_things(const wad *self, crt_doom_map *map, crt_error *err) {
    for (size_t i = 0; i < self->tables[THINGS].count; i++) {
        const uint8_t *at = record(self, THINGS, i);
        crt_doom_thing thing = {point_at(at), signed_at(at + 4) * (float)(CRT_TAU / 360), 0, word_at(at + 6)};
        if (thing.type == PLAYER_START || (thing.type == DEATHMATCH_START && !map->start.type))
            map->start = thing;
        else if ((word_at(at + 8) & (THING_AT_MIDDLE_SKILL | THING_NEEDS_COMPANY)) == THING_AT_MIDDLE_SKILL)
            map->things.items[map->things.count++] = thing;
    }
    return map->start.type || crt_fail(err, "it has no player's start");
}

static bool read_tables(const wad *self, crt_doom_map *map, crt_error *err) {
    if (!crt_array_reserve(&map->sectors, self->tables[SECTORS].count) ||
        !crt_array_reserve(&map->lines, self->tables[LINEDEFS].count) ||
        !crt_array_reserve(&map->things, self->tables[THINGS].count))
        return crt_out_of_memory(err);
    for (size_t i = 0; i < self->tables[SECTORS].count; i++)
        map->sectors.items[map->sectors.count++] = read_sector(record(self, SECTORS, i));
    for (size_t i = 0; i < self->tables[LINEDEFS].count; i++) {
        crt_doom_line line;
        if (!read_line(self, record(self, LINEDEFS, i), &line, err))
            return crt_fail_in(err, "linedef %zu", i);
        if (crt_squared_distance(line.ends[0], line.ends[1]) > 0)
            map->lines.items[map->lines.count++] = line;
    }
    return map->lines.count > 0 ? read_things(self, map, err) : crt_fail(err, "it has no walls");
}

bool crt_wad_read_map(const char *bytes, size_t size, const char *name, crt_doom_map *map, crt_error *err) {
    wad self;
    size_t entry;
    if (!open_wad(&self, bytes, size, err) || !find_map(&self, name, &entry, err))
        return false;
    return (open_tables(&self, entry, err) && read_tables(&self, map, err) && crt_doom_map_index(map, err)) ||
           crt_fail_in(err, "map %s", name_of(&self, entry).text);
}
