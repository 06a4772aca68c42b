#include "generator/scene_options.h"
#include "tests/window/hands.h"

static const crt_size usual = {1280, 800};

static void assert_rows_step_from_end_to_end(const crt_param *table, void *fields) {
    for (const crt_param *param = table; param->key; param++) {
        crt_control control = crt_control_for(param, fields, NULL);
        if (param->kind == CRT_SIZE || param->kind == CRT_TEXT || crt_control_detents(&control) > 1000)
            continue;
        double ends[2] = {param->zero ? 0 : control.low, control.high};
        int most_steps = param->kind == CRT_INTEGER ? crt_control_detents(&control) : 60;
        crt_control_turn_to(&control, 0);
        assert_near(crt_control_value(&control), ends[0], 0);
        for (int way = 1; way >= -1; way -= 2)
            for (int step = 0; crt_control_value(&control) != ends[way > 0]; step++) {
                double before = crt_control_value(&control);
                crt_control_step(&control, way);
                if (way * (crt_control_value(&control) - before) <= 0 || step >= most_steps)
                    fail_msg("%s sticks at %g", param->key, before);
            }
    }
}

TEST(every_row_steps_from_end_to_end) {
    crt_settings settings = crt_settings_ideal();
    crt_scene_options options = crt_scene_defaults();
    assert_rows_step_from_end_to_end(crt_settings_table, &settings);
    assert_rows_step_from_end_to_end(crt_scene_table, &options);
}

TEST(a_dial_clicks_through_1_2_5) {
    crt_panel *panel = panel_open(usual, 1);
    static const double clockwise[] = {0.2, 0.1, 0.05, 0.02, 0.01, 0.005, 0.002, 0.001, 0.001};
    for (size_t i = 0; i < CRT_COUNT(clockwise); i++) {
        scroll(setting_px("a-volts-div", 0), 0.5F);
        scroll(setting_px("a-volts-div", 0), 0.5F);
        assert_near(panel->settings.channel[CRT_A].volts_per_div, clockwise[i], 0);
    }
    assert_near(panel->settings.channel[CRT_B].volts_per_div, 0.25, 0);
    crt_rect dial = setting_px("time-div", 0);
    click(crt_rect_moved(dial, 0.42F * dial.width, 0)); /* The numeral at three o'clock. */
    assert_near(panel->settings.time_per_div_s, 2e-6, 0);
}

TEST(a_drag_turns_and_a_double_click_resets) {
    crt_panel *panel = panel_open(usual, 1);
    drag(setting_px("focus", 0), 0, 55 * panel->ui.canvas.scale);
    assert_near(panel->settings.focus, 0.5, 0.011);
    assert_contains(panel->message.text, "Focus  0.5");
    click(setting_px("focus", 0));
    assert_near(panel->settings.focus, 0.5, 0.011);
    click(setting_px("focus", 0));
    assert_near(panel->settings.focus, 0, 0);
}

TEST(targets_follow_a_change_of_density) {
    crt_panel *panel = panel_open(usual, 1);
    crt_rect screen = panel->screen_px, button = setting_px("mode", CRT_MODE_DUAL);
    crt_panel_draw(panel, (crt_size){2560, 1600}, 2, 0);
    assert_near(crt_rect_mid_x(panel->screen_px), 2 * crt_rect_mid_x(screen), 2);
    assert_near(crt_rect_mid_y(panel->screen_px), 2 * crt_rect_mid_y(screen), 2);
    assert_near(panel->screen_px.width / panel->screen_px.height, screen.width / screen.height, 0.005);
    click((crt_rect){2 * button.x, 2 * button.y, 2 * button.width, 2 * button.height});
    assert_int_equal(panel->settings.mode, CRT_MODE_DUAL);
}

TEST(a_held_key_turns_a_knob_on_but_throws_a_switch_once) {
    crt_panel *panel = panel_open(usual, 1);
    press('g');
    press('I');
    double intensity = panel->settings.intensity;
    for (const char *key = "gIr "; *key; key++)
        crt_panel_handle(panel, (crt_event){CRT_EVENT_KEY, .key = *key, .repeated = true}, 1);
    assert_true(panel->settings.graticule && !panel->transport.paused && panel->order != CRT_ORDER_RECORD);
    assert_above(panel->settings.intensity, intensity);
}

TEST(hovering_names_the_flag) {
    crt_panel *panel = panel_open(usual, 1);
    point_at(setting_px("trigger-holdoff", 0));
    size_t without_hint = panel->ui.canvas.shapes.count;
    panel_wait(1);
    assert_string_equal(panel->ui.hint.flag, "trigger-holdoff");
    assert_true(panel->ui.canvas.shapes.count > without_hint + 50);
}

