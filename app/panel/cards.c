#include "app/panel/parts.h"

#include "base/numeric.h"
#include "base/text.h"
#include "sim/phosphor.h"

#include <stdio.h>

static const float PADDING = 10, HINT_WIDTH = 270, ITEM_HEIGHT = 26, MOST_LABEL = 260, MOST_DETAIL = 480;
static const double HINT_DELAY_S = 0.5;

void crt_draw_card(crt_ui *ui, crt_rect area) {
    crt_draw_box(&ui->canvas, crt_rect_moved(area, 1, 5), (crt_finish){0x00000080, .radius = 10, .blur = 16});
    crt_draw_box(&ui->canvas, area, (crt_finish){.colour = CRT_CARD, .radius = 6});
    crt_draw_box(&ui->canvas, area, (crt_finish){.colour = CRT_CARD_LINE, .radius = 6, .stroke = 1});
}

/* Below the anchor if there is room, or else above it, and always within the window. */
static crt_rect beside(crt_rect anchor, float width, float height, crt_rect window) {
    float below = crt_rect_bottom(anchor) + 6;
    float y = below + height + PADDING <= window.height ? below : anchor.y - 6 - height;
    return (crt_rect){CRT_MAX(CRT_MIN(anchor.x, window.width - width - PADDING), PADDING),
                      CRT_MAX(y, PADDING), width, height};
}

void crt_draw_hint(crt_ui *ui, crt_rect window) {
    const crt_hint *hint = &ui->hint;
    if (!hint->title || ui->held.owner || ui->now_s < ui->hovered_since_s + HINT_DELAY_S)
        return;
    crt_canvas *canvas = &ui->canvas;
    crt_type type = {.size = CRT_TEXT_SIZE, .align = CRT_LEFT, .max_width = HINT_WIDTH};
    const char *help = hint->help ? hint->help : "";
    float width, line = crt_line_height(type);
    int lines = crt_draw_paragraph(canvas, 0, 0, type, help, &width);
    crt_rect card = beside(ui->hint_anchor, HINT_WIDTH + 2 * PADDING,
                           (float)(lines + 1 + (hint->flag != NULL)) * line + 2 * PADDING, window);
    float x = card.x + PADDING, y = card.y + PADDING + line / 2;
    crt_draw_card(ui, card);
    type.colour = CRT_CARD_DIM;
    crt_draw_paragraph(canvas, x, y + line, type, help, &width);
    type.colour = CRT_IVORY;
    crt_draw_text(canvas, x, y, type, hint->title);
    type.colour = CRT_AMBER;
    if (hint->flag) {
        crt_short_text flag;
        snprintf(flag.text, sizeof flag.text, "--%s", hint->flag);
        type.tracking = 0.06F; /* So that the dashes stay apart. */
        crt_draw_text(canvas, x, y + (float)(lines + 1) * line, type, flag.text);
    }
    crt_draw_text(canvas, x + HINT_WIDTH, y,
                  (crt_type){.size = CRT_TEXT_SIZE, .colour = CRT_AMBER, .align = CRT_RIGHT},
                  hint->value.text);
}

void crt_menu_add(crt_menu *menu, crt_order order, const char *argument, const char *label,
                  const char *detail) {
    crt_menu_item item = {.order = order};
    snprintf(item.argument.text, sizeof item.argument.text, "%s", argument);
    snprintf(item.label, sizeof item.label, "%s", label);
    snprintf(item.detail, sizeof item.detail, "%s", detail);
    if (!crt_array_push(&menu->items, item))
        menu->owner = NULL;
}

static void open_menu(crt_panel *panel, const void *owner, crt_rect anchor, crt_control control) {
    panel->menu = (crt_menu){owner, anchor, control, panel->menu.items, .highlighted = -1};
    panel->menu.items.count = 0;
    panel->ui.event.kind = CRT_EVENT_NONE; /* The menu must not take the press that opened it. */
}

void crt_order_selector(crt_panel *panel, crt_rect area, const crt_text *name, crt_order list,
                        crt_hint hint) {
    if (!crt_selector(&panel->ui, name, area, crt_without_folder(name->text), hint).pressed)
        return;
    open_menu(panel, name, area, (crt_control){0});
    panel->order = list;
}

