#include "app/panel/widgets.h"

#include <ctype.h>
#include <stdio.h>

static const float BAND_HEIGHT = 19;

static crt_type legend_type(crt_colour colour) {
    return (crt_type){.size = CRT_LEGEND_SIZE, .colour = colour, .face = CRT_TYPE_LEGEND, .tracking = 0.04F};
}

void crt_legend(crt_ui *ui, float x, float y, const char *text) {
    crt_short_text capitals = {""};
    for (size_t i = 0; text[i] && i + 1 < sizeof capitals.text; i++)
        capitals.text[i] = (char)toupper((unsigned char)text[i]);
    crt_draw_text(&ui->canvas, x, y, legend_type(CRT_INK), capitals.text);
}

crt_rect crt_section(crt_ui *ui, crt_rect area, const char *name, crt_colour tag, const char *remark) {
    crt_canvas *canvas = &ui->canvas;
    crt_draw_box(canvas, area, (crt_finish){CRT_PLATE, 0xD6D1C2FF, .radius = 5, .grain = 0.014F});
    crt_draw_box(canvas, area, (crt_finish){.colour = CRT_BAND, .radius = 5, .stroke = 1});
    crt_draw_box(canvas, (crt_rect){area.x, area.y, area.width, BAND_HEIGHT},
                 (crt_finish){.colour = CRT_BAND, .radius = 5});
    crt_draw_box(canvas, (crt_rect){area.x, area.y + 8, area.width, BAND_HEIGHT - 8},
                 (crt_finish){.colour = CRT_BAND});
    float middle = area.y + BAND_HEIGHT / 2;
    crt_draw_box(canvas, crt_rect_around(area.x + 12, middle, 8, 8),
                 (crt_finish){.colour = tag, .radius = 1.5F});
    crt_type type = legend_type(CRT_IVORY);
    type.align = CRT_LEFT;
    type.tracking = 0.12F;
    crt_draw_text(canvas, area.x + 22, middle, type, name);
    crt_draw_text(canvas, crt_rect_right(area) - 8, middle,
                  (crt_type){.size = CRT_LEGEND_SIZE, .colour = CRT_IVORY, .align = CRT_RIGHT}, remark);
    return (crt_rect){area.x, area.y + BAND_HEIGHT, area.width, area.height - BAND_HEIGHT};
}

void crt_pane(crt_ui *ui, crt_rect area) {
    crt_draw_box(&ui->canvas, crt_rect_grown(area, 1.5F), (crt_finish){0x00000060, 0xFFFFFF60, .radius = 5});
    crt_draw_box(&ui->canvas, area, (crt_finish){0x0F0C0AFF, 0x221B15FF, .radius = 4});
}

void crt_lamp(crt_ui *ui, float x, float y, crt_colour colour, bool lit) {
    crt_canvas *canvas = &ui->canvas;
    crt_draw_disc(canvas, x, y, 5.6F, (crt_finish){.colour = 0x55504AFF, .lower = 0xF2EFE6FF});
    crt_draw_disc(canvas, x, y, 4.4F, (crt_finish){.colour = 0x141210FF});
    crt_draw_disc(canvas, x, y, 4, (crt_finish){.colour = CRT_WITH_ALPHA(colour, lit ? 0xFF : 0x48)});
    if (lit)
        crt_draw_disc(canvas, x, y, 7, (crt_finish){.colour = CRT_WITH_ALPHA(colour, 0x88), .blur = 9});
    crt_draw_disc(canvas, x - 0.9F, y - 1.1F, lit ? 1.9F : 1.2F,
                  (crt_finish){.colour = lit ? 0xFFFFFFD0 : 0xFFFFFF60, .blur = 2});
}

void crt_socket(crt_ui *ui, float x, float y, crt_colour collar) {
    crt_canvas *canvas = &ui->canvas;
    crt_draw_disc(canvas, x, y, 17, (crt_finish){.colour = collar, .bevel = 1.5F, .relief = 0.3F});
    crt_draw_disc(canvas, x + 1.5F, y + 3, 13, (crt_finish){.colour = 0x00000080, .blur = 6});
    crt_draw_box(canvas, crt_rect_around(x, y, 29, 4.5F),
                 (crt_finish){0xF4F4F2FF, 0x5E5E5CFF, .radius = 1.5F});
    crt_draw_disc(canvas, x, y, 12, (crt_finish){0xD4D4D2FF, 0x8F8F8DFF, .bevel = 3, .relief = 0.6F});
    crt_draw_disc(canvas, x, y, 9, (crt_finish){.colour = 0x1C1B1AFF, .lower = 0x626260FF});
    crt_draw_disc(canvas, x, y, 6.4F, (crt_finish){.colour = 0xC4C1B6FF, .lower = 0xF6F3EAFF});
    crt_draw_disc(canvas, x, y, 2.6F, (crt_finish){.colour = 0xB8923CFF});
    crt_draw_disc(canvas, x, y, 1.5F, (crt_finish){.colour = 0x14110EFF});
}

