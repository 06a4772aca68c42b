/* The card under the instrument: a step's text on the left, and its controls and figures on the right. */
#include "app/window/classroom.h"

#include "app/panel/parts.h"
#include "base/numeric.h"

#include <stdio.h>

enum { MOST_BUTTONS = 5, CHOICE_COLUMNS = 4 };
enum { BACK, NEXT, RESTART, LESSONS, FIRST_CHOICE };

static const float PADDING = 12, GUTTER = 24, TITLE_HEIGHT = 28, WIDEST = 1180, VALUE_WIDTH = 76;
static const float BUTTON_HEIGHT = 22, CAPTION_HEIGHT = 16, TURN_HEIGHT = 27, FIGURE_HEIGHT = 34;
static const float LARGEST_TEXT = 15, SMALLEST_TEXT = 8;
static const crt_colour HIGHLIGHT = 0x2FC4F0FF, AGREED = 0x8FE69AFF;

static crt_type caption_type(crt_colour colour, crt_align align) {
    return (crt_type){11, colour, align, CRT_TYPE_LEGEND, .tracking = 0.08F};
}

static void wish(crt_classroom *room, int lesson, int step) {
    room->wished_lesson = lesson;
    room->wished_step = step;
    room->has_wish = true;
}

static bool pressed_key(const crt_ui *ui, int key) {
    return !ui->covered && ui->event.kind == CRT_EVENT_KEY && ui->event.key == key;
}

static void draw_choice(crt_classroom *room, crt_ui *ui, crt_rect area) {
    crt_draw_text(&ui->canvas, area.x, area.y + 9,
                  (crt_type){.size = 16, .colour = CRT_IVORY, .align = CRT_LEFT}, "Choose an experiment");
    int rows = (room->shelved_count + CHOICE_COLUMNS - 1) / CHOICE_COLUMNS;
    float width = area.width / CHOICE_COLUMNS, height = (area.height - TITLE_HEIGHT) / (float)rows;
    for (int i = 0; i < room->shelved_count; i++) {
        const crt_step *opening = &room->shelf[i]->opening;
        int row = i / CHOICE_COLUMNS, column = i % CHOICE_COLUMNS;
        crt_rect tile = {area.x + (float)column * width, area.y + TITLE_HEIGHT + (float)row * height,
                         width - 5, height - 5};
        crt_touch touch = crt_ui_touch(ui, (crt_widget){room, FIRST_CHOICE + i}, tile,
                                       &(crt_hint){.title = opening->title.text, .help = opening->text.text});
        if (touch.pressed)
            wish(room, i, 0);
        crt_draw_box(&ui->canvas, tile,
                     (crt_finish){.colour = touch.hovered ? CRT_FAINT_INK : CRT_CARD_LINE, .radius = 4});
        crt_short_text number;
        snprintf(number.text, sizeof number.text, "%d", i + 1);
        float y = crt_rect_mid_y(tile);
        crt_draw_text(&ui->canvas, tile.x + 15, y, (crt_type){.size = 14, .colour = CRT_AMBER}, number.text);
        crt_draw_text(&ui->canvas, tile.x + 30, y,
                      (crt_type){CRT_TEXT_SIZE, CRT_IVORY, CRT_LEFT, .max_width = tile.width - 33},
                      opening->title.text);
    }
}

/* Takes the button's room from the right-hand end of `row`. */
static bool button(crt_classroom *room, crt_ui *ui, crt_rect *row, int part, const char *legend,
                   crt_hint hint) {
    float width = crt_text_width(&ui->canvas, caption_type(0, CRT_LEFT), legend) + 18;
    row->width -= width + 3;
    crt_key_cap cap = {
        {crt_rect_right(*row) + 3, row->y, width, row->height}, legend, false, part == NEXT ? 0x1F7396FF : 0};
    return crt_button(ui, (crt_widget){room, part}, cap, hint);
}

