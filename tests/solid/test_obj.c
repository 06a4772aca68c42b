#include "tests/solid/models.h"

#include <stdio.h>

#define CORNERS "v 0 0 0\nv 0 0 1\nv 0 1 0\nv 0 1 1\nv 1 0 0\nv 1 0 1\nv 1 1 0\nv 1 1 1\n"
#define FIVE_SIDES "f 5 7 8 6\nf 1 5 6 2\nf 3 4 8 7\nf 1 3 7 5\nf 2 6 8 4\n"
#define CUBE CORNERS FIVE_SIDES "f 1 2 4 3\n"

typedef struct census {
    size_t facets, lines, folds, twisted, diagonals;
} census;

static void assert_census(const char *text, census want) {
    crt_solid solid = read_text(crt_obj_read, text);
    const crt_model *model = solid.frames.items;
    assert_int_equal(model->facets.count, want.facets);
    assert_int_equal(count_wires(model, CRT_WIRE_LINE), want.lines);
    assert_int_equal(count_wires(model, CRT_WIRE_FOLD), want.folds);
    assert_int_equal(count_wires(model, CRT_WIRE_TWISTED_FOLD), want.twisted);
    assert_int_equal(count_wires(model, CRT_WIRE_DIAGONAL), want.diagonals);
    assert_wires_lie_on_facets(model);
    crt_solid_release(&solid);
}

static void assert_size(const char *text, double area, double length) {
    crt_solid solid = read_text(crt_obj_read, text);
    assert_near(total_area(solid.frames.items), area, 1e-4);
    assert_near(total_length(solid.frames.items), length, 1e-4);
    crt_solid_release(&solid);
}

TEST(a_cube_has_twelve_folds_however_it_is_faced) {
    assert_census(CUBE, (census){6, .folds = 12});
    assert_census(CUBE "f 4 3 1 2\nf 3 4 2 1\n", (census){6, .folds = 12});
    assert_census(CORNERS FIVE_SIDES "f 1 2 2 4 3 1\n", (census){6, .folds = 12});
    assert_census(CORNERS FIVE_SIDES "f 1 2 4\nf 1 4 3\n", (census){7, .folds = 12});
    assert_census(CORNERS FIVE_SIDES "f 1 2 4\nf 3 4 1\n", (census){7, .folds = 10, .twisted = 2});
    assert_census(CORNERS FIVE_SIDES, (census){5, .lines = 4, .folds = 8});
}

TEST(the_first_dots_of_a_cloud_come_from_all_over_it) {
    enum { DOTS = 1000, FIRST = 200 };
    static char text[DOTS * 16];
    for (int i = 0, length = 0; i < DOTS; i++)
        length += snprintf(text + length, sizeof text - length, "v %d 0 0\n", i);
    crt_solid solid = read_text(crt_obj_read, text);
    const crt_model *model = solid.frames.items;
    assert_int_equal(model->wires.count, DOTS);
    bool is_listed[DOTS] = {0};
    int early_and_far = 0;
    for (int i = 0; i < DOTS; i++) {
        uint32_t vertex = model->wires.items[i].ends[0];
        assert_false(is_listed[vertex]);
        is_listed[vertex] = true;
        early_and_far += i < FIRST && vertex >= DOTS / 2;
    }
    assert_near(early_and_far, FIRST / 2.0, 25);
    crt_solid_release(&solid);
}

TEST(an_edge_of_three_faces_is_a_line) {
    assert_census(CUBE "v -1 -1 0\nf 1 2 9\n", (census){7, .lines = 3, .folds = 11});
}

TEST(degenerate_faces_and_t_junctions_leave_no_borders) {
    assert_census(CUBE "v 0 0 0.5\nf 1 9 2\nf 1 1 1\nf 1 2 1\n", (census){6, .folds = 12});
    assert_census(CORNERS FIVE_SIDES "v 0 .5 .5\nf 1 2 4\nf 1 9 3\nf 9 4 3\nf 1 4 9\n",
                  (census){8, .folds = 12});
    assert_census(CORNERS FIVE_SIDES "v 0 0 .3\nv 0 1 .3\nf 1 9 10 3\nf 9 2 4 10\n",
                  (census){7, .folds = 14});
    /* Two rows of two bricks, whose joints do not line up. */
    assert_size(
        "v 0 0 0\nv .5 0 0\nv 2 0 0\nv 0 1 0\nv .5 1 0\nv 1.5 1 0\nv 2 1 0\nv 0 2 0\nv 1.5 2 0\nv 2 2 0\n"
        "f 1 2 5 4\nf 2 3 7 5\nf 4 6 9 8\nf 6 7 10 9\n",
        4, 8);
}

