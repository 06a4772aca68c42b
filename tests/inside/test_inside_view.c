/* The view on a real panel, without OpenGL. */
#include "app/inside/inside.h"
#include "app/inside/model.h"
#include "tests/window/hands.h"

#include <stdlib.h>

static crt_inside view;
static crt_waveforms waves;

static crt_panel *open_inside(crt_size size) {
    crt_panel *panel = panel_open(size, 1);
    view = (crt_inside){.settings = &panel->settings, .waves = &waves};
    crt_params_reset(crt_orbit_table, &view.orbit);
    panel->inside_view = (crt_exhibit){crt_inside_draw, &view};
    press('x');
    panel_wait(1);
    assert_true(panel->inside);
    return panel;
}

TEST(the_mouse_orbits_zooms_and_resets) {
    crt_panel *panel = open_inside((crt_size){1280, 800});
    crt_orbit usual = view.orbit;
    float px_per_mm = view.camera.px_per_mm;
    scroll(view.camera.area_px, 3);
    assert_above(view.camera.px_per_mm, 1.5 * px_per_mm);
    drag(view.camera.area_px, -100, -2000);
    assert_above(view.orbit.yaw_deg, usual.yaw_deg + 20);
    assert_near(view.orbit.pitch_deg, 89, 0);
    panel_wait(1);
    click(view.camera.area_px);
    click(view.camera.area_px);
    assert_near(view.camera.px_per_mm, px_per_mm, 0);
    click(widget_px(&panel->inside, 0));
    assert_false(panel->inside);
}

static void turn_at_random(const crt_param *table, void *fields, uint64_t *seed) {
    for (const crt_param *param = table; param->key; param++) {
        crt_control control = crt_control_for(param, fields, NULL);
        if (param->kind != CRT_SIZE && random_between(seed, 0, 1) < 0.5)
            crt_control_turn_to(&control, random_between(seed, -0.2, 1.2));
    }
}

TEST(any_tube_is_drawn_whole_from_any_side) {
    crt_panel *panel = open_inside((crt_size){800, 600});
    crt_mesh mesh = {0};
    uint64_t seed = 3;
    for (int round = 0; round < 25; round++) {
        turn_at_random(crt_settings_table, &panel->settings, &seed);
        turn_at_random(crt_orbit_table, &view.orbit, &seed);
        view.orbit.zoom = 1;
        panel_wait(0.1);
        crt_model_build(&mesh, &view.tube);
        for (size_t i = 0; i < mesh.vertices.count; i++) {
            vec3 seen;
            crt_camera_see(&view.camera, mesh.vertices.items[i].place, seen);
            assert_true(crt_rect_holds(view.camera.area_px, seen[0], seen[1]) && seen[2] > 0 && seen[2] < 1);
        }
        const crt_shapes *shapes = &panel->ui.canvas.shapes;
        for (size_t i = 0; i < shapes->count; i++)
            assert_true(isfinite(shapes->items[i].centre_px[0] + shapes->items[i].centre_px[1]));
    }
    free(mesh.vertices.items);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        panel_test(the_mouse_orbits_zooms_and_resets),
        panel_test(any_tube_is_drawn_whole_from_any_side),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
