#include "tests/window/hands.h"

static crt_panel panel;

crt_panel *panel_open(crt_size size, float density) {
    panel_close(NULL);
    crt_settings settings = crt_settings_ideal();
    assert_true(crt_panel_init(&panel, &settings, NULL));
    crt_panel_draw(&panel, size, density, 0);
    return &panel;
}

int panel_close(void **state) {
    (void)state;
    crt_panel_release(&panel);
    memset(&panel, 0, sizeof panel);
    return 0;
}

void panel_wait(double duration_s) {
    crt_panel_draw(&panel, panel.ui.canvas.size, panel.density, panel.ui.now_s + duration_s);
}

crt_rect widget_px(const void *owner, int part) {
    float scale = panel.ui.canvas.scale;
    for (size_t i = 0; i < panel.ui.targets.count; i++) {
        crt_target target = panel.ui.targets.items[i];
        if (target.widget.owner == owner && target.widget.part == part)
            return (crt_rect){target.area.x * scale, target.area.y * scale, target.area.width * scale,
                              target.area.height * scale};
    }
    fail_msg("the widget is not showing");
    return (crt_rect){0};
}

crt_rect setting_px(const char *key, int part) {
    return widget_px(crt_params_find(crt_settings_table, key), part);
}

static void send(crt_event event) {
    crt_panel_handle(&panel, event, panel.ui.now_s);
    panel_wait(0.01);
}

void point_at(crt_rect area_px) {
    send((crt_event){CRT_EVENT_MOVE, .at_px = {crt_rect_mid_x(area_px), crt_rect_mid_y(area_px)}});
}

void drag(crt_rect area_px, float right_px, float up_px) {
    point_at(area_px);
    send((crt_event){.kind = CRT_EVENT_PRESS});
    point_at(crt_rect_moved(area_px, right_px, -up_px));
    send((crt_event){.kind = CRT_EVENT_RELEASE});
}

void click(crt_rect area_px) {
    drag(area_px, 0, 0);
}

void scroll(crt_rect area_px, float notches) {
    point_at(area_px);
    send((crt_event){CRT_EVENT_SCROLL, .scroll = notches});
}

void press(int key) {
    send((crt_event){CRT_EVENT_KEY, .key = key});
}