static void draw_navigation(crt_classroom *room, crt_ui *ui, crt_rect row) {
    const crt_lesson *lesson = room->shelf[room->chosen];
    int step = room->step_index;
    bool is_last = step + 1 == lesson->step_count;
    if (button(room, ui, &row, NEXT, is_last ? "DONE" : "NEXT",
               (crt_hint){.title = "Next", .help = "Goes on; so does the right arrow key"}) ||
        pressed_key(ui, CRT_KEY_RIGHT))
        wish(room, is_last ? CRT_CHOOSING : room->chosen, step + 1);
    if (button(room, ui, &row, BACK, "BACK",
               (crt_hint){.title = "Back", .help = "Goes back; so does the left arrow key"}) ||
        pressed_key(ui, CRT_KEY_LEFT))
        wish(room, step == 0 ? CRT_CHOOSING : room->chosen, step - 1);
    if (button(room, ui, &row, RESTART, "RESTART",
               (crt_hint){.title = "Restart", .help = "Puts every control back as this step began"}))
        wish(room, room->chosen, step);
    if (button(room, ui, &row, LESSONS, "LESSONS", (crt_hint){.title = "Lessons", .help = "Chooses another"}))
        wish(room, CRT_CHOOSING, 0);
    crt_short_text place;
    snprintf(place.text, sizeof place.text, "%d/%d", step + 1, lesson->step_count);
    float y = crt_rect_mid_y(row);
    float used = crt_draw_text(&ui->canvas, row.x, y,
                               (crt_type){.size = 12, .colour = CRT_AMBER, .align = CRT_LEFT}, place.text) +
                 8;
    crt_text name;
    snprintf(name.text, sizeof name.text, room->step.secret ? "%s, seed %d" : "%s",
             lesson->opening.title.text, lesson->seed);
    crt_draw_text(&ui->canvas, row.x + used, y,
                  (crt_type){12, CRT_CARD_DIM, CRT_LEFT, .max_width = row.width - used - 4}, name.text);
}

/* In the largest type that fits. */
static void draw_prose(crt_canvas *canvas, crt_rect area, crt_colour colour, const char *text) {
    crt_type type = {.size = LARGEST_TEXT, .align = CRT_LEFT, .max_width = area.width};
    float width;
    while (type.size > SMALLEST_TEXT &&
           (float)crt_draw_paragraph(canvas, 0, 0, type, text, &width) * crt_line_height(type) > area.height)
        type.size -= 0.5F;
    type.colour = colour;
    crt_draw_paragraph(canvas, area.x, area.y + crt_line_height(type) / 2, type, text, &width);
}

static void draw_turn(crt_classroom *room, crt_ui *ui, crt_rect row, int index) {
    const crt_turn *turn = &room->step.turns[index];
    crt_control control = crt_turn_control(turn, &room->step.bench, &room->rows[index]);
    control.defaults =
        (const char *)&room->shelf[room->chosen]->steps[room->step_index].bench + turn->row.offset;
    double before = crt_control_value(&control);
    float y = crt_rect_mid_y(row), label_width = 0.3F * row.width;
    crt_draw_text(&ui->canvas, row.x, y,
                  (crt_type){CRT_TEXT_SIZE, HIGHLIGHT, CRT_LEFT, .max_width = label_width}, turn->label.text);
    crt_rect field = {row.x + label_width, y - BUTTON_HEIGHT / 2, row.width - label_width, BUTTON_HEIGHT};
    int count = crt_control_detents(&control);
    if (control.param->kind == CRT_CHOICE && count <= MOST_BUTTONS) {
        const char *legends[MOST_BUTTONS + 1] = {0};
        for (int i = 0; i < count; i++)
            legends[i] = control.param->choices[(int)control.low + i];
        crt_button_bank(ui, field, control, (int)control.low, (int)before, legends);
    } else {
        field.width -= VALUE_WIDTH;
        crt_slider(ui, field, control);
        crt_draw_text(&ui->canvas, crt_rect_right(row), y,
                      (crt_type){CRT_TEXT_SIZE, HIGHLIGHT, CRT_RIGHT, .max_width = VALUE_WIDTH},
                      crt_control_text(&control).text);
    }
    if (crt_control_value(&control) != before)
        crt_classroom_turn(room, turn);
}

static void draw_figure(const crt_classroom *room, crt_canvas *canvas, crt_rect row, int index) {
    const crt_measurand *figure = &room->step.figures[index];
    const crt_result *result = &room->results.of[index];
    bool secret = room->step.secret, has_law = figure->law.text[0];
    float y = crt_rect_mid_y(row), right = crt_rect_right(row), room_left = row.width - 1.8F * VALUE_WIDTH;
    crt_draw_box(canvas, (crt_rect){row.x, row.y, row.width, 1}, (crt_finish){.colour = CRT_CARD_LINE});
    crt_draw_text(canvas, row.x, y - (has_law ? 6.5F : 0),
                  (crt_type){CRT_TEXT_SIZE, CRT_IVORY, CRT_LEFT, .max_width = room_left}, figure->label.text);
    crt_draw_text(canvas, row.x, y + 7.5F, (crt_type){12, CRT_CARD_DIM, CRT_LEFT, .max_width = room_left},
                  figure->law.text);
    crt_type type = {.size = 15, .colour = CRT_IVORY, .align = CRT_RIGHT};
    if (!secret)
        crt_draw_text(canvas, right - VALUE_WIDTH, y, type,
                      crt_result_text(figure, result, result->predicted).text);
    type.colour = crt_result_agrees(result) ? AGREED : CRT_AMBER;
    crt_draw_text(canvas, right, y, type,
                  secret ? "?" : crt_result_text(figure, result, result->measured).text);
}

