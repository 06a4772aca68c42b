#include "tests/svg/pictures.h"

#include <stdio.h>

static picture css(const char *style, const char *keyframes, double time_s) {
    char text[1024];
    snprintf(text, sizeof text,
             "<style>@keyframes k{%s}</style><rect x='10' width='20' height='10' style='%s'/>", keyframes,
             style);
    return picture_at(text, time_s);
}

/* From 0 to 100, or 10 without effect. */
static double slide(const char *settings, double time_s) {
    char style[256];
    snprintf(style, sizeof style, "animation:k %s", settings);
    return css(style, "from{x:0}to{x:100px}", time_s).left;
}

static picture smil(const char *animations, double time_s) {
    char text[1024];
    snprintf(text, sizeof text, "<rect x='10' width='20' height='10'>%s</rect>", animations);
    return picture_at(text, time_s);
}

TEST(css_timing_has_delays_directions_and_fills) {
    assert_near(slide("2s linear 1s", 0.5), 10, 1e-3);
    assert_near(slide("2s linear 1s backwards reverse", 0.5), 100, 1e-3);
    assert_near(slide("2s linear -500ms", 0), 25, 1e-3);
    assert_near(slide("2s linear", 2), 10, 1e-3);
    assert_near(slide("2s linear forwards", 9), 100, 1e-3);
    assert_near(slide("2s linear 1.25 alternate forwards", 9), 75, 1e-3);
    assert_near(slide("2s linear infinite alternate-reverse", 1e6 + 0.5), 75, 1e-3);
    assert_near(slide("2s linear -1s paused", 0.7), 50, 1e-3);
    assert_near(slide("2s linear; animation-duration:4s", 1), 25, 1e-3);
    assert_near(slide("2s linear; x:3px!important", 1), 3, 1e-3);
}

TEST(steps_and_linear_points_ease) {
    assert_near(slide("1s steps(4)", 0.3), 25, 1e-3);
    assert_near(slide("1s steps(4, start)", 0.3), 50, 1e-3);
    assert_near(slide("1s steps(4, jump-both)", 0.3), 40, 1e-3);
    assert_near(slide("1s steps(5, jump-none)", 0.3), 25, 1e-3);
    assert_near(slide("1s step-start 1s both", 0.3), 0, 1e-3);
    assert_near(slide("1s linear(0, .8 20% 40%, 0, 1)", 0.55), 40, 1e-3);
}

TEST(any_bezier_passes_through_its_own_points) {
    uint64_t seed = 2;
    for (int i = 0; i < 200; i++) {
        double n[4], t = random_between(&seed, 0, 1), first = 3 * t * (1 - t) * (1 - t),
                     second = 3 * t * t * (1 - t);
        for (int j = 0; j < 4; j++)
            n[j] = random_between(&seed, j % 2 ? -1 : 0, j % 2 ? 2 : 1);
        char settings[160];
        snprintf(settings, sizeof settings, "1s cubic-bezier(%.12f,%.12f,%.12f,%.12f)", n[0], n[1], n[2],
                 n[3]);
        assert_near(slide(settings, first * n[0] + second * n[2] + t * t * t),
                    100 * (first * n[1] + second * n[3] + t * t * t), 1e-3);
    }
}

TEST(keyframes_fill_in_from_the_value_underneath) {
    assert_near(css("animation:k 4s linear", "50%{x:30px}", 3).left, 20, 1e-3);
    assert_near(css("animation:k 4s linear", "50%{x:30px;animation-timing-function:step-end}", 3).left, 30,
                1e-3);
    assert_near(css("animation:k 4s linear;--to:50px", "to{x:9px}to{x:var(--to)}", 1).left, 20, 1e-3);
    assert_near(css("animation:k 4s linear;animation-composition:add", "to{x:40px}", 1).left, 20, 1e-3);
    assert_int_equal(css("animation:k 4s linear", "from{visibility:hidden}", 0.1).paths, 1);
    assert_box(picture_at("<style>@keyframes k{to{d:path(\"m20 0v40\")}}</style><path d='M0 0V20' "
                          "style='animation:k 2s linear'/>",
                          1),
               10, 0, 10, 30);
}

TEST(matching_transforms_blend_by_angle_and_others_as_matrices) {
    assert_box(css("animation:k 4s linear", "to{transform:rotate(1turn)}", 1), -10, 10, 0, 30);
    assert_box(
        css("animation:k 2s linear", "from{transform:scale(3)}to{transform:translate(40%) rotate(1turn)}", 1),
        40, 0, 80, 20);
    assert_box(css("animation:k 4s linear", "from{transform:scale(1)}to{transform:matrix(-1,0,0,1,0,0)}", 1),
               5, 0, 15, 10);
    assert_int_equal(
        css("animation:k 4s linear", "from{transform:scale(0)}to{transform:rotate(9deg)}", 1).paths, 0);
}