static void draw_key_cap(crt_ui *ui, crt_key_cap cap, bool hovered) {
    crt_canvas *canvas = &ui->canvas;
    crt_rect top = crt_rect_grown(cap.area, -1.5F);
    crt_finish finish = {0xF6F2E7FF, 0xD9D3C3FF, .radius = 2.5F, .bevel = 2, .relief = 0.3F};
    crt_draw_box(canvas, cap.area, (crt_finish){.colour = 0x35302BFF, .radius = 3.5F});
    if (cap.down) {
        finish = (crt_finish){0xE9A23AFF, 0xFFD27EFF, .radius = 2.5F, .bevel = 2.5F, .relief = -0.2F};
    } else {
        crt_draw_box(canvas, crt_rect_moved(top, 1, 3), (crt_finish){0x00000070, .radius = 3, .blur = 5});
        top = crt_rect_moved(top, 0, -0.8F);
    }
    if (cap.colour)
        finish.colour = finish.lower = cap.colour;
    crt_draw_box(canvas, top, finish);
    if (hovered)
        crt_draw_box(canvas, top, (crt_finish){.colour = 0xFFFFFF38, .radius = 2.5F});
    crt_draw_text(canvas, crt_rect_mid_x(top), crt_rect_mid_y(top),
                  legend_type(cap.colour ? CRT_IVORY : CRT_INK), cap.legend);
}

bool crt_button(crt_ui *ui, crt_widget widget, crt_key_cap cap, crt_hint hint) {
    crt_touch touch = crt_ui_touch(ui, widget, cap.area, &hint);
    cap.down |= touch.held;
    draw_key_cap(ui, cap, touch.hovered);
    return touch.pressed;
}

void crt_toggle(crt_ui *ui, crt_rect area, crt_control control, const char *legend) {
    crt_key_cap cap = {area, legend, .down = crt_control_value(&control) != 0};
    if (crt_button(ui, (crt_widget){control.param, 0}, cap, crt_hint_for(&control)))
        crt_control_cycle(&control);
}

void crt_button_bank(crt_ui *ui, crt_rect area, crt_control control, int first, int down,
                     const char *const *legends) {
    int count = 0;
    while (legends[count])
        count++;
    float width = area.width / (float)count;
    for (int i = 0; i < count; i++) {
        int choice = first + i;
        crt_key_cap cap = {
            {area.x + (float)i * width, area.y, width, area.height}, legends[i], choice == down, 0};
        crt_hint hint = crt_hint_for(&control);
        snprintf(hint.value.text, sizeof hint.value.text, "%s", control.param->choices[choice]);
        if (crt_button(ui, (crt_widget){control.param, choice}, cap, hint))
            crt_param_set(control.param, control.fields, choice);
    }
}

crt_touch crt_selector(crt_ui *ui, const void *owner, crt_rect area, const char *text, crt_hint hint) {
    crt_touch touch = crt_ui_touch(ui, (crt_widget){owner, 0}, area, &hint);
    float x = crt_rect_right(area) - 11, y = crt_rect_mid_y(area);
    crt_colour arrow = touch.hovered ? CRT_IVORY : CRT_DIM_AMBER;
    crt_pane(ui, area);
    crt_draw_text(&ui->canvas, area.x + 8, y,
                  (crt_type){CRT_TEXT_SIZE, CRT_AMBER, CRT_LEFT, .max_width = area.width - 28}, text);
    crt_draw_line(&ui->canvas, (vec2){x - 3.5F, y - 1.5F}, (vec2){x, y + 2}, 1.6F, arrow);
    crt_draw_line(&ui->canvas, (vec2){x + 3.5F, y - 1.5F}, (vec2){x, y + 2}, 1.6F, arrow);
    return touch;
}
