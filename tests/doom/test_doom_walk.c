/* The driver's walk and the tour. */
#include "generator/doom/guide.h"
#include "generator/doom/movers.h"
#include "generator/doom/wad.h"
#include "tests/doom/plan.h"
#include "tests/support/check.h"

static const char maze[] = "S.....#......#44444/"
                           "......D......#44444/"
                           "......#...12344444#/"
                           "......#......#44444/"
                           "##.################/"
                           "#............T#..../"
                           "###############.t../"
                           "###############..../"
                           "###############..../"
                           "###############..../"
                           "###############..../"
                           "###############..../"
                           "###############..../"
                           "###############..../";

static crt_doom_pose after_driving(const char *plan, crt_steering steering, float duration_s) {
    crt_doom_map map = map_of(plan);
    crt_doom_walker walker = crt_doom_walker_at(&map, crt_doom_pose_of(&map, &map.start));
    crt_doom_walker_look(&walker, &steering);
    crt_doom_walker_advance(&walker, &map, &steering, duration_s);
    crt_doom_map_release(&map);
    return walker.pose;
}

static void assert_stops(const char *plan, int cells, float feet) {
    crt_doom_pose pose = after_driving(plan, (crt_steering){.forward = 1}, 5);
    assert_near(pose.place.x, (float)(cells * CELL) - CRT_DOOM_BODY_RADIUS, 0.1);
    assert_near(pose.feet, feet, 0.01);
}

TEST(walls_high_steps_and_low_ceilings_stop_a_walker) {
    assert_stops("S.#./", 2, 0);
    assert_stops("S.h./", 2, 0);
    assert_stops("S.c./", 2, 0);
}

TEST(stairs_doors_lifts_drops_and_teleporters_do_not) {
    assert_stops("S1234/", 5, 96);
    assert_stops("S.D./", 4, 0);
    assert_stops("S.L44/", 5, 96);
    assert_stops("S12../", 5, 0);
    assert_stops("S.T#t./", 6, 0);
}

TEST(a_walker_slides_along_a_wall) {
    crt_doom_pose pose = after_driving("S.../", (crt_steering){.forward = 1, .turned_deg = 45}, 5);
    assert_near(pose.place.x, 4 * CELL - CRT_DOOM_BODY_RADIUS, 0.1);
    assert_near(pose.place.y, -CELL + CRT_DOOM_BODY_RADIUS, 0.1);
    assert_below(after_driving("S/./", (crt_steering){.sideways = 1}, 1).place.y, -CELL);
    assert_below(after_driving("S/", (crt_steering){.turn = 1}, 1).heading_rad, -1);
}

TEST(a_door_opens_as_the_walker_nears_it) {
    crt_doom_map map = map_of("S....D./");
    const crt_doom_sector *door = &map.sectors.items[crt_doom_sector_at(&map, (crt_point){350, -32})];
    for (int i = 0; i < 3; i++) {
        crt_doom_move_sectors(&map, (crt_point){(float)(256 - CELL * i), -32}, 0);
        assert_near(door->ceiling, 124 - 62 * i, 1e-3);
    }
    crt_doom_map_release(&map);
}

/* The middle cell's sector, when its lines have this special. */
static crt_doom_sector sector_moved_by(const char *plan, uint16_t special, bool by_tag) {
    const test_wad *wad = wad_of((const char *[]){plan, NULL});
    crt_doom_map map = {0};
    assert_true(crt_wad_read_map(wad->bytes, wad->size, "first", &map, NULL));
    uint32_t middle = crt_doom_sector_at(&map, (crt_point){1.5F * CELL, -32});
    map.sectors.items[middle].tag = 9;
    for (crt_doom_line *line = map.lines.items; line < map.lines.items + map.lines.count; line++) {
        line->special = line->sectors[1] == middle ? special : 0;
        line->tag = by_tag ? 9 : 0;
    }
    assert_true(crt_doom_find_movers(&map, NULL));
    crt_doom_sector sector = map.sectors.items[middle];
    crt_doom_map_release(&map);
    return sector;
}

