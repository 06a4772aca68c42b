#include "tests/svg/pictures.h"

#include <stdio.h>

/* Where the sheet puts the left of the second of three children. */
static double left_with(const char *sheet) {
    char text[2048];
    snprintf(
        text, sizeof text,
        "<style><![CDATA[%s]]></style><g class='outer'><g><a/><rect id='r' class='b md:c' lang='en-GB' x='1' "
        "width='5' height='5'/><g/></g></g>",
        sheet);
    return round(picture_at(text, 0).left * 100) / 100;
}

static void check_selectors(const char *const *selectors, size_t count, double want) {
    for (size_t i = 0; i < count; i++) {
        char sheet[256];
        snprintf(sheet, sizeof sheet, "%s{x:7px}", selectors[i]);
        if (left_with(sheet) != want)
            fail_msg("%s", selectors[i]);
    }
}

TEST(selectors_match_what_they_should) {
    const char *matching[] = {"*",
                              "rect",
                              "#r",
                              ".b.md\\:c",
                              ".\\62",
                              ".outer rect",
                              ":root>g>g>*",
                              "a+rect",
                              "a ~ .b",
                              "[lang]",
                              "[lang|=en]",
                              "[lang$='gb' i]",
                              "[class~=b]",
                              ":nth-child(2)",
                              "rect:nth-child(even)",
                              "rect:nth-last-child(-n + 2)",
                              "rect:only-of-type",
                              ":nth-child(1 of .b)",
                              "rect:not(a, g)",
                              ":is(.x, .outer) .b",
                              "a:hover, rect"};
    const char *missing[] = {"RECT",
                             ".outer>rect",
                             "g+rect",
                             "g~rect",
                             "[lang=en]",
                             "[lang*=x]",
                             "rect:nth-child(2n+1)",
                             "rect:first-child",
                             "rect:not(.b)",
                             "rect::before",
                             "rect, ?",
                             "a rect",
                             "rect >"};
    check_selectors(matching, CRT_COUNT(matching), 7);
    check_selectors(missing, CRT_COUNT(missing), 1);
}

TEST(the_cascade_ranks_declarations) {
    assert_near(left_with("#r{x:2px} g g .b{x:3px}"), 2, 0);
    assert_near(left_with(".b{x:2px} .b{x:3px; x:wrong}"), 3, 0);
    assert_near(left_with("*{x:2px ! important} #r{x:3px}"), 2, 0);
    assert_near(left_with(":where(#r){x:2px} @layer a{#r{x:3px}}"), 2, 0);
    assert_near(left_with("g{x:4px} rect{x:inherit}"), 4, 0);
    assert_near(left_with(".outer{ .b{x:5px} & > rect{x:6px} }"), 5, 0);
    assert_near(
        picture_at("<style>#r{x:2px}</style><rect id='r' style='x:3px' width='1' height='1'/>", 0).left, 3,
        1e-4);
}

TEST(what_is_not_understood_is_skipped) {
    assert_near(left_with("@import 'a;b'; @font-face{src:url(x)} @odd{a{b:'}'}} /* } */ rect{odd:{;}; x:2px"),
                2, 0);
    assert_near(left_with("@media print{rect{x:2px}} @media (prefers-reduced-motion:reduce){rect{x:3px}}"), 1,
                0);
    assert_near(left_with("@media only screen and (prefers-reduced-motion: no-preference){rect{x:2px}}"), 2,
                0);
}

TEST(variables_resolve_where_they_are_set) {
    assert_near(left_with("svg{--a:2px;--b:calc(var(--a)*3)} g{--a:9px} rect{x:var(--b)}"), 6, 0);
    assert_near(left_with("rect{--a:var(--b);--b:var(--a);x:var(--a,var(--c,4px))}"), 4, 0);
    assert_near(left_with("rect{x:var(--missing)}"), 0, 0);
    assert_near(left_with("rect{x:env(other, 8px)}"), 8, 0);
}

TEST(calc_keeps_track_of_units) {
    assert_near(left_with("rect{x:calc((50% - 1in / 48) / 2 + 1em)}"), 40, 0);
    assert_near(left_with("rect{x:calc(clamp(1px, 9px, 6px) * cos(60deg) + mod(-1px, 5px))}"), 7, 0);
    assert_near(left_with("rect{x:round(down, 19px, 5px)}"), 15, 0);
    assert_near(left_with("rect{x:calc(1px + 1s)}"), 1, 0);
}

TEST(a_copy_is_styled_apart_from_its_source) {
    assert_box(
        picture_at(
            "<style>defs rect, g rect{x:9px} rect:first-child{y:var(--y)}</style>"
            "<defs><a/><rect id='r' width='5' height='5'/></defs><g><use href='#r' style='--y:3px'/></g>",
            0),
        0, 3, 5, 8);
}

TEST(transforms_turn_about_their_origin_in_their_box) {
#define SHAPE "<rect x='10' y='10' width='20' height='10' transform='scale(9)' style='transform:none;"
    assert_box(picture_at(SHAPE "transform-box:fill-box;transform-origin:center;rotate:90deg'/>", 0), 15, 5,
               25, 25);
    assert_box(picture_at(SHAPE "transform-origin:bottom right;-webkit-transform:scale(.5)'/>", 0), 55, 55,
               65, 60);
    assert_box(picture_at(SHAPE "scale:2;translate:10%;transform:rotateY(60deg)'/>", 0), 20, 20, 40, 40);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(selectors_match_what_they_should),
        cmocka_unit_test(the_cascade_ranks_declarations),
        cmocka_unit_test(what_is_not_understood_is_skipped),
        cmocka_unit_test(variables_resolve_where_they_are_set),
        cmocka_unit_test(calc_keeps_track_of_units),
        cmocka_unit_test(a_copy_is_styled_apart_from_its_source),
        cmocka_unit_test(transforms_turn_about_their_origin_in_their_box),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
