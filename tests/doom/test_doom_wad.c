/* Reading WADs, and refusing them. */
#include "generator/doom/wad.h"
#include "tests/doom/plan.h"
#include "tests/support/check.h"

static test_wad *two_maps(void) {
    return wad_of((const char *[]){"Si.m/", "..../..S./", NULL});
}

static crt_doom_thing start_of(const test_wad *wad, const char *name) {
    crt_doom_map map = {0};
    assert_true(crt_wad_read_map(wad->bytes, wad->size, name, &map, NULL));
    crt_doom_thing start = map.start;
    crt_doom_map_release(&map);
    return start;
}

static void assert_refused(const test_wad *wad, const char *name, const char *cause) {
    crt_doom_map map = {0};
    crt_error err;
    assert_false(crt_wad_read_map(wad->bytes, wad->size, name, &map, &err));
    assert_contains(err.text, cause);
    crt_doom_map_release(&map);
}

TEST(maps_are_chosen_by_name_in_any_case) {
    test_wad *wad = two_maps();
    assert_near(start_of(wad, "first").place.x, 32, 0);
    assert_near(start_of(wad, "e1M2").place.x, 160, 0);
    assert_refused(wad, "MAP01", "no map 'MAP01'; it holds E1M1, E1M2");
    size_t cursor = 0;
    for (int i = 0; i < 3; i++) {
        crt_text name = crt_wad_next_map(wad->bytes, wad->size, &cursor);
        assert_string_equal(name.text, ((const char *[]){"E1M1", "E1M2", ""})[i]);
    }
    wad->bytes[0] = 'I';
    entry_of(wad, LUMPS_IN_MAP)[11] = '1';
    assert_near(start_of(wad, "E1M1").place.x, 160, 0);
}

TEST(things_for_deathmatches_are_left_out) {
    crt_doom_map map = map_of("Si.m/");
    assert_int_equal(map.things.count, 1);
    assert_near(map.things.items[0].place.x, 96, 0);
    crt_doom_map_release(&map);
}

TEST(every_place_is_found_in_its_sector) {
    const char *plan = "S.1#2/,#3#./44.../";
    crt_doom_map map = map_of(plan);
    uint64_t seed = 1;
    for (int i = 0; i < 2000; i++) {
        crt_point place = {(float)random_between(&seed, -99, 400), (float)random_between(&seed, -300, 99)};
        char cell = cell_at(plan, place);
        uint32_t sector = crt_doom_sector_at(&map, place);
        assert_int_equal(sector == CRT_DOOM_NONE, cell == '#');
        if (cell != '#')
            assert_near(map.sectors.items[sector].floor, strchr("1234", cell) ? 24 * (cell - '0') : 0, 0);
    }
    crt_doom_map_release(&map);
}

TEST(a_bad_field_is_named) {
    static const struct {
        int lump;
        bool in_directory;
        int offset, value;
        const char *cause;
    } faults[] = {
        {LINEDEFS, false, 16, 999, "map E1M1: linedef 1: it names vertex 999, but VERTEXES holds 20"},
        {LINEDEFS, false, 10, 999, "linedef 0: it names sidedef 999"},
        {LINEDEFS, false, 10, -1, "linedef 0: it has no front sidedef"},
        {SIDEDEFS, false, 28, 999, "sidedef 0: it names sector 999"},
        {THINGS, false, 6, 2, "no player's start"},
        {THINGS, false, 0, -500, "start at (-500, -32) is outside"},
        {SECTORS, true, 2, -1, "runs past the file's end"},
        {SECTORS, true, 6, -1, "runs past the file's end"},
        {VERTEXES, true, 4, 7, "VERTEXES has 7 bytes; expected records of 4"},
        {LINEDEFS, true, 4, 0, "no walls"},
        {SECTORS, true, 8, 'X', "SECTORS lump is missing"},
    };
    for (size_t i = 0; i < CRT_COUNT(faults); i++) {
        test_wad *wad = two_maps();
        put_word((faults[i].in_directory ? entry_of : lump_of)(wad, faults[i].lump) + faults[i].offset,
                 faults[i].value);
        assert_refused(wad, "first", faults[i].cause);
    }
}

TEST(other_formats_are_named) {
    test_wad *wad = two_maps();
    memcpy(entry_of(wad, LUMPS_IN_MAP) + 8, "BEHAVIOR", 8);
    assert_refused(wad, "first", "Hexen format");
    memcpy(entry_of(wad, THINGS) + 8, "TEXTMAP", 8);
    assert_refused(wad, "first", "UDMF format");
    put_long(wad->bytes + 4, 1);
    assert_refused(wad, "first", "no map among its 1 lumps");
    memcpy(wad->bytes, "WAD2", 5);
    assert_refused(wad, "first", "not a DOOM WAD");
    memcpy(wad->bytes, "PK\3\4", 5);
    assert_refused(wad, "first", "ZIP archive");
}

TEST(a_file_cut_short_is_refused) {
    for (test_wad *wad = two_maps(); wad->size-- > 0;)
        assert_refused(wad, "first", wad->size < 4 ? "not a DOOM WAD" : "file");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(maps_are_chosen_by_name_in_any_case),
        cmocka_unit_test(things_for_deathmatches_are_left_out),
        cmocka_unit_test(every_place_is_found_in_its_sector),
        cmocka_unit_test(a_bad_field_is_named),
        cmocka_unit_test(other_formats_are_named),
        cmocka_unit_test(a_file_cut_short_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