TEST(a_turned_soup_of_six_digit_triangles_is_still_a_cube) {
    static const int quads[6][4] = {{0, 1, 3, 2}, {4, 6, 7, 5}, {0, 4, 5, 1},
                                    {2, 3, 7, 6}, {0, 2, 6, 4}, {1, 5, 7, 3}};
    for (uint64_t seed = 0; seed < 600;) {
        char text[4096], *end = text;
        double yaw = random_between(&seed, 0, 7), pitch = random_between(&seed, 0, 7);
        double size = pow(10, random_between(&seed, -6, 6));
        for (int i = 0; i < 36; i++) {
            int corner = quads[i / 6][(int[]){0, 1, 2, 0, 2, 3}[i % 6]];
            double x = corner & 1 ? size : -size, y = corner & 2 ? size : -size,
                   z = corner & 4 ? size : -size;
            double far = z * cos(yaw) - x * sin(yaw);
            end +=
                sprintf(end, "v %g %g %g\n%s", x * cos(yaw) + z * sin(yaw), y * cos(pitch) - far * sin(pitch),
                        y * sin(pitch) + far * cos(pitch), i % 3 == 2 ? "f -3 -2 -1\n" : "");
        }
        assert_census(text, (census){12, .folds = 12});
    }
}

TEST(a_warped_face_has_a_diagonal_that_is_never_a_crease) {
    assert_census("v 0 0 0\nv 1 0 0\nv 1 1 .5\nv 0 1 0\nf 1 2 3 4", (census){2, .lines = 4, .diagonals = 1});
}

TEST(a_keyhole_and_a_bow_tie_show_their_outlines) {
    assert_size(
        "v 0 0 0\nv 4 0 0\nv 4 4 0\nv 0 4 0\nv 1 1 0\nv 1 3 0\nv 3 3 0\nv 3 1 0\nf 1 2 3 4 1 5 6 7 8 5", 3,
        12);
    assert_census("v 0 0 0\nv 1 0 0\nv 0 1 0\nv 1 1 0\nf 1 2 3 4", (census){2, .lines = 4});
}

TEST(concave_faces_are_covered_exactly) {
    for (uint64_t seed = 0; seed < 10000;) {
        char text[8192], *end = text;
        int quarter = (int)random_between(&seed, 1, 30), count = 4 * quarter;
        double area = 0, length = 0, last = 1, step = CRT_TAU / count;
        for (int i = 1; i <= count; i++) {
            double radius = i % quarter ? random_between(&seed, 0.1, 1) : 1;
            end += sprintf(end, "v %.9f 0 %.9f\n", radius * cos(i * step), radius * sin(i * step));
            area += last * radius * sin(step) / 2;
            length += hypot(last - radius * cos(step), radius * sin(step));
            last = radius;
        }
        *end++ = 'f';
        for (int i = 1; i <= count; i++)
            end += sprintf(end, " %d", i);
        assert_size(text, area, length);
    }
}

TEST(lines_and_points_are_wires_on_no_facet) {
    assert_census(CORNERS "l 1/1 2/2 4/1\nf 7 8\np 5 6", (census){.lines = 5});
    assert_size(CORNERS "l 1 2 4\nf 7 8\np 5 6", 0, 6);
    assert_census(CORNERS, (census){.lines = 8});
}

TEST(every_spelling_gives_the_same_triangle) {
    static const char *const texts[] = {
        "v 0 0 0\nv 4 0 0\nv 0 3 0\nf 1 2 3\n",
        "\xEF\xBB\xBFv 0 0 0\r\nv 4 0 0\r\n\r\nv 0 3 0\r\nf 1 2 3\r\n\x1A",
        "v 0 0 0\rV\t4\t0\t0\r  v 0\xC2\xA0+3 0\rF 1 2 3",
        "# C:\\models\\\nv 0 0 0 0.5\nv 4 0 0 1 0 1 # red\nv 0 \\\r\n3 0\nf 1 2\\ \n 3#end",
        "mtllib a b.mtl\no v\nv 0. 0 -0\nv 4.e-1 0 0\nvt 0 0\nvn 0 0 1\nv 0 0,3 0\ns off\nf 1/1 2//1 3/1/1",
        "v 9e20 0 0\nv 0 0 0\nv 4 0 0\nv 0 3 0\nf -3 -2 -1\nv 7 7 7",
        "f 1 2 3\nv 512345.00 6712345.00 9\nv 512345.04 6712345.00 9\nv 512345.00 6712345.03 9",
    };
    for (size_t i = 0; i < CRT_COUNT(texts); i++)
        assert_size(texts[i], 1.5, 6);
}