static void draw_bench(crt_classroom *room, crt_ui *ui, crt_rect area) {
    const crt_step *step = &room->step;
    float wanted = (float)step->turn_count * TURN_HEIGHT + (float)step->figure_count * FIGURE_HEIGHT;
    float squeeze = fminf((area.height - CAPTION_HEIGHT) / wanted, 1);
    crt_rect row = {area.x, area.y, area.width, TURN_HEIGHT * squeeze};
    for (int i = 0; i < step->turn_count; i++) {
        draw_turn(room, ui, row, i);
        row.y += row.height;
    }
    if (room->trouble.text[0]) {
        row.height = crt_rect_bottom(area) - row.y;
        draw_prose(&ui->canvas, row, CRT_AMBER, room->trouble.text);
        return;
    }
    float right = crt_rect_right(area), y = row.y + CAPTION_HEIGHT / 2;
    if (step->figure_count > 0 && !step->secret)
        crt_draw_text(&ui->canvas, right - VALUE_WIDTH, y, caption_type(CRT_CARD_DIM, CRT_RIGHT), "FORMULA");
    if (step->figure_count > 0)
        crt_draw_text(&ui->canvas, right, y, caption_type(CRT_CARD_DIM, CRT_RIGHT),
                      step->secret ? "TO FIND" : "MEASURED");
    row = (crt_rect){area.x, row.y + CAPTION_HEIGHT, area.width, FIGURE_HEIGHT * squeeze};
    for (int i = 0; i < step->figure_count; i++)
        draw_figure(room, &ui->canvas, crt_rect_moved(row, 0, (float)i * row.height), i);
}

/* Rings the widgets of one row, wherever the panel has drawn them in this pass. */
static void ring(crt_ui *ui, const crt_param *row) {
    vec2 least = {INFINITY, INFINITY}, most = {-INFINITY, -INFINITY};
    for (const crt_target *target = ui->targets.items; target < ui->targets.items + ui->targets.count;
         target++)
        if (target->widget.owner == row && target->widget.part >= 0) {
            glm_vec2_minv(least, (vec2){target->area.x, target->area.y}, least);
            glm_vec2_maxv(most, (vec2){crt_rect_right(target->area), crt_rect_bottom(target->area)}, most);
        }
    if (least[0] > most[0])
        return;
    crt_rect area = crt_rect_grown((crt_rect){least[0], least[1], most[0] - least[0], most[1] - least[1]}, 3);
    bool is_knob = fabsf(area.width - area.height) < 1;
    crt_draw_box(&ui->canvas, area,
                 (crt_finish){.colour = HIGHLIGHT, .radius = is_knob ? area.width / 2 : 6, .stroke = 2.5F});
}

static void ring_turn(crt_panel *panel, const crt_turn *turn) {
    if (turn->row.param == crt_bench_find("speed").param)
        ring(&panel->ui, crt_panel_transport(panel, "speed").param);
    for (const crt_param *row = turn->row.param; row; row = crt_params_find(row + 1, turn->key.text))
        ring(&panel->ui, row);
}

void crt_draw_lesson_card(void *classroom, crt_ui *ui, crt_rect area) {
    crt_classroom *room = classroom;
    crt_draw_box(&ui->canvas, area, (crt_finish){.colour = CRT_CARD});
    crt_draw_box(&ui->canvas, (crt_rect){area.x, area.y, area.width, 1},
                 (crt_finish){.colour = CRT_CARD_LINE});
    area = crt_rect_around(crt_rect_mid_x(area), crt_rect_mid_y(area),
                           CRT_MIN(area.width, WIDEST) - 2 * PADDING, area.height - 1.3F * PADDING);
    if (room->chosen == CRT_CHOOSING) {
        draw_choice(room, ui, area);
        return;
    }
    for (int i = 0; i < room->step.turn_count; i++)
        ring_turn(&room->session->panel, &room->step.turns[i]);
    float right_width = 0.44F * area.width, left_width = area.width - right_width - GUTTER;
    draw_bench(room, ui, (crt_rect){crt_rect_right(area) - right_width, area.y, right_width, area.height});
    crt_draw_text(&ui->canvas, area.x, area.y + 10,
                  (crt_type){16, CRT_AMBER, CRT_LEFT, .max_width = left_width}, room->step.title.text);
    crt_rect prose = {area.x, area.y + BUTTON_HEIGHT, left_width, area.height - 2 * BUTTON_HEIGHT - 2};
    draw_prose(&ui->canvas, prose, CRT_IVORY, room->step.text.text);
    draw_navigation(room, ui,
                    (crt_rect){area.x, crt_rect_bottom(area) - BUTTON_HEIGHT, left_width, BUTTON_HEIGHT});
}