void crt_choice_selector(crt_panel *panel, crt_rect area, crt_control control) {
    const char *const *choices = control.param->choices;
    crt_touch touch = crt_selector(&panel->ui, control.param, area, crt_control_text(&control).text,
                                   crt_hint_for(&control));
    touch.steps = -touch.steps; /* As the list runs. */
    crt_ui_turn(&panel->ui, &control, touch, 0);
    if (!touch.pressed)
        return;
    open_menu(panel, control.param, area, control);
    for (int i = 0; choices[i]; i++)
        crt_menu_add(&panel->menu, CRT_ORDER_NONE, "", choices[i],
                     choices == crt_phosphor_names ? crt_phosphors[i].description : "");
    panel->menu.highlighted = (int)crt_control_value(&control);
}

static void choose(crt_panel *panel, int index) {
    crt_menu *menu = &panel->menu;
    if (menu->control.param)
        crt_param_set(menu->control.param, menu->control.fields, index);
    panel->order = menu->items.items[index].order;
    panel->argument = menu->items.items[index].argument;
    menu->owner = NULL;
}

static void follow_menu_keys(crt_panel *panel, int shown) {
    crt_menu *menu = &panel->menu;
    int key = panel->ui.event.kind == CRT_EVENT_KEY ? panel->ui.event.key : 0, count = (int)menu->items.count;
    if (key == CRT_KEY_UP || key == CRT_KEY_DOWN) {
        menu->highlighted = CRT_CLAMP(menu->highlighted + (key == CRT_KEY_UP ? -1 : 1), 0, count - 1);
        menu->first = CRT_CLAMP(menu->first, menu->highlighted - shown + 1, menu->highlighted);
    }
    if (key == CRT_KEY_ENTER && menu->highlighted >= 0)
        choose(panel, menu->highlighted);
    menu->first = CRT_CLAMP(menu->first, 0, count - shown);
}

void crt_draw_menu(crt_panel *panel, crt_rect window) {
    crt_ui *ui = &panel->ui;
    crt_menu *menu = &panel->menu;
    crt_type label = {CRT_TEXT_SIZE, CRT_IVORY, CRT_LEFT, .max_width = MOST_LABEL};
    crt_type detail = {12, CRT_CARD_DIM, CRT_LEFT, .max_width = MOST_DETAIL};
    float labels = 0, details = 0;
    for (size_t i = 0; i < menu->items.count; i++) {
        labels =
            fmaxf(labels, fminf(crt_text_width(&ui->canvas, label, menu->items.items[i].label), MOST_LABEL));
        details = fmaxf(details,
                        fminf(crt_text_width(&ui->canvas, detail, menu->items.items[i].detail), MOST_DETAIL));
    }
    int shown = CRT_MIN((int)menu->items.count, (int)(0.8F * window.height / ITEM_HEIGHT));
    crt_rect card = beside(menu->anchor, fmaxf(labels + details + 4 * PADDING + 4, menu->anchor.width),
                           (float)shown * ITEM_HEIGHT + PADDING, window);
    menu->first -= crt_ui_take_scroll(ui, card);
    follow_menu_keys(panel, shown);
    crt_draw_card(ui, card);
    crt_rect row = {.x = card.x + PADDING / 2, .width = card.width - PADDING, .height = ITEM_HEIGHT};
    for (int i = menu->first; i < menu->first + shown; i++) {
        row.y = card.y + PADDING / 2 + (float)(i - menu->first) * ITEM_HEIGHT;
        crt_touch touch = crt_ui_touch(ui, (crt_widget){menu, i}, row, NULL);
        if (touch.hovered && glm_vec2_norm2(ui->drag) > 0)
            menu->highlighted = i;
        if (touch.clicked)
            choose(panel, i);
        if (i == menu->highlighted)
            crt_draw_box(&ui->canvas, row, (crt_finish){.colour = CRT_CARD_LINE, .radius = 4});
        crt_draw_text(&ui->canvas, row.x + 8, crt_rect_mid_y(row), label, menu->items.items[i].label);
        crt_draw_text(&ui->canvas, row.x + labels + 26, crt_rect_mid_y(row), detail,
                      menu->items.items[i].detail);
    }
    if (ui->event.kind == CRT_EVENT_PRESS)
        menu->owner = NULL;
}