TEST(booms_specials_move_their_sectors) {
    static const struct {
        const char *plan;
        uint16_t special;
        bool by_tag;
        float lowest_floor, highest_floor, highest_ceiling;
    } cases[] = {
        {"SD./", 0x3C06, false, 0, 0, 124}, /* A door that is pushed, */
        {"SD./", 0x3C03, false, 0, 0, 0},   /* one whose switch names no sector, */
        {"SD./", 0x3C63, true, 0, 0, 0},    /* one that only closes, */
        {"SD./", 0x3847, false, 0, 0, 124}, /* and a locked one. */
        {"SD./", 0x4042, true, 0, 0, 124},  /* Ceilings. */
        {"SD./", 0x4002, true, 0, 0, 0},     {"SD./", 186, true, 0, 0, 124},
        {"S24/", 0x3403, true, 0, 48, 256}, /* Lifts and floors. */
        {"S24/", 0x6003, true, 0, 48, 256},  {"S24/", 0x6043, true, 48, 96, 256},
        {"S24/", 65, true, 48, 96, 256},     {"S24/", 181, true, 0, 96, 256},
        {"S2#/", 0x3102, true, 52, 52, 256}, /* Stairs. */
        {"S2#/", 0x31C2, true, 72, 72, 256}, {"S2#/", 258, true, 56, 56, 256},
        {"S2#/", 259, true, 64, 64, 256},    {"S24/", 0x2F83, true, 48, 48, 256}, /* A crusher. */
    };
    for (size_t i = 0; i < CRT_COUNT(cases); i++) {
        crt_doom_sector sector = sector_moved_by(cases[i].plan, cases[i].special, cases[i].by_tag);
        assert_near(sector.lowest_floor, cases[i].lowest_floor, 0);
        assert_near(sector.highest_floor, cases[i].highest_floor, 0);
        assert_near(sector.highest_ceiling, cases[i].highest_ceiling, 0);
    }
}

TEST(stairs_that_two_lines_build_take_the_lesser_rise) {
    crt_doom_map map = map_of("S2#/");
    crt_doom_sector *stair = &map.sectors.items[crt_doom_sector_at(&map, (crt_point){1.5F * CELL, -32})];
    stair->tag = map.lines.items[0].tag = map.lines.items[1].tag = 9;
    map.lines.items[0].special = 7;
    map.lines.items[1].special = 127;
    assert_true(crt_doom_find_movers(&map, NULL));
    assert_near(stair->floor, 48 + 8, 0);
    crt_doom_map_release(&map);
}

static void assert_eye_in_sector(crt_doom_map *map, const crt_doom_pose *pose) {
    crt_doom_move_sectors(map, pose->place, pose->feet);
    const crt_doom_sector *sector = &map->sectors.items[crt_doom_sector_at(map, pose->place)];
    assert_above(pose->feet + CRT_DOOM_EYE_HEIGHT, sector->floor);
    assert_below(pose->feet + CRT_DOOM_EYE_HEIGHT, sector->ceiling);
}

static void assert_in_the_open(crt_doom_map *map, const crt_doom_pose *pose, float margin) {
    for (int i = 0; i < 4; i++)
        assert_int_not_equal(cell_at(maze, (crt_point){pose->place.x + (i & 1 ? margin : -margin),
                                                       pose->place.y + (i & 2 ? margin : -margin)}),
                             '#');
    assert_eye_in_sector(map, pose);
}

TEST(no_steering_leads_into_a_wall) {
    crt_doom_map map = map_of(maze);
    for (uint64_t run = 0; run < 10; run++) {
        crt_doom_walker walker = crt_doom_walker_at(&map, crt_doom_pose_of(&map, &map.start));
        uint64_t seed = run << 32;
        for (int i = 0; i < 300; i++) {
            crt_steering steering = {1, (float)random_between(&seed, -1, 1),
                                     (float)random_between(&seed, -1, 1), 0, 0};
            crt_doom_walker_advance(&walker, &map, &steering, (float)random_between(&seed, 0, 0.5));
            assert_in_the_open(&map, &walker.pose, 10);
        }
    }
    crt_doom_map_release(&map);
}

static crt_doom_pose pose_at(crt_doom_guide *guide, double time_s) {
    crt_doom_pose pose;
    assert_true(crt_doom_guide_pose(guide, time_s, &pose, NULL));
    return pose;
}

TEST(the_tour_goes_smoothly_through_doors_stairs_and_teleporters) {
    crt_doom_map map = map_of(maze);
    crt_doom_guide *guide = crt_doom_guide_create(&map, NULL);
    crt_doom_pose last = pose_at(guide, 0);
    assert_near(crt_distance(last.place, map.start.place), 0, 1);
    float highest = 0, southmost = 0;

    for (int frame = 1; frame < 120 * 60; frame++) {
        crt_doom_pose pose = pose_at(guide, frame / 60.0);
        assert_in_the_open(&map, &pose, 7);
        if (crt_distance(pose.place, last.place) > 3) {
            assert_true(cell_at(maze, pose.place) == 'S' || cell_at(maze, pose.place) == 't');
        } else {
            assert_near(pose.heading_rad, last.heading_rad, 2.0 / 60);
            assert_near(pose.feet, last.feet, 6);
        }
        highest = fmaxf(highest, pose.feet);
        southmost = fminf(southmost, pose.place.y);
        last = pose;
    }
    assert_near(highest, 96, 0.5);
    assert_below(southmost, -8 * CELL);

    crt_doom_guide_destroy(guide);
    crt_doom_map_release(&map);
}

