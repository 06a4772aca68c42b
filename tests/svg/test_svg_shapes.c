#include "tests/svg/pictures.h"

#include <stdio.h>

static picture still(const char *content) {
    return picture_at(content, 0);
}

static picture path(const char *data) {
    char text[512];
    snprintf(text, sizeof text, "<path d='%s'/>", data);
    return still(text);
}

TEST(basic_shapes_have_their_perimeters) {
    assert_near(still("<circle cx='50' cy='50' r='40'/>").length, CRT_TAU * 40, 0.04);
    assert_near(still("<rect width='40' height='20' ry='5'/>").length, 80 + CRT_TAU * 5, 0.04);
    assert_near(still("<polygon points='0,0 30,0 30,40 9'/>").length, 120, 1e-3);
    assert_near(still("<polyline points='0,0 30,0 30,40'/>").length, 70, 1e-3);
    assert_box(still("<ellipse cx='50%' cy='1cm' rx='1em'/>"), 34, 96 / 2.54 - 16, 66, 96 / 2.54 + 16);
    assert_int_equal(still("<rect width='0' height='9'/><circle r='-1'/><path d='M5 5'/>").paths, 0);
}

TEST(relative_and_implicit_commands_follow_the_pen) {
    assert_near(path("m10 10 30 0v40h-30l0-40").length, 140, 1e-3);
    assert_box(path("M10 10h10v10zm5 30 1e1.5.5-.5"), 10, 10, 25.5, 40.5);
    assert_box(path("M10 10h10v10zl-5 0"), 5, 10, 20, 20);
    assert_box(path("M0 50q10-20 20 0t20 0"), 0, 40, 40, 60);
    assert_box(path("M0 50c0-20 20-20 20 0s20 20 20 0"), 0, 35, 40, 65);
    assert_box(path("M10 10L20 20 30x90 90"), 10, 10, 20, 20);
}

TEST(arcs_take_packed_flags_and_grow_to_fit) {
    assert_box(path("M40 50a10 10 0 0110-10"), 40, 40, 50, 50);
    assert_box(path("M40 50a10 10 0 1010-10"), 40, 40, 60, 60);
    assert_box(path("M30 50a1 2 0 0 1 40 0"), 30, 10, 70, 50);
    assert_box(path("M50 30a20 10 90 0 1 0 40"), 50, 30, 60, 70);
}

TEST(any_arc_has_the_length_of_its_angle) {
    uint64_t seed = 1;
    for (int i = 0; i < 200; i++) {
        double radius = random_between(&seed, 5, 45), from = random_between(&seed, 0, CRT_TAU);
        double turn = random_between(&seed, -6, 6);
        char data[256];
        snprintf(data, sizeof data, "M%.9f %.9fA%.9f %.9f %d %d %d %.9f %.9f", radius * cos(from),
                 radius * sin(from), radius, radius, i, fabs(turn) > CRT_TAU / 2, turn > 0,
                 radius * cos(from + turn), radius * sin(from + turn));
        assert_near(path(data).length, radius * fabs(turn), 0.04);
    }
}

TEST(transforms_and_viewports_nest) {
    assert_box(still("<g transform='translate(50),scale(2)'><rect width='10' height='5' transform='rotate(90 "
                     "5 5)'/></g>"),
               60, 0, 70, 20);
    assert_box(still("<svg x='10' width='40' height='20' viewBox='0 0 1 1' "
                     "preserveAspectRatio='xMaxYMin'><rect width='100%' height='1'/></svg>"),
               30, 0, 50, 20);
    assert_box(still("<symbol id='s' viewBox='0 0 2 2'><rect width='1' height='2'/></symbol><use "
                     "xlink:href='#s' x='5' width='20' height='20'/>"),
               5, 0, 15, 20);
}

TEST(large_coordinates_keep_their_detail) {
    assert_box(
        picture_of_document(
            "<svg viewBox='5e7 6e7 1 1'><rect x='50000000.25' y='60000000.5' width='.5' height='.25'/></svg>",
            0),
        25, 50, 75, 75);
}