TEST(free_forms_are_named_as_left_out) {
    crt_solid solid = read_text(crt_obj_read, CUBE "cstype bezier\nsurf 0 1 0 1 1 2 3 4\nend\n");
    assert_contains(solid.omissions.text, "free-form");
    crt_solid_release(&solid);
    assert_refused(crt_obj_read, CORNERS "curv 0 1 1 2 3 4\n", "export it as polygons");
}

TEST(refusals_name_the_line_and_the_cause) {
    assert_refused(crt_obj_read, "", "no vertices");
    assert_refused(crt_obj_read, "#\r\nv 1 2\r\n", "line 2: a vertex needs 3 coordinates, found 2");
    assert_refused(crt_obj_read, "v 1 \\\nnan 2", "line 2: expected a coordinate, found \"nan\"");
    assert_refused(crt_obj_read, "v 1 1e999 2", "below 1e30");
    assert_refused(crt_obj_read, CORNERS "f 1 2 9\n", "line 9: there is no vertex 9; the file has 8");
    assert_refused(crt_obj_read, CORNERS "f 0 1 2\n", "line 9: expected a vertex's number, counted from 1");
    assert_refused(crt_obj_read, CORNERS "f 1 2 2.5\n", "found \"2.5\"");
    assert_refused(crt_obj_read, CORNERS "f 1 2 -9\n", "line 9: vertex -9 counts back past the first");
    assert_refused(crt_obj_read, CORNERS "f 1 2 2\n", "no face has any area");
    assert_bytes_refused(crt_obj_read, "\xFF\xFEv\0 \0", 6, "UTF-16");
}

/* Closed forms for an edge of length 1. */
static void assert_platonic(crt_modeller *shape, size_t edges, double area, double volume) {
    crt_model model = {0};
    shape(&model);
    double edge = total_length(&model) / (double)edges;
    assert_int_equal(count_wires(&model, CRT_WIRE_LINE), edges);
    assert_near(total_area(&model) / pow(edge, 2), area, 1e-4);
    assert_near(enclosed_volume(&model) / pow(edge, 3), volume, 1e-4);
    assert_wires_lie_on_facets(&model);
    crt_model_release(&model);
}

TEST(built_in_shapes_have_their_closed_forms) {
    assert_platonic(crt_shape_tetrahedron, 6, sqrt(3), sqrt(2) / 12);
    assert_platonic(crt_shape_cube, 12, 6, 1);
    assert_platonic(crt_shape_octahedron, 12, 2 * sqrt(3), sqrt(2) / 3);
    assert_platonic(crt_shape_dodecahedron, 30, 3 * sqrt(25 + 10 * sqrt(5)), (15 + 7 * sqrt(5)) / 4);
    assert_platonic(crt_shape_icosahedron, 30, 5 * sqrt(3), (15 + 5 * sqrt(5)) / 12);
    crt_model torus = {0};
    crt_shape_torus(&torus);
    assert_near(enclosed_volume(&torus) / (CRT_TAU * 0.7 * CRT_TAU / 2 * 0.3 * 0.3), 1, 0.01);
    assert_wires_lie_on_facets(&torus);
    crt_model_release(&torus);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_cube_has_twelve_folds_however_it_is_faced),
        cmocka_unit_test(the_first_dots_of_a_cloud_come_from_all_over_it),
        cmocka_unit_test(an_edge_of_three_faces_is_a_line),
        cmocka_unit_test(degenerate_faces_and_t_junctions_leave_no_borders),
        cmocka_unit_test(a_turned_soup_of_six_digit_triangles_is_still_a_cube),
        cmocka_unit_test(a_warped_face_has_a_diagonal_that_is_never_a_crease),
        cmocka_unit_test(a_keyhole_and_a_bow_tie_show_their_outlines),
        cmocka_unit_test(concave_faces_are_covered_exactly),
        cmocka_unit_test(lines_and_points_are_wires_on_no_facet),
        cmocka_unit_test(every_spelling_gives_the_same_triangle),
        cmocka_unit_test(free_forms_are_named_as_left_out),
        cmocka_unit_test(refusals_name_the_line_and_the_cause),
        cmocka_unit_test(built_in_shapes_have_their_closed_forms),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
