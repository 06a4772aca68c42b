#include "app/panel/canvas.h"

#include "base/numeric.h"
#include "base/text.h"

#include <stdio.h>
#include <string.h>

enum { ELLIPSIS = 0x2026 };
static const float CAPITAL_EM = 0.711F;

void crt_canvas_begin(crt_canvas *canvas, crt_size size, float scale) {
    canvas->size = size;
    canvas->scale = scale;
    canvas->shapes.count = 0;
    crt_font_make_room(canvas->font);
}

static void add(crt_canvas *canvas, crt_shape shape, crt_colour top, crt_colour bottom) {
    for (int i = 0; i < 4; i++) {
        shape.top[i] = crt_colour_part(top, i);
        shape.bottom[i] = crt_colour_part(bottom, i);
    }
    canvas->out_of_memory |= !crt_array_push(&canvas->shapes, shape);
}

static void add_box(crt_canvas *canvas, crt_rect rect_px, crt_finish finish) {
    float scale = canvas->scale;
    crt_shape shape = {
        .centre_px = {crt_rect_mid_x(rect_px), crt_rect_mid_y(rect_px)},
        .half_px = {rect_px.width / 2, rect_px.height / 2},
        .axis = {1, 0},
        .radius_px = CRT_MIN(finish.radius * scale, CRT_MIN(rect_px.width, rect_px.height) / 2),
        .softness_px = CRT_MAX(finish.blur * scale, 1),
        .stroke_px = finish.stroke > 0 ? CRT_MAX(roundf(finish.stroke * scale), 1) : 0,
        .bevel_px = finish.bevel > 0 ? CRT_MAX(finish.bevel * scale, 1) : 0,
        .relief = finish.relief,
        .ribs = finish.ribs,
        .grain = finish.grain,
    };
    if (finish.angle != 0)
        glm_vec2_rotate(shape.axis, finish.angle, shape.axis);
    add(canvas, shape, finish.colour, finish.lower ? finish.lower : finish.colour);
}

/* A thin line keeps its width wherever it falls; anything wider keeps both its edges. */
static void snap(float *start_px, float *length_px) {
    float start = roundf(*start_px);
    *length_px = CRT_MAX(*length_px < 4 ? roundf(*length_px) : roundf(*start_px + *length_px) - start, 1);
    *start_px = start;
}

void crt_draw_box(crt_canvas *canvas, crt_rect rect, crt_finish finish) {
    if (rect.width <= 0 || rect.height <= 0)
        return;
    crt_rect rect_px = crt_rect_scaled(rect, canvas->scale);
    if (finish.angle == 0 && finish.blur == 0) {
        snap(&rect_px.x, &rect_px.width);
        snap(&rect_px.y, &rect_px.height);
    }
    add_box(canvas, rect_px, finish);
}

void crt_draw_disc(crt_canvas *canvas, float x, float y, float radius, crt_finish finish) {
    finish.radius = radius;
    add_box(canvas, crt_rect_scaled(crt_rect_around(x, y, 2 * radius, 2 * radius), canvas->scale), finish);
}

void crt_draw_line(crt_canvas *canvas, vec2 from, vec2 to, float width, crt_colour colour) {
    vec2 middle, run;
    glm_vec2_lerp(from, to, 0.5F, middle);
    glm_vec2_sub(to, from, run);
    crt_rect rect = crt_rect_around(middle[0], middle[1], glm_vec2_norm(run) + width, width);
    add_box(canvas, crt_rect_scaled(rect, canvas->scale),
            (crt_finish){.colour = colour, .radius = width / 2, .angle = atan2f(run[1], run[0])});
}

/* Reads a character, and gives the distance to the next. */
static float step(const crt_canvas *canvas, crt_type type, const char **text, int *character) {
    *character = crt_utf8_next(text);
    const char *rest = *text;
    int next = crt_utf8_next(&rest);
    return (crt_font_advance(canvas->font, type.face, *character, next) + (next ? type.tracking : 0)) *
           type.size;
}

