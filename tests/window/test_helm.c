/* From the mouse and keys to a solid's options and a walker's steering, with no window and no clock. */
#include "app/window/pilot.h"
#include "tests/window/hands.h"

static crt_panel *open_helm(crt_helm_kind kind) {
    crt_panel *panel = panel_open((crt_size){1280, 800}, 1);
    crt_panel_offer_helm(panel, kind);
    return panel;
}

static void hold(crt_panel *panel, crt_key_place place, int key) {
    crt_panel_handle(panel, (crt_event){CRT_EVENT_KEY, .key = key, .place = place}, panel->ui.now_s);
}

static void let_go(crt_panel *panel, crt_key_place place) {
    crt_panel_handle(panel, (crt_event){CRT_EVENT_KEY_UP, .place = place}, panel->ui.now_s);
}

static crt_steering steering(crt_panel *panel) {
    crt_helm_input input = crt_panel_take_helm(panel);
    return crt_pilot_steering(&input);
}

static void orbit(crt_panel *panel, crt_scene_options *options, double held_s, double scene_s) {
    crt_pilot pilot = {crt_scene_defaults().pose, .first_spin_hz = 0.25};
    crt_helm_input input = crt_panel_take_helm(panel);
    crt_pilot_orbit(&pilot, &input, held_s, scene_s, options);
}

TEST(other_sources_keep_every_key) {
    crt_panel *panel = open_helm(CRT_HELM_NONE);
    hold(panel, CRT_PLACE_S, 's');
    assert_int_equal(panel->order, CRT_ORDER_SCREENSHOT);
    hold(panel, CRT_PLACE_RIGHT, CRT_KEY_RIGHT);
    assert_int_equal(panel->order, CRT_ORDER_SEEK);
    hold(panel, CRT_PLACE_UP, CRT_KEY_UP);
    assert_above(panel->settings.intensity, 1);
    assert_near(steering(panel).turn, 0, 0);
}

TEST(keys_drive_by_place_and_ctrl_reaches_the_instrument) {
    crt_panel *panel = open_helm(CRT_HELM_WALK);
    hold(panel, CRT_PLACE_A, 'q'); /* As on a French keyboard. */
    hold(panel, CRT_PLACE_W, 'z');
    hold(panel, CRT_PLACE_UP, CRT_KEY_UP);
    hold(panel, CRT_PLACE_RIGHT, CRT_KEY_RIGHT);
    for (int step = 0; step < 2; step++) {
        crt_steering now = steering(panel);
        assert_true(now.forward == 1 && now.sideways == -1 && now.turn == 1);
    }
    assert_int_equal(panel->order, CRT_ORDER_NONE);
    assert_near(panel->settings.intensity, 1, 0);
    crt_panel_handle(panel, (crt_event){CRT_EVENT_KEY, .key = 's', .place = CRT_PLACE_S, .control = true}, 0);
    assert_int_equal(panel->order, CRT_ORDER_SCREENSHOT);
    assert_near(steering(panel).forward, 1, 0);
}

TEST(a_tap_between_two_steps_counts_once) {
    crt_panel *panel = open_helm(CRT_HELM_WALK);
    hold(panel, CRT_PLACE_S, 's');
    let_go(panel, CRT_PLACE_S);
    assert_near(steering(panel).forward, -1, 0);
    assert_near(steering(panel).forward, 0, 0);
}

TEST(a_menu_stops_the_walk_and_takes_the_arrows) {
    crt_panel *panel = open_helm(CRT_HELM_WALK);
    hold(panel, CRT_PLACE_W, 'w');
    click(setting_px("phosphor", 0));
    int highlighted = panel->menu.highlighted;
    hold(panel, CRT_PLACE_DOWN, CRT_KEY_DOWN);
    assert_int_equal(panel->menu.highlighted, highlighted + 1);
    assert_near(steering(panel).forward, 0, 0);
    let_go(panel, CRT_PLACE_W);
    press(CRT_KEY_ESCAPE);
    assert_near(steering(panel).forward, 0, 0);
}

TEST(a_selected_control_has_the_arrows_until_escape) {
    crt_panel *panel = open_helm(CRT_HELM_WALK);
    press(']');
    press('[');
    hold(panel, CRT_PLACE_UP, CRT_KEY_UP);
    assert_above(panel->settings.intensity, 1);
    assert_near(steering(panel).forward, 0, 0);
    press(CRT_KEY_ESCAPE);
    hold(panel, CRT_PLACE_UP, CRT_KEY_UP);
    assert_near(steering(panel).forward, 1, 0);
}

