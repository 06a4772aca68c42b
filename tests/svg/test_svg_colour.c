/* The hue that an outline gets from its paints. */
#include "tests/svg/pictures.h"

#include <stdio.h>

#define SQUARE "<rect width='50' height='50' "

static void assert_hue_at(const char *content, double time_s, double red, double green, double blue) {
    char text[1024];
    snprintf(text, sizeof text, ROOT "%s</svg>", content);
    crt_svg *svg = open_text(text);
    crt_drawing drawing = {0};
    assert_true(crt_svg_draw(svg, time_s, &drawing, NULL));
    assert_int_equal(drawing.paths.count, 1);
    crt_hue power = drawing.paths.items[0].hue;
    crt_hue hue = {powf(power.red, 1 / 2.2F), powf(power.green, 1 / 2.2F), powf(power.blue, 1 / 2.2F)};
    if (!(fabs(hue.red - red) + fabs(hue.green - green) + fabs(hue.blue - blue) < 0.01))
        fail_msg("%s has the hue %g %g %g", content, hue.red, hue.green, hue.blue);
    crt_drawing_release(&drawing);
    crt_svg_destroy(svg);
}

static void assert_stroke(const char *colour, double red, double green, double blue) {
    char content[256];
    snprintf(content, sizeof content, SQUARE "color='cyan' stroke='%s'/>", colour);
    assert_hue_at(content, 0, red, green, blue);
}

TEST(every_way_to_write_a_colour_gives_its_hue) {
    const char *oranges[] = {"#ff8000",
                             "#FF800040",
                             "#840",
                             "#8408",
                             "rgb(255,128,0)",
                             "rgb(100% 50% none / 0.3)",
                             "RGBA(300, 127.5, -4, .5)",
                             "hsl(30, 100%, 50%)",
                             "hsla(-330deg 100% 25%)",
                             "hsl(calc(1turn / 12) 100 50)",
                             "url(#missing) #ff8000"};
    for (size_t i = 0; i < CRT_COUNT(oranges); i++)
        assert_stroke(oranges[i], 1, 0.5, 0);
    assert_stroke("hsl(200 100% 75%)", 0.5, 5.0 / 6, 1);
    assert_stroke("aliceblue", 240.0 / 255, 248.0 / 255, 1);
    assert_stroke("YellowGreen", 154.0 / 205, 1, 50.0 / 205);
    assert_stroke("green", 0, 1, 0);
    assert_stroke("currentColor", 0, 1, 1);
}

TEST(black_grey_and_unknown_colours_are_white) {
    const char *colours[] = {"black", "#000", "gray", "ff0000", "reddish", "oklch(60% 0.2 30)", "rgb(1)"};
    for (size_t i = 0; i < CRT_COUNT(colours); i++)
        assert_stroke(colours[i], 1, 1, 1);
}

TEST(the_brighter_paint_gives_the_hue_and_the_stroke_wins_a_tie) {
    assert_hue_at(SQUARE "fill='blue'/>", 0, 1, 0, 0);
    assert_hue_at(SQUARE "fill='blue' stroke='none'/>", 0, 0, 0, 1);
    assert_hue_at(SQUARE "fill='blue' stroke-opacity='.2'/>", 0, 0, 0, 1);
}

TEST(a_gradient_is_the_mean_of_its_stops_or_of_its_templates) {
    assert_hue_at(
        "<linearGradient id='a'><stop stop-color='red'/> <stop style='opacity:1; stop-color: blue'/>"
        "</linearGradient><radialGradient id='b' xlink:href='#a'/>" SQUARE "stroke='url(#b)'/>",
        0, 1, 0, 1);
    assert_hue_at("<linearGradient id='a' href='#a'/>" SQUARE "stroke='url(#a)'/>", 0, 1, 1, 1);
}

TEST(colours_are_animated) {
    assert_hue_at(SQUARE "><animate attributeName='stroke' values='red;blue' dur='4s'/></rect>", 1, 1, 0,
                  1.0 / 3);
    assert_hue_at("<style>rect{animation:k 4s linear} @keyframes k{to{stroke:lime}}</style>" SQUARE "/>", 2,
                  1, 1, 0);
    assert_hue_at(SQUARE "><animate attributeName='stroke' to='transparent' dur='4s'/></rect>", 3.8, 1, 0, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_way_to_write_a_colour_gives_its_hue),
        cmocka_unit_test(black_grey_and_unknown_colours_are_white),
        cmocka_unit_test(the_brighter_paint_gives_the_hue_and_the_stroke_wins_a_tie),
        cmocka_unit_test(a_gradient_is_the_mean_of_its_stops_or_of_its_templates),
        cmocka_unit_test(colours_are_animated),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
