#include "app/panel/parts.h"

#include "base/numeric.h"

#include <string.h>

enum { MOST_LINES = 512 };
static const float INDEX_WIDTH = 124, TAB_HEIGHT = 28, LINE_HEIGHT = 33, PADDING = 10;

/* A group's heading, or one of its rows. */
typedef struct line {
    crt_control control;
    bool is_heading;
} line;

static const char *group_of(const crt_param *param) {
    return param->group ? param->group : "Options";
}

/* The window sets the frame rate and size. */
static bool is_listed(const crt_param *param) {
    return param->kind != CRT_SIZE && (param->kind != CRT_TEXT || strcmp(param->key, "map") == 0) &&
           param != crt_params_find(crt_settings_table, "fps");
}

static int list_lines(const crt_drawer *drawer, line lines[MOST_LINES]) {
    int count = 0;
    for (size_t i = 0; i < CRT_COUNT(drawer->tables); i++) {
        const crt_drawer_table *table = &drawer->tables[i];
        for (const crt_param *param = table->rows; param && param->key && count + 2 <= MOST_LINES; param++) {
            if (!is_listed(param))
                continue;
            crt_control control = crt_control_for(param, table->fields, table->defaults);
            if (count == 0 || strcmp(group_of(param), group_of(lines[count - 1].control.param)) != 0)
                lines[count++] = (line){control, true};
            lines[count++] = (line){control, false};
        }
    }
    return count;
}

void crt_slider(crt_ui *ui, crt_rect area, crt_control control) {
    crt_canvas *canvas = &ui->canvas;
    crt_hint hint = crt_hint_for(&control);
    crt_rect track = {area.x + 6, crt_rect_mid_y(area) - 2, area.width - 12, 4};
    crt_touch touch = crt_ui_touch(ui, (crt_widget){control.param, 0}, area, &hint);
    float pointed = (ui->pointer[0] - track.x) / track.width;
    if (touch.clicked && fabs(pointed - crt_control_travel(&control)) * track.width > 8)
        crt_control_turn_to(&control, pointed);
    crt_ui_turn(ui, &control, touch, ui->drag[0] / track.width);
    crt_draw_box(canvas, track, (crt_finish){.colour = 0x12100EFF, .radius = 2});
    track.width *= (float)crt_control_travel(&control);
    crt_draw_box(canvas, track, (crt_finish){.colour = CRT_DIM_AMBER, .radius = 2});
    crt_draw_box(canvas, crt_rect_around(crt_rect_right(track), crt_rect_mid_y(area), 10, 17),
                 (crt_finish){touch.hovered || touch.held ? 0xFFFFFFFF : CRT_IVORY, 0xBDB6A4FF,
                              .radius = 2.5F, .bevel = 1.5F, .relief = 0.3F});
}

static void draw_line(crt_panel *panel, crt_rect area, line item) {
    crt_ui *ui = &panel->ui;
    const crt_param *param = item.control.param;
    float y = crt_rect_mid_y(area), right = crt_rect_right(area);
    if (item.is_heading) {
        crt_type type = {14, CRT_AMBER, CRT_LEFT, CRT_TYPE_LEGEND, 0.04F, area.width};
        float width = crt_draw_text(&ui->canvas, area.x, y + 2, type, group_of(param)) + 8;
        crt_draw_box(&ui->canvas, (crt_rect){area.x + width, y + 2, area.width - width, 1},
                     (crt_finish){.colour = CRT_CARD_LINE});
        return;
    }
    if (param == crt_params_find(crt_settings_table, "trigger-level"))
        item.control = crt_trigger_level_control(panel);
    crt_hint hint = crt_hint_for(&item.control);
    float label_width = 0.38F * area.width;
    crt_draw_text(&ui->canvas, area.x, y,
                  (crt_type){CRT_TEXT_SIZE, CRT_IVORY, CRT_LEFT, .max_width = label_width}, hint.title);
    crt_rect field = {area.x + label_width + 4, y - 12, area.width - label_width - 4, 24};
    if (param->kind == CRT_CHOICE) {
        crt_choice_selector(panel, crt_rect_grown(field, -1), item.control);
    } else if (param->kind == CRT_TEXT) {
        const crt_text *name = (const crt_text *)((const char *)item.control.fields + param->offset);
        crt_order_selector(panel, crt_rect_grown(field, -1), name, CRT_ORDER_LIST_MAPS, hint);
    } else if (param->kind == CRT_SWITCH) {
        field.width = 52;
        crt_toggle(ui, field, item.control, crt_control_value(&item.control) != 0 ? "ON" : "OFF");
    } else {
        field.width -= 74;
        crt_slider(ui, field, item.control);
        crt_draw_text(&ui->canvas, right, y, (crt_type){12.5F, CRT_AMBER, CRT_RIGHT, .max_width = 74},
                      crt_control_text(&item.control).text);
    }
}

