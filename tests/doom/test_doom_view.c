/* What is drawn of a map. */
#include "generator/doom/doom.h"
#include "generator/doom/walls.h"
#include "tests/doom/plan.h"
#include "tests/support/check.h"

#define MAGNIFICATION 1.1

static crt_scene_options options = {.map = {"first"}};

static crt_content *open_plan(const char *plan) {
    const test_wad *wad = wad_of((const char *[]){plan, NULL});
    crt_content *content = crt_doom_read(wad->bytes, wad->size, &options, NULL);
    assert_non_null(content);
    return content;
}

typedef struct ink {
    double length, light; /* The second is weighted by brightness. */
} ink;

static ink ink_at(crt_content *content, double time_s) {
    crt_drawing drawing = {0};
    assert_true(content->draw(content, &options, time_s, &drawing, NULL));
    ink total = {0};
    for (size_t i = 0; i < drawing.paths.count; i++) {
        const crt_polyline *path = &drawing.paths.items[i];
        for (size_t k = path->first + 1; k < path->first + path->count; k++) {
            double length = crt_distance(drawing.points.items[k - 1], drawing.points.items[k]);
            total.length += length;
            total.light += length * path->brightness * (drawing.shades.count ? drawing.shades.items[k] : 1);
        }
    }
    crt_drawing_release(&drawing);
    return total;
}

static ink ink_from_start(const char *plan) {
    crt_content *content = open_plan(plan);
    content->steer(content, &(crt_steering){0});
    ink total = ink_at(content, 0);
    content->destroy(content);
    return total;
}

/* The end wall, and four lines from its corners to the picture's edge. */
static double corridor_length(double depth) {
    double across = CELL / 2.0, rises[2] = {41 * CRT_DOOM_STRETCH, (128 - 41) * CRT_DOOM_STRETCH};
    double scale = MAGNIFICATION / depth, length = 2 * scale * (2 * across + rises[0] + rises[1]);
    for (int i = 0; i < 2; i++)
        length += 2 * hypot(across, rises[i]) * (1 / rises[i] - scale);
    return length;
}

TEST(a_corridor_has_no_seams_and_hides_what_is_beyond) {
    static const char *const plans[] = {"S.../", "S.,./", "S.i./", "S...#.1/", "..1../#####/S...#/"};
    for (size_t i = 0; i < CRT_COUNT(plans); i++)
        assert_near(ink_from_start(plans[i]).length, corridor_length(224), 2e-3);
}

TEST(a_step_adds_its_edges) {
    /* Its riser, less the two edges of the floor that it hides, and with its own. */
    double near = MAGNIFICATION / 160, far = MAGNIFICATION / 224, low = 41 * CRT_DOOM_STRETCH;
    double high = 16 * CRT_DOOM_STRETCH;
    double riser = 2 * near * (CELL + low - high),
           edges = 2 * (near - far) * (hypot(32, high) - hypot(32, low));
    assert_near(ink_from_start("S..h/").length, corridor_length(224) + riser + edges - 2 * far * (low - high),
                2e-3);
}

TEST(a_shut_door_hides_the_room_behind) {
    assert_near(ink_from_start("S...D12/").length, ink_from_start("S...D../").length, 1e-4);
    assert_above(ink_from_start("S...D../").length, corridor_length(224) + 0.05);
}

TEST(a_dark_room_is_dim_but_legible) {
    ink dark = ink_from_start("S,,,/"), bright = ink_from_start("S.../");
    assert_near(bright.light / bright.length, 1, 1e-3);
    assert_near(dark.light / dark.length, 0.35, 1e-3);
}

TEST(things_are_drawn_unless_hidden) {
    options.shows_things = true;
    double alone = ink_from_start("S.../").length, met = ink_from_start("S.i./").length;
    double walled_off = ink_from_start("S...#i/").length;
    options.shows_things = false;
    assert_above(alone, corridor_length(224) + 1); /* The gun. */
    assert_above(met, alone + 1);
    assert_near(walled_off, alone, 1e-4);
}