TEST(a_fill_closes_a_path_and_nothing_unpainted_shows) {
    assert_near(still("<path d='M0 0h30v40' fill='red' stroke='none'/>").length, 120, 1e-3);
    assert_int_equal(still("<circle r='9' stroke='none'/><line x2='9' fill='red' stroke-width='0'/>"
                           "<g visibility='hidden'><circle r='9'/></g><circle r='9' display='none'/>"
                           "<defs><circle r='9'/></defs><circle r='9' stroke='transparent'/>")
                         .paths,
                     0);
}

TEST(opacities_multiply_into_brightness) {
    assert_near(
        still("<g opacity='50%'><circle r='9' stroke='rgba(0,0,0,.5)' stroke-opacity='.5'/></g>").brightest,
        0.125, 1e-6);
    assert_near(still("<circle r='9' color='#0003' stroke='currentColor'/>").brightest, 0.2, 1e-6);
}

TEST(dashes_follow_their_pattern_offset_and_path_length) {
    picture odd = still("<line x2='100' fill='red' stroke-dasharray='10' stroke-dashoffset='-5'/>");
    assert_int_equal(odd.paths, 5);
    assert_box(odd, 5, 0, 95, 0);
    assert_box(still("<circle cx='50' cy='50' r='40' pathLength='4' stroke-dasharray='1 3'/>"), 50, 50, 90,
               90);
    picture dots = still("<line x2='95' stroke-dasharray='0 10' stroke-linecap='round'/>");
    assert_int_equal(dots.paths, 10);
    assert_near(dots.length, 0, 0);
    assert_int_equal(still("<line x2='100' stroke-dasharray='1e-9'/>").paths, 1);
    picture filled = still("<rect width='9' height='9' fill='#0008' stroke-dasharray='9'/>");
    assert_near(filled.length, 36, 1e-3);
    assert_near(filled.dimmest, 8 / 15.0, 1e-6);
}

TEST(clips_cut_strokes_and_border_fills) {
#define CLIP "<clipPath id='c'><rect x='20' y='20' width='40' height='40'/></clipPath><g clip-path='url(#c)'>"
    assert_box(still(CLIP "<path d='M0 0L99 99'/></g>"), 20, 20, 60, 60);
    assert_near(still(CLIP "<rect x='20' y='20' width='40' height='40' fill='red'/></g>").length, 160, 1e-3);
    assert_near(still(CLIP "<rect width='30' height='30' fill='red'/></g>").length, 40, 1e-3);
    assert_box(still("<svg width='30' height='30'><path d='M0 0L99 99'/></svg>"), 0, 0, 30, 30);
}

TEST(text_is_anchored_and_its_spaces_collapse) {
    picture start = still("<text x='50' y='50'>H H</text>");
    picture end = still("<text x='50' y='50' text-anchor='end'>\n H  <tspan> H </tspan></text>");
    assert_near(start.bottom, 50, 0.01);
    assert_above(start.left, 50);
    assert_near(50 - end.right, start.left - 50, 0.01);
    assert_near(end.right - end.left, start.right - start.left, 0.01);
    assert_near(still("<text y='20'>H<tspan x='0' dy='2em' font-size='50%'>H</tspan></text>").bottom, 36,
                0.01);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(basic_shapes_have_their_perimeters),
        cmocka_unit_test(relative_and_implicit_commands_follow_the_pen),
        cmocka_unit_test(arcs_take_packed_flags_and_grow_to_fit),
        cmocka_unit_test(any_arc_has_the_length_of_its_angle),
        cmocka_unit_test(transforms_and_viewports_nest),
        cmocka_unit_test(large_coordinates_keep_their_detail),
        cmocka_unit_test(a_fill_closes_a_path_and_nothing_unpainted_shows),
        cmocka_unit_test(opacities_multiply_into_brightness),
        cmocka_unit_test(dashes_follow_their_pattern_offset_and_path_length),
        cmocka_unit_test(clips_cut_strokes_and_border_fills),
        cmocka_unit_test(text_is_anchored_and_its_spaces_collapse),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