static void draw_index(crt_panel *panel, crt_rect area, const line *lines, int count, int shown) {
    crt_ui *ui = &panel->ui;
    int *first = &panel->drawer.first_line, groups = 0;
    for (int i = 0; i < count; i++)
        groups += lines[i].is_heading;
    crt_rect tab = {area.x, area.y, area.width, CRT_MIN(TAB_HEIGHT, area.height / (float)groups)};
    for (int i = 0; i < count; i++) {
        if (!lines[i].is_heading)
            continue;
        const char *name = group_of(lines[i].control.param);
        crt_touch touch = crt_ui_touch(ui, (crt_widget){lines[i].control.param, -1}, tab,
                                       &(crt_hint){.title = name, .help = "Goes to these settings"});
        *first = touch.pressed ? i : *first - touch.steps;
        bool in_view = i >= *first && i < *first + shown;
        if (in_view || touch.hovered)
            crt_draw_box(&ui->canvas, crt_rect_grown(tab, -1),
                         (crt_finish){.colour = CRT_CARD_LINE, .radius = 4});
        crt_draw_text(&ui->canvas, tab.x + 8, crt_rect_mid_y(tab),
                      (crt_type){CRT_TEXT_SIZE, in_view ? CRT_IVORY : CRT_CARD_DIM, CRT_LEFT,
                                 .max_width = tab.width - 12},
                      name);
        tab.y += tab.height;
    }
}

static void seek_group(crt_drawer *drawer, const line *lines, int count) {
    for (int i = 0; i < count && drawer->sought_group; i++)
        if (strcmp(group_of(lines[i].control.param), drawer->sought_group) == 0) {
            drawer->first_line = i;
            drawer->sought_group = NULL;
        }
}

void crt_draw_drawer(crt_panel *panel, crt_rect area) {
    crt_canvas *canvas = &panel->ui.canvas;
    line lines[MOST_LINES];
    int count = list_lines(&panel->drawer, lines), *first = &panel->drawer.first_line;
    seek_group(&panel->drawer, lines, count);
    crt_draw_box(canvas, crt_rect_grown(area, 1.5F), (crt_finish){0x7C766AFF, 0xF4F0E4FF, .radius = 7});
    crt_draw_box(canvas, area, (crt_finish){.colour = CRT_CARD, .radius = 6});
    crt_rect inside = crt_rect_grown(area, -PADDING);
    int shown = (int)(inside.height / LINE_HEIGHT);
    draw_index(panel, (crt_rect){inside.x, inside.y, INDEX_WIDTH - PADDING, inside.height}, lines, count,
               shown);
    crt_draw_box(canvas, (crt_rect){inside.x + INDEX_WIDTH - 4, inside.y, 1, inside.height},
                 (crt_finish){.colour = CRT_CARD_LINE});
    *first = CRT_CLAMP(*first, 0, CRT_MAX(count - shown, 0));
    crt_rect row = {inside.x + INDEX_WIDTH + 8, inside.y, inside.width - INDEX_WIDTH - 18,
                    inside.height / (float)shown};
    for (int i = *first; i < CRT_MIN(count, *first + shown); i++)
        draw_line(panel, crt_rect_moved(row, 0, (float)(i - *first) * row.height), lines[i]);
    float line_share = inside.height / (float)CRT_MAX(count, shown);
    crt_draw_box(canvas,
                 (crt_rect){crt_rect_right(inside), inside.y + (float)*first * line_share, 4,
                            (float)shown * line_share},
                 (crt_finish){.colour = CRT_FAINT_INK, .radius = 2});
    *first -= 2 * crt_ui_take_scroll(&panel->ui, area);
}
