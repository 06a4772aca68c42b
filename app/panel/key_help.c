#include "app/panel/parts.h"

#include <stdio.h>
#include <string.h>

static const float LINE_HEIGHT = 26, COLUMN_WIDTH = 300, KEYS_WIDTH = 112, PADDING = 18;
static const float CAP_HEIGHT = 21, CAP_GAP = 4, LEGEND_GAP = 16;
static const crt_type EFFECT = {.size = 14, .colour = CRT_IVORY, .align = CRT_LEFT};
static const crt_type REMARK = {.size = CRT_TEXT_SIZE, .colour = CRT_CARD_DIM};

/* clang-format off */
static const crt_key_help overview[] = {
    {"i  I", "Intensity down, up"}, {"o  O", "Focus down, up"}, {"−  +", "Gain down, up"},
    {"t  T", "Time/div down, up"}, {"m", "Next mode"}, {"p", "Next phosphor"}, {"g", "Graticule"},
    {"a", "Auto set"}, {"n", "Reset a single sweep"}, {"c", "Cursors"}, {"d", "Physics drawer"},
    {"x", "Inside the tube"},
    {"[  ]", "Select a control"}, {"Up  Down", "Turn it; Shift for fine"}, {"Enter", "Press it"},
    {"Backspace", "Reset it (or double-click)"},
    {"Space", "Pause"}, {"Left  Right", "Back or forward 5 s"}, {"Home", "To the start"}, {",  .", "Slower, faster"},
    {"l", "Loop"}, {"v", "Sound on, off"}, {"r", "Record"}, {"s", "Screenshot"}, {"w", "Save a preset"},
    {"Tab", "Only the screen"}, {"f  F11", "Full screen"}, {"?", "These keys"}, {"Esc", "Close, or leave full screen"},
    {"q", "Quit"},
};
/* clang-format on */

/* Each word of `keys` on a key cap, from `x` on. Returns their width, and only measures unless `shown`. */
static float draw_key_caps(crt_canvas *canvas, float x, float y, const char *keys, bool shown) {
    crt_type type = {.size = CRT_TEXT_SIZE, .colour = CRT_INK};
    crt_short_text key;
    float taken = 0;
    for (int length; sscanf(keys, "%63s%n", key.text, &length) == 1; keys += length) {
        float width = fmaxf(crt_text_width(canvas, type, key.text) + 10, CAP_HEIGHT);
        if (shown) {
            crt_draw_box(canvas, (crt_rect){x + taken, y - CAP_HEIGHT / 2, width, CAP_HEIGHT},
                         (crt_finish){CRT_IVORY, CRT_FACE, .radius = 3.5F, .bevel = 1.5F, .relief = 0.3F});
            crt_draw_text(canvas, x + taken + width / 2, y - 0.5F, type, key.text);
        }
        taken += width + CAP_GAP;
    }
    return taken;
}

/* The instrument's keys that a scene has taken need Ctrl. */
static crt_key_help as_reached(const crt_panel *panel, crt_key_help line) {
    bool is_letter = !line.keys[1] && strchr(panel->helm.letters, line.keys[0]);
    bool is_arrows = strncmp(line.keys, "Left", 4) == 0;
    crt_key_help reached = line;
    if (crt_helm_has_keys(panel) && (is_letter || is_arrows))
        snprintf(reached.keys, sizeof reached.keys, "Ctrl %.18s", line.keys);
    return reached;
}

/* In two columns, from the line at `y` on. Returns the next line's. */
static float draw_columns(crt_panel *panel, float left, float y, const crt_key_help *lines, size_t count) {
    size_t rows = (count + 1) / 2;
    for (size_t i = 0; i < count; i++) {
        float x = left + (i < rows ? 0 : COLUMN_WIDTH),
              line_y = y + (float)(i < rows ? i : i - rows) * LINE_HEIGHT;
        float width = draw_key_caps(&panel->ui.canvas, x, line_y, as_reached(panel, lines[i]).keys, true);
        crt_draw_text(&panel->ui.canvas, x + fmaxf(KEYS_WIDTH, width + CAP_GAP), line_y, EFFECT,
                      lines[i].effect);
    }
    return y + (float)rows * LINE_HEIGHT;
}

void crt_draw_keys(crt_panel *panel, crt_rect window) {
    crt_ui *ui = &panel->ui;
    crt_key_help driving[CRT_MOST_HELM_KEYS];
    size_t count = crt_helm_has_keys(panel) ? crt_helm_list_keys(&panel->helm, driving) : 0;
    size_t rows = 1 + (CRT_COUNT(overview) + 1) / 2 + (count ? 1 + (count + 1) / 2 : 0);
    crt_rect card = crt_rect_around(window.width / 2, window.height / 2, 2 * COLUMN_WIDTH + PADDING,
                                    (float)rows * LINE_HEIGHT + 2 * PADDING);
    float left = card.x + PADDING, y = card.y + PADDING + LINE_HEIGHT / 2;
    crt_draw_card(ui, card);
    if (count > 0) {
        crt_draw_text(&ui->canvas, crt_rect_mid_x(card), y - 4, REMARK,
                      "This scene takes these keys. With Ctrl they work the instrument.");
        y = draw_columns(panel, left, y + LINE_HEIGHT, driving, count) + 6;
    }
    crt_draw_text(
        &ui->canvas, crt_rect_mid_x(card), y - 4, REMARK,
        "Drag or scroll a knob to turn it. Drop a sound, drawing, model, WAD, laser show or preset here.");
    draw_columns(panel, left, y + LINE_HEIGHT, overview, CRT_COUNT(overview));
    if (ui->event.kind == CRT_EVENT_PRESS && !ui->held.owner)
        panel->keys_shown = false;
}

static float draw_entry(crt_canvas *canvas, float x, float y, crt_key_help line, bool shown) {
    float caps = draw_key_caps(canvas, x, y, line.keys, shown) + 2;
    if (shown)
        crt_draw_text(canvas, x + caps, y, EFFECT, line.effect);
    return caps + crt_text_width(canvas, EFFECT, line.effect) + LEGEND_GAP;
}

/* One line along the top, with as many of the keys as fit, and the way to the rest. */
void crt_draw_helm_legend(crt_panel *panel, crt_rect screen) {
    static const crt_key_help more = {"?", "More"};
    crt_canvas *canvas = &panel->ui.canvas;
    if (!crt_helm_has_keys(panel) || panel->ui.now_s >= panel->helm.legend_until_s || panel->cursors.shown ||
        panel->inside)
        return;
    crt_key_help lines[CRT_MOST_HELM_KEYS + 1];
    size_t count = crt_helm_list_keys(&panel->helm, lines), shown = 0;
    float width = draw_entry(canvas, 0, 0, more, false);
    for (; shown < count; shown++) {
        float wider = width + draw_entry(canvas, 0, 0, lines[shown], false);
        if (wider > screen.width - 2 * PADDING)
            break;
        width = wider;
    }
    lines[shown++] = more;
    crt_rect slip = crt_rect_around(crt_rect_mid_x(screen), screen.y + 30, width + 4, CAP_HEIGHT + 12);
    crt_draw_box(canvas, slip, (crt_finish){.colour = CRT_SLIP, .radius = 6});
    float x = slip.x + 2 + LEGEND_GAP / 2;
    for (size_t i = 0; i < shown; i++)
        x += draw_entry(canvas, x, crt_rect_mid_y(slip), lines[i], true);
}