/* The end of as much of the text as fits in `room`, which is at least one character. */
static const char *fit(const crt_canvas *canvas, crt_type type, const char *text, float room, float *width) {
    *width = 0;
    for (int character; *text;) {
        const char *next = text;
        float advance = step(canvas, type, &next, &character);
        if (*width > 0 && *width + advance > room)
            break;
        *width += advance;
        text = next;
    }
    return text;
}

float crt_text_width(const crt_canvas *canvas, crt_type type, const char *text) {
    float width;
    fit(canvas, type, text, INFINITY, &width);
    return width;
}

static void add_glyph(crt_canvas *canvas, float x, float y, crt_type type, int character) {
    float em_px = type.size * canvas->scale, pen_px = x * canvas->scale, whole_px = floorf(pen_px);
    float baseline_px = roundf(y * canvas->scale + roundf(CAPITAL_EM * em_px) / 2);
    crt_glyph glyph = crt_font_glyph(canvas->font, type.face, character, em_px, pen_px - whole_px);
    vec2 half = {(float)glyph.width / 2, (float)glyph.height / 2};
    crt_shape shape = {
        .centre_px = {whole_px + (float)glyph.left + half[0], baseline_px + (float)glyph.top + half[1]},
        .half_px = {half[0], half[1]},
        .axis = {1, 0},
        .atlas_px = {glyph.atlas_x, glyph.atlas_y},
        .is_glyph = 1};
    if (glyph.width > 0 && type.colour)
        add(canvas, shape, type.colour, type.colour);
}

float crt_draw_text(crt_canvas *canvas, float x, float y, crt_type type, const char *text) {
    float width;
    const char *end = fit(canvas, type, text, type.max_width > 0 ? type.max_width : INFINITY, &width);
    if (*end) {
        float ellipsis = crt_font_advance(canvas->font, type.face, ELLIPSIS, 0) * type.size;
        end = fit(canvas, type, text, type.max_width - ellipsis, &width);
        width += ellipsis;
    }
    x -= width * (const float[]){[CRT_CENTRE] = 0.5F, [CRT_LEFT] = 0, [CRT_RIGHT] = 1}[type.align];
    for (int character; text < end;) {
        float advance = step(canvas, type, &text, &character);
        add_glyph(canvas, x, y, type, character);
        x += advance;
    }
    if (*end)
        add_glyph(canvas, x, y, type, ELLIPSIS);
    return width;
}

int crt_draw_paragraph(crt_canvas *canvas, float x, float y, crt_type type, const char *text, float *width) {
    float room = type.max_width, line_width;
    type.max_width = *width = 0;
    int count = 0;
    for (; *text; count++) {
        const char *end = fit(canvas, type, text, room, &line_width), *space = end;
        while (*end && space > text && *space != ' ')
            space--;
        end = space > text ? space : end;
        crt_text line;
        snprintf(line.text, sizeof line.text, "%.*s", (int)(end - text), text);
        line_width = crt_draw_text(canvas, x, y + (float)count * crt_line_height(type), type, line.text);
        *width = CRT_MAX(*width, line_width);
        text = end + strspn(end, " ");
    }
    return count;
}

crt_rect crt_shape_bounds(const crt_shape *shape) {
    float along = shape->half_px[0] + shape->softness_px / 2,
          across = shape->half_px[1] + shape->softness_px / 2;
    float cosine = fabsf(shape->axis[0]), sine = fabsf(shape->axis[1]);
    return crt_rect_around(shape->centre_px[0], shape->centre_px[1], 2 * (cosine * along + sine * across),
                           2 * (sine * along + cosine * across));
}

bool crt_shape_touches(const crt_shape *shape, crt_rect area_px) {
    crt_rect bounds = crt_shape_bounds(shape);
    if (!crt_rects_overlap(bounds, area_px))
        return false;
    if (shape->stroke_px == 0 || shape->axis[1] != 0)
        return true;
    float corner_px = 0.3F * CRT_MAX(shape->radius_px - shape->stroke_px, 0); /* 1 - cos 45° */
    crt_rect hollow = crt_rect_grown(bounds, -shape->stroke_px - shape->softness_px - corner_px);
    return !crt_rect_holds(hollow, area_px.x, area_px.y) ||
           !crt_rect_holds(hollow, crt_rect_right(area_px), crt_rect_bottom(area_px));
}