TEST(the_keyboard_reaches_knobs_and_menus) {
    crt_panel *panel = panel_open(usual, 1);
    int phosphor = panel->settings.phosphor;
    press(']');
    press(CRT_KEY_UP);
    assert_near(panel->settings.focus, 0.04, 1e-9);
    press(CRT_KEY_BACKSPACE);
    assert_near(panel->settings.focus, 0, 0);
    for (const char *key = "]]]]"; *key; key++)
        press(*key);
    press(CRT_KEY_ENTER);
    press(CRT_KEY_UP);
    press(CRT_KEY_ENTER);
    assert_int_equal(panel->settings.phosphor, phosphor - 1);
    assert_null(panel->menu.owner);
}

TEST(a_click_that_closes_a_menu_does_nothing_else) {
    crt_panel *panel = panel_open(usual, 1);
    crt_rect invert = setting_px("b-invert", 0);
    click(setting_px("phosphor", 0));
    assert_non_null(panel->menu.owner);
    click(invert);
    assert_null(panel->menu.owner);
    assert_false(panel->settings.channel[CRT_B].invert);
}

TEST(the_drawer_takes_another_table) {
    static const crt_param rows[] = {
        {.key = "teeth", .group = "Gear", .kind = CRT_INTEGER, .min = 3, .max = 40, .initial = "12"}, {0}};
    static int teeth = 12;
    crt_panel *panel = panel_open(usual, 1);
    panel->drawer.tables[1] = (crt_drawer_table){rows, &teeth, NULL};
    press('d');
    click(widget_px(rows, -1));
    scroll(widget_px(rows, 0), 2);
    assert_int_equal(teeth, 14);
}

TEST(the_trigger_level_spans_the_screen_on_the_face_and_in_the_drawer) {
    crt_panel *panel = panel_open(usual, 1);
    panel->settings.channel[CRT_A].position_div = -8; /* 2 V is at the centre. */
    panel->settings.trigger.level_v = 2;
    scroll(setting_px("trigger-level", 0), 1);
    assert_near(panel->settings.trigger.level_v, 2.05, 1e-9);
    press('d');
    click(setting_px("trigger-source", -1));
    scroll(setting_px("trigger-level", 0), 1);
    assert_near(panel->settings.trigger.level_v, 2.1, 1e-9);
}

TEST(a_position_knob_moves_on_from_wherever_auto_set_left_it) {
    crt_panel *panel = panel_open(usual, 1);
    panel->settings.channel[CRT_A].position_div = -8;
    scroll(setting_px("a-position", 0), 1);
    assert_near(panel->settings.channel[CRT_A].position_div, -7.8, 1e-9);
    scroll(setting_px("a-position", 0), -20);
    assert_near(panel->settings.channel[CRT_A].position_div, -10, 1e-9);
}

TEST(cursors_measure_volts_and_time) {
    crt_panel *panel = panel_open(usual, 1);
    panel->settings.mode = CRT_MODE_A;
    press('c');
    assert_string_equal(crt_panel_cursor_text(panel).text, "ΔV  1 V      Δt  4 ms      1/Δt  250 Hz");
    /* The ideal screen is 8 divisions high. */
    drag(widget_px(&panel->cursors.div[CRT_X][1], 0), panel->screen_px.height / 8, 0);
    panel->settings.magnify = true;
    assert_contains(crt_panel_cursor_text(panel).text, "Δt  500 µs      1/Δt  2 kHz");
}

TEST(the_seek_bar_orders_a_seek) {
    crt_panel *panel = panel_open(usual, 1);
    panel->readings.player.length_s = 200;
    panel_wait(0);
    click(widget_px(&panel->seek_s, 0));
    assert_int_equal(panel->order, CRT_ORDER_SEEK);
    assert_near(panel->seek_s, 100, 0.01);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        panel_test(every_row_steps_from_end_to_end),
        panel_test(a_dial_clicks_through_1_2_5),
        panel_test(a_drag_turns_and_a_double_click_resets),
        panel_test(targets_follow_a_change_of_density),
        panel_test(a_held_key_turns_a_knob_on_but_throws_a_switch_once),
        panel_test(hovering_names_the_flag),
        panel_test(the_keyboard_reaches_knobs_and_menus),
        panel_test(a_click_that_closes_a_menu_does_nothing_else),
        panel_test(the_drawer_takes_another_table),
        panel_test(the_trigger_level_spans_the_screen_on_the_face_and_in_the_drawer),
        panel_test(a_position_knob_moves_on_from_wherever_auto_set_left_it),
        panel_test(cursors_measure_volts_and_time),
        panel_test(the_seek_bar_orders_a_seek)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