TEST(the_driver_takes_over_where_the_tour_is) {
    crt_content *content = open_plan("S.............../");
    double toured = ink_at(content, 3).length;
    assert_above(fabs(ink_at(content, 1).length - toured), 0.01);
    ink_at(content, 3);
    content->steer(content, &(crt_steering){0});
    assert_near(ink_at(content, 4).length, toured, 1e-5);
    content->steer(content, &(crt_steering){.forward = 1});
    for (int frame = 0; frame < 50; frame++)
        ink_at(content, 4 + frame / 10.0);
    assert_near(ink_at(content, 9).length, 0, 0); /* Nose to the wall. */
    content->destroy(content);
}

/* Marches a ray to the first wall, floor or ceiling, in steps too short to jump a corner that matters. */
static crt_point cast_ray(const crt_doom_map *map, const crt_doom_pose *pose, float bearing_rad,
                          float slope) {
    crt_point last = pose->place;
    for (int i = 0;; i++) {
        float distance = 8 * expf(0.002F * (float)i);
        crt_point place = {pose->place.x + distance * cosf(bearing_rad),
                           pose->place.y + distance * sinf(bearing_rad)};
        float height = pose->feet + CRT_DOOM_EYE_HEIGHT + distance * slope;
        uint32_t sector = crt_doom_sector_at(map, place);
        if (sector == CRT_DOOM_NONE || height < map->sectors.items[sector].floor ||
            height > map->sectors.items[sector].ceiling)
            return last;
        last = place;
    }
}

TEST(culling_keeps_what_a_ray_reaches_and_drops_the_rest) {
    crt_doom_map map = map_of("S..1.#..c4../.#.2..h.c4../...3.#..c4#./.c.4.D..c4../");
    static crt_doom_sight sight;
    uint64_t seed = 2;
    for (int i = 0; i < 200; i++) {
        crt_doom_pose pose = {{(float)random_between(&seed, 16, 48), (float)random_between(&seed, -240, -16)},
                              .heading_rad = (float)random_between(&seed, -1, 1)};
        assert_true(crt_doom_look(&sight, &map, &pose, 1, 0));
        assert_false(crt_doom_may_see(&sight, (crt_point){700, -100}, 16));
        for (int ray = 0; ray < 10; ray++) {
            float bearing_rad = pose.heading_rad + (float)random_between(&seed, -0.7, 0.7);
            crt_point reached = cast_ray(&map, &pose, bearing_rad, (float)random_between(&seed, -0.2, 0.4));
            assert_true(crt_doom_may_see(&sight, reached, 2));
        }
    }
    crt_doom_sight_release(&sight);
    crt_doom_map_release(&map);
}

TEST(one_sky_does_not_hang_below_another) {
    crt_doom_map map = map_of("SoOo/");
    for (uint32_t i = 0; i < map.lines.count; i++) {
        const crt_doom_line *line = &map.lines.items[i];
        crt_model model = {0};
        crt_doom_pose pose = crt_doom_pose_of(&map, &map.start);
        if (line->sectors[1] != CRT_DOOM_NONE)
            crt_doom_add_side(&model, &map, &pose, 2 * i + crt_doom_side_towards(line, pose.place));
        assert_int_equal(model.wires.count + model.facets.count, 0);
        crt_model_release(&model);
    }
    crt_doom_map_release(&map);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_corridor_has_no_seams_and_hides_what_is_beyond),
        cmocka_unit_test(a_step_adds_its_edges),
        cmocka_unit_test(a_shut_door_hides_the_room_behind),
        cmocka_unit_test(a_dark_room_is_dim_but_legible),
        cmocka_unit_test(things_are_drawn_unless_hidden),
        cmocka_unit_test(the_driver_takes_over_where_the_tour_is),
        cmocka_unit_test(culling_keeps_what_a_ray_reaches_and_drops_the_rest),
        cmocka_unit_test(one_sky_does_not_hang_below_another),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
