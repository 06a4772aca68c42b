#include "app/panel/ui.h"

#include "app/panel/theme.h"

static const double DOUBLE_CLICK_S = 0.35;

static bool same(crt_widget a, crt_widget b) {
    return a.owner == b.owner && a.part == b.part;
}

void crt_ui_begin(crt_ui *ui, crt_size size, float scale, crt_event event) {
    crt_canvas_begin(&ui->canvas, size, scale);
    vec2 pointer;
    glm_vec2_divs(ui->pointer_px, scale, pointer);
    glm_vec2_sub(pointer, ui->pointer, ui->drag);
    glm_vec2_copy(pointer, ui->pointer);
    if (event.kind == CRT_EVENT_SCROLL) {
        ui->spare_scroll += event.scroll;
        event.scroll = truncf(ui->spare_scroll);
        ui->spare_scroll -= event.scroll;
    }
    if (glm_vec2_norm(ui->drag) > 2)
        ui->last_pressed = (crt_widget){0};
    if (event.kind != CRT_EVENT_NONE)
        ui->hovered_since_s = INFINITY; /* Whoever uses a control needs no hint until they come back to it. */
    ui->event = event;
    ui->targets.count = 0;
    ui->hint.title = ui->turned.title = NULL;
}

void crt_ui_end(crt_ui *ui) {
    for (size_t i = 0; i < ui->targets.count; i++)
        if (ui->selected_by_key && same(ui->targets.items[i].widget, ui->selected))
            crt_draw_box(&ui->canvas, crt_rect_grown(ui->targets.items[i].area, 3),
                         (crt_finish){.colour = CRT_RED_CAP, .radius = 7, .stroke = 2});
    if (ui->event.kind == CRT_EVENT_RELEASE)
        ui->held = (crt_widget){0};
    if (!ui->hint.title)
        ui->hovered = (crt_widget){0};
}

void crt_ui_rescale(crt_ui *ui, float scale) {
    float factor = ui->canvas.scale / scale;
    ui->canvas.scale = scale;
    glm_vec2_divs(ui->pointer_px, scale, ui->pointer);
    glm_vec2_scale(ui->drag, factor, ui->drag);
    ui->hint_anchor = crt_rect_scaled(ui->hint_anchor, factor);
    for (size_t i = 0; i < ui->targets.count; i++)
        ui->targets.items[i].area = crt_rect_scaled(ui->targets.items[i].area, factor);
}

static bool points_at(const crt_ui *ui, crt_rect area) {
    return !ui->covered && !ui->held.owner && crt_rect_holds(area, ui->pointer[0], ui->pointer[1]);
}

int crt_ui_take_scroll(crt_ui *ui, crt_rect area) {
    if (ui->event.kind != CRT_EVENT_SCROLL || !points_at(ui, area))
        return 0;
    ui->event.kind = CRT_EVENT_NONE;
    return (int)ui->event.scroll;
}

static void follow_keys(const crt_ui *ui, crt_touch *touch) {
    int key = ui->event.kind == CRT_EVENT_KEY ? ui->event.key : 0;
    touch->steps += (key == CRT_KEY_UP) - (key == CRT_KEY_DOWN);
    touch->pressed |= key == CRT_KEY_ENTER;
    touch->reset |= key == CRT_KEY_BACKSPACE;
}

crt_touch crt_ui_touch(crt_ui *ui, crt_widget widget, crt_rect area, const crt_hint *hint) {
    crt_touch touch = {.hovered = points_at(ui, area), .steps = hint ? crt_ui_take_scroll(ui, area) : 0};
    if (touch.hovered && ui->event.kind == CRT_EVENT_PRESS) {
        touch.clicked = touch.pressed = true;
        touch.reset = same(widget, ui->last_pressed) && ui->now_s < ui->last_press_s + DOUBLE_CLICK_S;
        ui->held = ui->last_pressed = widget;
        ui->last_press_s = ui->now_s;
        glm_vec2_zero(ui->drag);
    }
    touch.held = same(widget, ui->held);
    if (!hint || ui->covered)
        return touch;
    ui->canvas.out_of_memory |= !crt_array_push(&ui->targets, (crt_target){widget, area});
    if (touch.clicked || touch.steps) {
        ui->selected = widget;
        ui->selected_by_key = false;
    }
    if (same(widget, ui->selected))
        follow_keys(ui, &touch);
    if (touch.hovered || touch.held) {
        if (!same(widget, ui->hovered))
            ui->hovered_since_s = ui->event.kind == CRT_EVENT_NONE && !touch.steps ? ui->now_s : INFINITY;
        ui->hovered = widget;
        ui->hint = *hint;
        ui->hint_anchor = area;
    }
    return touch;
}

void crt_ui_select_next(crt_ui *ui, int direction) {
    int count = (int)ui->targets.count, index = direction > 0 ? -1 : 0;
    for (int i = 0; i < count; i++)
        if (same(ui->targets.items[i].widget, ui->selected))
            index = i;
    if (count > 0)
        ui->selected = ui->targets.items[(index + direction + count) % count].widget;
    ui->selected_by_key = true;
}

crt_hint crt_hint_for(const crt_control *control) {
    const crt_param *param = control->param;
    return (crt_hint){param->label ? param->label : param->key, param->help, param->key,
                      crt_control_text(control)};
}

void crt_ui_turn(crt_ui *ui, const crt_control *control, crt_touch touch, double travel) {
    double share = crt_ui_pace(ui);
    bool dragged = touch.held && travel != 0;
    if (touch.reset)
        crt_control_reset(control);
    if (touch.steps)
        crt_control_step(control, touch.steps * share);
    if (touch.clicked)
        ui->held_travel = crt_control_travel(control);
    if (dragged) {
        ui->held_travel =
            glm_clamp_zo((float)(ui->held_travel + travel * share * crt_control_gearing(control)));
        crt_control_turn_to(control, ui->held_travel);
    }
    if (touch.reset || touch.steps || dragged)
        ui->turned = crt_hint_for(control);
}