TEST(a_key_held_through_a_change_of_source_saves_no_preset) {
    crt_panel *panel = open_helm(CRT_HELM_ORBIT);
    hold(panel, CRT_PLACE_W, 'w');
    crt_panel_offer_helm(panel, CRT_HELM_NONE);
    hold(panel, CRT_PLACE_W, 'w');
    assert_int_equal(panel->order, CRT_ORDER_NONE);
    let_go(panel, CRT_PLACE_W);
    hold(panel, CRT_PLACE_W, 'w');
    assert_int_equal(panel->order, CRT_ORDER_SAVE_PRESET);
}

TEST(flight_depends_on_time_and_not_on_steps_or_repeats) {
    crt_panel *panel = open_helm(CRT_HELM_ORBIT);
    crt_scene_options once = crt_scene_defaults(), often = once;
    hold(panel, CRT_PLACE_W, 'w');
    hold(panel, CRT_PLACE_A, 'a');
    hold(panel, CRT_PLACE_PAGE_UP, 0);
    orbit(panel, &once, 1, 0);
    for (int i = 0; i < 50; i++) {
        hold(panel, CRT_PLACE_W, 'w');
        orbit(panel, &often, 0.02, 0);
    }
    assert_true(once.pose.dolly > 0 && once.pose.pan[CRT_X] < 0 && once.pose.pan[CRT_Y] > 0);
    assert_near(often.pose.dolly, once.pose.dolly, 1e-9);
    assert_near(often.pose.pan[CRT_X], once.pose.pan[CRT_X], 1e-9);
}

TEST(taking_hold_stops_the_spin_where_it_is) {
    crt_panel *panel = open_helm(CRT_HELM_ORBIT);
    crt_scene_options options = crt_scene_defaults();
    options.spin_hz = 0.25;
    scroll(panel->screen_px, 2);
    orbit(panel, &options, 0, 9);
    assert_true(options.pose.zoom > 1 && options.spin_hz == 0.25);
    click(panel->screen_px);
    orbit(panel, &options, 0, 9);
    assert_near(options.spin_hz, 0, 0);
    assert_near(options.pose.yaw_deg, 30 + 90, 1e-9);

    options.spin_hz = 0.25;
    options.hold_s = 3;
    panel_wait(1);
    click(panel->screen_px);
    orbit(panel, &options, 0, 9);
    assert_near(options.pose.yaw_deg, 30, 1e-9);
}

TEST(a_solid_follows_the_hand_and_a_double_click_resets_it) {
    crt_panel *panel = open_helm(CRT_HELM_ORBIT);
    crt_scene_options options = crt_scene_defaults();
    options.spin_hz = 0;
    float height_px = panel->screen_px.height;
    drag(panel->screen_px, height_px / 4, -height_px / 8);
    orbit(panel, &options, 0, 0);
    assert_near(options.pose.yaw_deg, 30 + 60, 0.2);
    assert_near(options.pose.pitch_deg, 20 + 30, 0.2);
    drag(panel->screen_px, 0, -height_px);
    orbit(panel, &options, 0, 0);
    assert_near(options.pose.pitch_deg, 90, 0);
    options.pose.projection = CRT_ORTHOGRAPHIC;
    click(panel->screen_px);
    click(panel->screen_px);
    orbit(panel, &options, 0, 0);
    assert_true(options.pose.yaw_deg == 30 && options.pose.pitch_deg == 20 && options.spin_hz == 0.25);
    assert_int_equal(options.pose.projection, CRT_ORTHOGRAPHIC);
}

TEST(cursors_and_the_inside_view_keep_the_mouse) {
    crt_panel *panel = open_helm(CRT_HELM_WALK);
    drag(panel->screen_px, 20, 10);
    crt_steering looked = steering(panel);
    assert_true(looked.turned_deg > 0 && looked.raised_deg > 0);
    press('c');
    drag(widget_px(&panel->cursors.div[CRT_X][1], 0), 20, 0);
    assert_above(panel->cursors.div[CRT_X][1], 2);
    press('x');
    drag(panel->screen_px, 20, 0);
    hold(panel, CRT_PLACE_W, 'w');
    crt_steering inside = steering(panel);
    assert_true(inside.turned_deg == 0 && inside.forward == 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {panel_test(other_sources_keep_every_key),
                                       panel_test(keys_drive_by_place_and_ctrl_reaches_the_instrument),
                                       panel_test(a_tap_between_two_steps_counts_once),
                                       panel_test(a_menu_stops_the_walk_and_takes_the_arrows),
                                       panel_test(a_selected_control_has_the_arrows_until_escape),
                                       panel_test(a_key_held_through_a_change_of_source_saves_no_preset),
                                       panel_test(flight_depends_on_time_and_not_on_steps_or_repeats),
                                       panel_test(taking_hold_stops_the_spin_where_it_is),
                                       panel_test(a_solid_follows_the_hand_and_a_double_click_resets_it),
                                       panel_test(cursors_and_the_inside_view_keep_the_mouse)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
