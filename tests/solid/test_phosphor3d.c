#include "tests/solid/models.h"

#include "generator/solid/view.h"

/* A square that runs clockwise seen from +Z, a line behind it, and a marking sunk a little into it. */
#define MODEL(settings, faces)                                                                               \
    "{" settings "\"vertices\": [[-1,-1,0], [-1,1,0,1], [1,1,0], [1,-1,0], [-0.5,0.5,-1], [0.5,0.5,-1],"     \
    "[0,0,-0.02], [0.5,0,-0.02], [0,0,1]],\n\"faces\": [" faces "]}"
#define SQUARE "{\"vertices\": [0, 1, 2, 3, 0]}"
#define LINE_BEHIND "{\"vertices\": [4, 5]}"
#define MARKING "\"subfaces\": [{\"parent\": 0, \"vertices\": [6, 7]}],"

/* The length of what is seen from +Z, or with a side of -1 from -Z. */
static double seen_length(const char *text, float side) {
    crt_solid solid = read_text(crt_phosphor3d_read, text);
    crt_lens lens = {.place = {0, 0, 5 * side},
                     .right = {side, 0, 0},
                     .up = {0, 1, 0},
                     .ahead = {0, 0, -side},
                     .magnification = 0.5F,
                     .orthographic = true,
                     .near = 1,
                     .tolerance = 1e-4F};
    crt_view *view = crt_view_create(NULL);
    crt_drawing drawing = {0};
    assert_true(crt_view_draw(view, solid.frames.items, &lens, &drawing, NULL));
    double length = 0;
    for (size_t i = 0; i < drawing.paths.count; i++) {
        const crt_point *points = drawing.points.items + drawing.paths.items[i].first;
        for (size_t j = 1; j < drawing.paths.items[i].count; j++)
            length += sqrtf(crt_squared_distance(points[j - 1], points[j])) / lens.magnification;
    }
    crt_drawing_release(&drawing);
    crt_view_destroy(view);
    crt_solid_release(&solid);
    return length;
}

static void assert_seen(const char *text, double from_front, double from_behind) {
    assert_near(seen_length(text, 1), from_front, 1e-3);
    assert_near(seen_length(text, -1), from_behind, 1e-3);
}

TEST(faces_run_clockwise_and_have_one_side_unless_they_say) {
    assert_seen(MODEL("", SQUARE), 8, 0);
    assert_seen(MODEL("", SQUARE "," SQUARE), 8, 0);
    assert_seen(MODEL("", "{\"vertices\": [0, 1, 2, 3, 0], \"doublesided\": true}"), 8, 8);
}

TEST(a_face_left_open_has_an_undrawn_seam_and_still_hides) {
    assert_seen(MODEL("", "{\"vertices\": [0, 1, 2, 3]}," LINE_BEHIND), 6, 1);
}

TEST(a_null_fill_is_see_through_and_still_one_sided) {
    assert_seen(MODEL("\"fill\": null,", SQUARE "," LINE_BEHIND), 9, 1);
    assert_seen(MODEL("\"fill\": \"black\",", SQUARE "," LINE_BEHIND), 8, 1);
    assert_seen(MODEL("\"fill\": null,", "{\"vertices\": [0, 1, 2, 3, 0], \"fill\": \"red\"}," LINE_BEHIND),
                8, 1);
}

TEST(a_marking_shows_where_its_face_does) {
    assert_seen(MODEL(MARKING, SQUARE "," SQUARE), 8.5, 0);
}

TEST(turns_are_about_x_and_then_y) {
    crt_solid solid = read_text(crt_phosphor3d_read,
                                MODEL("\"xRot\": -1.5707963, \"scale\": 3, \"z\": 40, \"yRot\": 1,", SQUARE));
    assert_near(solid.frames.items->facets.items->plane[1], 1, 1e-6);
    crt_solid_release(&solid);
}

TEST(the_stroke_is_the_hue) {
    crt_solid solid =
        read_text(crt_phosphor3d_read, "\xEF\xBB\xBF" MODEL("\"stroke\": \"rgb(200, 100, 0)\",", SQUARE));
    assert_near(solid.hue.red, 1, 1e-6);
    assert_near(solid.hue.green, pow(0.5, 2.2), 1e-6);
    assert_near(solid.hue.blue, 0, 1e-6);
    crt_solid_release(&solid);
}

TEST(refusals_name_the_place_and_the_cause) {
    static const char *const cases[][2] = {
        {"", "line 1: the JSON stops short"},
        {"[1]", "expected a Phosphor3D model"},
        {MODEL("", SQUARE ","), "line 2: expected JSON"},
        {MODEL("", SQUARE) " x", "0]}]} x\""},
        {MODEL("", ""), "nothing to draw"},
        {MODEL("", SQUARE ", 7"), "faces[1]: expected an object"},
        {MODEL("", "{\"vertices\": [0, 9]}"),
         "faces[0]: vertices[1]: expected the index, from 0, of one of the 9"},
        {MODEL(MARKING, ""), "subfaces[0]: parent: expected"},
        {MODEL("\"xRot\": \"a\",", SQUARE), "xRot: expected a number"},
        {"{\"vertices\": [[0, 0, 0], [1, 1e999, 0]], \"faces\": []}", "vertices[1]: expected [x, y, z]"},
    };
    for (size_t i = 0; i < CRT_COUNT(cases); i++)
        assert_refused(crt_phosphor3d_read, cases[i][0], cases[i][1]);
    static char deep[100000];
    memset(deep, '[', sizeof deep - 1);
    assert_refused(crt_phosphor3d_read, deep, "nested at most");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(faces_run_clockwise_and_have_one_side_unless_they_say),
        cmocka_unit_test(a_face_left_open_has_an_undrawn_seam_and_still_hides),
        cmocka_unit_test(a_null_fill_is_see_through_and_still_one_sided),
        cmocka_unit_test(a_marking_shows_where_its_face_does),
        cmocka_unit_test(turns_are_about_x_and_then_y),
        cmocka_unit_test(the_stroke_is_the_hue),
        cmocka_unit_test(refusals_name_the_place_and_the_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
