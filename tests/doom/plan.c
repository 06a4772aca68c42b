#include "tests/doom/plan.h"

#include "generator/doom/movers.h"
#include "generator/doom/wad.h"
#include "tests/support/check.h"

#include <stdio.h>

enum { LIFT_TAG = 1, TELEPORT_TAG = 2 };

static const struct {
    const char *cells;
    int floor, ceiling, light, tag, special, line_tag;
} kinds[] = {
    {".Sim", 0, 128, 255, 0, 0, 0},
    {",", 0, 128, 0, 0, 0, 0},
    {"1", 24, 256, 255, 0, 0, 0},
    {"2", 48, 256, 255, 0, 0, 0},
    {"3", 72, 256, 255, 0, 0, 0},
    {"4", 96, 256, 255, 0, 0, 0},
    {"h", 25, 128, 255, 0, 0, 0},
    {"c", 0, 55, 255, 0, 0, 0},
    {"D", 0, 0, 255, 0, 1, 0},
    {"L", 96, 256, 255, LIFT_TAG, 62, LIFT_TAG},
    {"T", 0, 128, 255, 0, 97, TELEPORT_TAG},
    {"t", 0, 128, 255, TELEPORT_TAG, 0, 0},
    {"o", 0, 128, 255, 0, 0, 0},
    {"O", 0, 256, 255, 0, 0, 0},
};

typedef struct lump {
    char bytes[1 << 14];
    size_t size;
} lump;

void put_word(char *at, int value) {
    at[0] = (char)(value & 255);
    at[1] = (char)(value >> 8 & 255);
}

void put_long(char *at, size_t value) {
    put_word(at, (int)(value & 0xFFFF));
    put_word(at + 2, (int)(value >> 16 & 0xFFFF));
}

static void add_words(lump *to, const int *words, size_t count) {
    assert_true(to->size + 2 * count <= sizeof to->bytes);
    for (size_t i = 0; i < count; i++, to->size += 2)
        put_word(to->bytes + to->size, words[i]);
}

char cell_at(const char *plan, crt_point place) {
    int width = (int)strcspn(plan, "/"), column = (int)floorf(place.x / CELL),
        row = (int)floorf(-place.y / CELL);
    if (column < 0 || column >= width || row < 0 || row * (width + 1) >= (int)strlen(plan))
        return '#';
    return plan[row * (width + 1) + column];
}

/* Also the number of its sector and of its sidedef. -1 for rock. */
static int kind_at(const char *plan, int x, int y) {
    char cell = cell_at(plan, (crt_point){(float)x, (float)y});
    for (int i = 0; i < (int)CRT_COUNT(kinds); i++)
        if (strchr(kinds[i].cells, cell))
            return i;
    return -1;
}

/* Of two sectors, the earlier kind is in front. */
static void add_cell(lump *lumps, const char *plan, int x, int y) {
    int front = kind_at(plan, x, y), half = CELL / 2;
    for (int i = 0, east = 1, north = 0; i < 4 && front >= 0; i++) {
        int back = kind_at(plan, x + CELL * east, y + CELL * north), vertex = (int)lumps[VERTEXES].size / 4;
        if (back < 0 || back > front) {
            add_words(&lumps[VERTEXES],
                      (int[]){x + half * (east - north), y + half * (north + east), x + half * (east + north),
                              y + half * (north - east)},
                      4);
            add_words(&lumps[LINEDEFS],
                      (int[]){vertex, vertex + 1, back < 0 ? 1 : 4, back < 0 ? 0 : kinds[back].special,
                              back < 0 ? 0 : kinds[back].line_tag, front, back},
                      7);
        }
        int turned = -north;
        north = east;
        east = turned;
    }
    static const char things[] = "Simt";
    const char *thing = strchr(things, cell_at(plan, (crt_point){(float)x, (float)y}));
    if (thing)
        add_words(&lumps[THINGS],
                  (int[]){x, y, 0, (int[]){1, 3001, 3001, 14}[thing - things], *thing == 'm' ? 23 : 7}, 5);
}

static void add_map(lump *lumps, const char *plan) {
    for (int i = 0; i < (int)CRT_COUNT(kinds); i++) {
        add_words(&lumps[SIDEDEFS], (int[15]){[14] = i}, 15);
        add_words(&lumps[SECTORS],
                  (int[13]){kinds[i].floor, kinds[i].ceiling, [10] = kinds[i].light, 0, kinds[i].tag}, 13);
        if (strpbrk(kinds[i].cells, "oO"))
            memcpy(lumps[SECTORS].bytes + lumps[SECTORS].size - 14, "F_SKY1", sizeof "F_SKY1");
    }
    int stride = (int)strcspn(plan, "/") + 1;
    for (int i = 0; plan[i]; i++)
        add_cell(lumps, plan, i % stride * CELL + CELL / 2, -(i / stride) * CELL - CELL / 2);
}

test_wad *wad_of(const char *const *plans) {
    static const char *const names[] = {"E1M%d", "THINGS", "LINEDEFS", "SIDEDEFS", "VERTEXES", "SECTORS"};
    static test_wad wad;
    static lump lumps[LUMPS_IN_MAP];
    char directory[1024] = "", *entry = directory;
    wad = (test_wad){"PWAD", 12, 0};
    for (int map = 0; plans[map]; map++) {
        memset(lumps, 0, sizeof lumps);
        add_map(lumps, plans[map]);
        for (int i = 0; i < LUMPS_IN_MAP; i++, entry += 16) {
            put_long(entry, wad.size);
            put_long(entry + 4, lumps[i].size);
            snprintf(entry + 8, 9, names[i], map + 1);
            memcpy(wad.bytes + wad.size, lumps[i].bytes, lumps[i].size);
            wad.size += lumps[i].size;
        }
    }
    size_t directory_size = entry - directory;
    put_long(wad.bytes + 4, directory_size / 16);
    put_long(wad.bytes + 8, wad.directory = wad.size);
    memcpy(wad.bytes + wad.size, directory, directory_size);
    wad.size += directory_size;
    return &wad;
}

crt_doom_map map_of(const char *plan) {
    const test_wad *wad = wad_of((const char *[]){plan, NULL});
    crt_doom_map map = {0};
    assert_true(crt_wad_read_map(wad->bytes, wad->size, "first", &map, NULL));
    assert_true(crt_doom_find_movers(&map, NULL));
    return map;
}

char *entry_of(test_wad *wad, int which) {
    return wad->bytes + wad->directory + 16 * which;
}

char *lump_of(test_wad *wad, int which) {
    const unsigned char *entry = (const unsigned char *)entry_of(wad, which);
    return wad->bytes + (entry[0] | entry[1] << 8);
}
