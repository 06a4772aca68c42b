#include "app/panel/panel.h"

#include "app/panel/keys.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const double MESSAGE_S = 1.2, MESSAGE_S_PER_LETTER = 0.05;

bool crt_panel_init(crt_panel *panel, const crt_settings *settings, crt_error *err) {
    panel->settings = panel->defaults = *settings;
    panel->ui.canvas.font = crt_font_create(err);
    return panel->ui.canvas.font != NULL;
}

void crt_panel_release(crt_panel *panel) {
    free(panel->ui.canvas.font);
    free(panel->ui.canvas.shapes.items);
}

void crt_panel_say(crt_panel *panel, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(panel->message.text, sizeof panel->message.text, format, arguments);
    va_end(arguments);
    panel->message_until_s =
        panel->ui.now_s + MESSAGE_S + MESSAGE_S_PER_LETTER * (double)strlen(panel->message.text);
}

void crt_panel_draw(crt_panel *panel, crt_size size, float density, double now_s) {
    crt_canvas *canvas = &panel->ui.canvas;
    crt_canvas_begin(canvas, size, density);
    panel->ui.now_s = now_s;
    panel->screen_px = (crt_rect){0, 0, (float)size.width_px, (float)size.height_px};
    const char *text = now_s < panel->message_until_s ? panel->message.text : panel->readings.diagnosis.text;
    float width = panel->screen_px.width / density, height = panel->screen_px.height / density;
    crt_type type = {.size = 16, .colour = 0xFFE0A0FF, .max_width = width - 40};
    crt_draw_paragraph(canvas, width / 2, height - 60, type, text, &width);
}

void crt_panel_handle(crt_panel *panel, crt_event event, double now_s) {
    panel->ui.now_s = now_s;
    if (event.kind == CRT_EVENT_KEY)
        crt_keys_press(panel, event.key);
}
