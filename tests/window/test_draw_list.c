#include "app/panel/damage.h"
#include "app/panel/layout.h"
#include "base/text.h"
#include "tests/window/hands.h"

static bool inside(crt_rect inner, crt_rect outer) {
    outer = crt_rect_grown(outer, 0.01F);
    return crt_rect_holds(outer, inner.x, inner.y) &&
           crt_rect_holds(outer, crt_rect_right(inner), crt_rect_bottom(inner));
}

static void check_targets_apart(const crt_panel *panel, crt_rect window) {
    const crt_target *targets = panel->ui.targets.items;
    assert_true(panel->ui.targets.count > 10);
    for (size_t i = 0; i < panel->ui.targets.count; i++) {
        assert_true(inside(targets[i].area, window));
        for (size_t j = 0; j < i; j++)
            assert_false(crt_rects_overlap(crt_rect_grown(targets[i].area, -0.1F), targets[j].area));
    }
}

TEST(controls_fit_apart_in_any_window) {
    uint64_t seed = 1;
    crt_panel *panel = panel_open((crt_size){800, 600}, 1);
    panel->readings.player.length_s = 100;
    for (int i = 0; i < 60; i++) {
        crt_size size = {(int)random_between(&seed, 160, 4000), (int)random_between(&seed, 120, 2400)};
        panel->drawer.open = i % 4 == 0;
        crt_panel_draw(panel, size, 1, 0);
        crt_layout layout = crt_layout_for(size, 1, true);
        check_targets_apart(panel, layout.face);
        assert_true(inside(layout.screen, layout.face));
        assert_near(layout.screen.width / layout.screen.height, 1.35, 0.23);
    }
}

TEST(no_lettering_or_control_covers_the_screen) {
    const crt_panel *panel = panel_open((crt_size){1280, 800}, 1);
    const crt_shapes *shapes = &panel->ui.canvas.shapes;
    crt_rect middle = crt_rect_grown(panel->screen_px, -32);
    assert_true(shapes->count > 500);
    for (size_t i = 0; i < shapes->count; i++)
        assert_false(crt_shape_touches(&shapes->items[i], middle));
    press(CRT_KEY_TAB);
    assert_int_equal(shapes->count, 0);
    assert_near(panel->screen_px.width, 1280, 0);
    assert_near(panel->screen_px.height, 800, 0);
}

TEST(only_a_changed_readout_is_repainted) {
    crt_panel *panel = panel_open((crt_size){1280, 800}, 1);
    crt_damage damage = {0};
    for (int pass = 0; pass < 3; pass++) {
        panel->readings.rate_hz = pass < 2 ? 48000 : 96000;
        panel_wait(1);
        assert_true(crt_damage_assess(&damage, &panel->ui.canvas));
        double area = 0;
        for (size_t i = 0; i < damage.changed.count; i++)
            area += damage.changed.items[i].width * damage.changed.items[i].height;
        assert_in_range(area, ((int[]){1280 * 800, 0, 1})[pass], ((int[]){1280 * 800, 0, 8192})[pass]);
    }
    crt_damage_release(&damage);
}

TEST(both_typefaces_have_every_sign) {
    const crt_font *font = panel_open((crt_size){800, 600}, 1)->ui.canvas.font;
    for (int face = 0; face < CRT_TYPEFACE_COUNT; face++)
        for (const char *signs = "µΔ×°−–·’…"; *signs;)
            assert_true(crt_font_has(font, face, crt_utf8_next(&signs)));
}

TEST(any_bytes_can_be_shown_within_a_width) {
    crt_canvas *canvas = &panel_open((crt_size){800, 600}, 1)->ui.canvas;
    uint64_t seed = 2;
    for (int round = 0; round < 50; round++) {
        char name[200] = "";
        for (size_t i = 0; i + 1 < sizeof name; i++)
            name[i] = (char)(int)random_between(&seed, 1, 256);
        crt_type type = {.size = 13, .colour = 0xFFFFFFFF, .max_width = 100};
        float widest;
        assert_below(crt_draw_text(canvas, 0, 0, type, name), 100.01);
        assert_true(crt_draw_paragraph(canvas, 0, 0, type, name, &widest) > 1);
        assert_below(widest, 101);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        panel_test(controls_fit_apart_in_any_window), panel_test(no_lettering_or_control_covers_the_screen),
        panel_test(only_a_changed_readout_is_repainted), panel_test(both_typefaces_have_every_sign),
        panel_test(any_bytes_can_be_shown_within_a_width)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