/* Ground at 0 sinks to `depth`, under a new ceiling, and lifts reach down to it. */
static void assert_tour_stays_inside(const char *plan, float depth, float ceiling, float start_x) {
    crt_doom_map map = map_of(plan);
    for (crt_doom_sector *sector = map.sectors.items; sector < map.sectors.items + map.sectors.count;
         sector++) {
        sector->lowest_floor = sector->lowest_floor == 0 ? depth : sector->lowest_floor;
        if (sector->resting_floor != 0)
            continue;
        sector->resting_floor = sector->highest_floor = depth;
        sector->resting_ceiling = sector->highest_ceiling = ceiling;
    }
    map.start.place.x = start_x;
    map.start.sector = crt_doom_sector_at(&map, map.start.place);
    crt_doom_guide *guide = crt_doom_guide_create(&map, NULL);
    float lowest = INFINITY, highest = -INFINITY;
    for (int frame = 0; frame < 20 * 60; frame++) {
        crt_doom_pose pose = pose_at(guide, frame / 60.0);
        assert_eye_in_sector(&map, &pose);
        lowest = fminf(lowest, pose.feet);
        highest = fmaxf(highest, pose.feet);
    }
    assert_near(highest - lowest, 96 - depth, 1);
    crt_doom_guide_destroy(guide);
    crt_doom_map_release(&map);
}

TEST(long_falls_and_rides_keep_the_eye_out_of_floors_and_ceilings) {
    for (int i = 0; i < 16; i++) {
        float start_x = 24.1F + (float)i;
        assert_tour_stays_inside("44......S/", -2000, 256, start_x);
        assert_tour_stays_inside("44L......S/", -2000, -2000 + CRT_DOOM_BODY_HEIGHT, start_x);
        assert_tour_stays_inside("S.L4444444/", -2000, -2000 + CRT_DOOM_BODY_HEIGHT, start_x);
    }
}

TEST(a_place_level_with_a_sharp_corner_is_in_its_own_sector) {
    crt_doom_map map = map_of("1S/");
    for (crt_doom_line *line = map.lines.items; line < map.lines.items + map.lines.count; line++)
        for (int end = 0; end < 2; end++)
            line->ends[end].x += line->ends[end].x == CELL && line->ends[end].y == 0 ? CELL : 0;
    for (int power = -16; power < 0; power++) {
        uint32_t sector = crt_doom_sector_at(&map, (crt_point){32, -ldexpf(1, power)});
        assert_true(sector != CRT_DOOM_NONE && map.sectors.items[sector].floor == 24);
    }
    crt_doom_map_release(&map);
}

TEST(a_seek_gives_what_playing_would) {
    crt_doom_map map = map_of(maze);
    crt_doom_guide *played = crt_doom_guide_create(&map, NULL), *sought = crt_doom_guide_create(&map, NULL);
    pose_at(sought, 1e9);
    for (int frame = 0; frame < 100 * 47; frame++) {
        crt_doom_pose a = pose_at(played, frame / 47.0), b = pose_at(sought, frame / 47.0);
        assert_true(crt_squared_distance(a.place, b.place) == 0 && a.feet == b.feet &&
                    a.heading_rad == b.heading_rad);
    }
    crt_doom_guide_destroy(played);
    crt_doom_guide_destroy(sought);
    crt_doom_map_release(&map);
}

TEST(in_a_cell_the_tour_looks_round) {
    crt_doom_map map = map_of("S/");
    crt_doom_guide *guide = crt_doom_guide_create(&map, NULL);
    assert_near(pose_at(guide, 1203).heading_rad, -CRT_TAU / 4, 0.02);
    crt_doom_guide_destroy(guide);
    crt_doom_map_release(&map);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(walls_high_steps_and_low_ceilings_stop_a_walker),
        cmocka_unit_test(stairs_doors_lifts_drops_and_teleporters_do_not),
        cmocka_unit_test(a_walker_slides_along_a_wall),
        cmocka_unit_test(a_door_opens_as_the_walker_nears_it),
        cmocka_unit_test(booms_specials_move_their_sectors),
        cmocka_unit_test(stairs_that_two_lines_build_take_the_lesser_rise),
        cmocka_unit_test(no_steering_leads_into_a_wall),
        cmocka_unit_test(the_tour_goes_smoothly_through_doors_stairs_and_teleporters),
        cmocka_unit_test(long_falls_and_rides_keep_the_eye_out_of_floors_and_ceilings),
        cmocka_unit_test(a_place_level_with_a_sharp_corner_is_in_its_own_sector),
        cmocka_unit_test(a_seek_gives_what_playing_would),
        cmocka_unit_test(in_a_cell_the_tour_looks_round),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