TEST(what_moves_inherits_from_what_is_still_and_the_reverse) {
    crt_svg *svg = open_text(
        ROOT "<line x2='9'/><g transform='translate(50)' opacity='.5'><g>"
             "<animate attributeName='stroke-opacity' to='0' dur='2s'/><line x2='9'/></g></g></svg>");
    assert_true(crt_svg_is_animated(svg));
    assert_box(picture_of(svg, 1), 0, 0, 59, 0);
    assert_near(picture_of(svg, 1).dimmest, 0.25, 1e-6);
    crt_svg_destroy(svg);
}

#define X "<animate attributeName='x' "

TEST(smil_values_come_in_every_form) {
    assert_near(smil(X "to='50' dur='2s'/>", 1).left, 30, 1e-3);
    assert_near(smil(X "by='8' dur='2s' repeatCount='3' accumulate='sum'/>", 5).left, 30, 1e-3);
    assert_near(smil(X "values='0;10;80' keyTimes='0;.75;1' dur='00:08'/>", 7).left, 45, 1e-3);
    assert_near(smil(X "values='0;10;80' calcMode='paced' dur='8s'/>", 3).left, 30, 1e-3);
    assert_near(smil(X "values='0;20;80' calcMode='discrete' dur='3s'/>", 1.9).left, 20, 1e-3);
    assert_near(smil(X "values='0;80' calcMode='spline' keySplines='1 0 1 0' dur='8s'/>", 7).left, 10, 1e-3);
    assert_near(smil(X "values='0;80' keyTimes='0;.9' dur='8s'/>", 7).left, 10, 1e-3);
    assert_near(smil("<set attributeName='x' to='7' begin='1min'/>", 61).left, 7, 1e-3);
    assert_box(smil("<animateTransform attributeName='transform' type='rotate' from='0 20 5' to='180 20 5' "
                    "dur='2s'/>",
                    1),
               15, -5, 25, 15);
    assert_box(smil("<animateMotion path='M0 0h40v40' rotate='auto' dur='4s'/>", 3), 30, 30, 40, 50);
}

TEST(smil_intervals_end_freeze_and_restart) {
#define RAMP X "values='0;100' dur='10s' "
    assert_near(smil(RAMP "end='3s' fill='freeze'/>", 9).left, 30, 1e-3);
    assert_near(smil(RAMP "max='3s'/>", 4).left, 10, 1e-3);
    assert_near(smil(RAMP "begin='-2;3'/>", 2).left, 40, 1e-3);
    assert_near(smil(RAMP "begin='-2;3'/>", 5).left, 20, 1e-3);
    assert_near(smil(RAMP "begin='0;3' restart='whenNotActive'/>", 5).left, 50, 1e-3);
    assert_near(smil(RAMP "begin='2'/>" X "to='0' dur='9s'/>", 5).left, 30, 1e-3);
    assert_near(smil(RAMP "begin='a.repeat(2)'/><set id='a' dur='1s' repeatCount='3'/>", 5).left, 30, 1e-3);
}

TEST(a_smil_cycle_can_be_sought_in_any_order) {
    crt_svg *svg =
        open_text(ROOT "<rect width='9' height='9'>" X "id='a' begin='0;b.end-0.1s' values='0;70' dur='.7s'/>"
                       "<set id='b' begin='a.begin+0.2s' dur='.6s'/></rect></svg>");
    uint64_t seed = 3;
    for (int i = 0; i < 50; i++) {
        double time_s = random_between(&seed, 0, 500);
        assert_near(picture_of(svg, time_s).left, 100 * fmod(time_s, 0.7), 1e-3);
    }
    crt_svg_destroy(svg);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(css_timing_has_delays_directions_and_fills),
        cmocka_unit_test(steps_and_linear_points_ease),
        cmocka_unit_test(any_bezier_passes_through_its_own_points),
        cmocka_unit_test(keyframes_fill_in_from_the_value_underneath),
        cmocka_unit_test(matching_transforms_blend_by_angle_and_others_as_matrices),
        cmocka_unit_test(what_moves_inherits_from_what_is_still_and_the_reverse),
        cmocka_unit_test(smil_values_come_in_every_form),
        cmocka_unit_test(smil_intervals_end_freeze_and_restart),
        cmocka_unit_test(a_smil_cycle_can_be_sought_in_any_order),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
