/* The widgets that turn. Angles run clockwise from straight up. */
#include "app/panel/widgets.h"

#include <stdio.h>
#include <string.h>

enum { KNOB_TICKS = 11 };
static const float KNOB_RADIUS = 15, KNOB_SWING = 1.5F * GLM_PIf, DIAL_SWING = 1.8F * GLM_PIf;
static const float DRAG_FOR_WHOLE_TRAVEL = 220;
static const float NUMERALS_BEYOND = 16, ARC_BEYOND = 27, UNIT_BEYOND = 40; /* From a dial's edge. */

static void towards(vec2 centre, float angle, float distance, vec2 point) {
    glm_vec2_rotate((vec2){0, -distance}, angle, point);
    glm_vec2_add(centre, point, point);
}

static void draw_ray(crt_ui *ui, vec2 centre, float angle, const vec2 reach, float width, crt_colour colour) {
    vec2 from, to;
    towards(centre, angle, reach[0], from);
    towards(centre, angle, reach[1], to);
    crt_draw_line(&ui->canvas, from, to, width, colour);
}

static void draw_knob(crt_ui *ui, vec2 centre, float radius, float angle, crt_colour cap, bool hovered) {
    crt_canvas *canvas = &ui->canvas;
    float x = centre[0], y = centre[1], grip = 0.86F * radius, top = 0.62F * radius;
    crt_draw_disc(canvas, x + 0.14F * radius, y + 0.26F * radius, 0.98F * radius,
                  (crt_finish){.colour = 0x140E0678, .blur = 0.55F * radius});
    crt_draw_disc(canvas, x, y, radius, (crt_finish){0x403C39FF, 0x211F1DFF, .bevel = 1.4F, .relief = 0.25F});
    crt_draw_disc(canvas, x, y, grip,
                  (crt_finish){0x4E4A46FF, 0x383533FF, .bevel = 0.36F * radius, .relief = 0.24F,
                               .ribs = roundf(10 + 0.6F * radius), .angle = angle});
    crt_draw_disc(canvas, x, y, top + 1, (crt_finish){.colour = 0x191715FF});
    crt_draw_disc(canvas, x, y, top, (crt_finish){.colour = cap, .bevel = 1.6F, .relief = 0.4F});
    crt_draw_disc(canvas, x, y, top,
                  (crt_finish){.colour = hovered ? 0xFFFFFF70 : 0xFFFFFF38, .lower = 0xFFFFFF00});
    float width = 1.2F + 0.04F * radius;
    draw_ray(ui, centre, angle, (vec2){0.15F * radius, top - width / 2}, width, 0x1E1B18FF);
    draw_ray(ui, centre, angle, (vec2){top + width, radius - width / 2}, width, CRT_IVORY);
}

static double dragged_travel(const crt_ui *ui) {
    return (ui->drag[0] - ui->drag[1]) / DRAG_FOR_WHOLE_TRAVEL;
}

void crt_knob(crt_ui *ui, float x, float y, crt_control control, crt_colour cap, const char *legend) {
    vec2 centre = {x, y};
    crt_hint hint = crt_hint_for(&control);
    float side = 2 * KNOB_RADIUS + 10;
    crt_touch touch =
        crt_ui_touch(ui, (crt_widget){control.param, 0}, crt_rect_around(x, y, side, side), &hint);
    crt_ui_turn(ui, &control, touch, dragged_travel(ui));
    crt_legend(ui, x, y - KNOB_RADIUS - 15, legend ? legend : hint.title);
    for (int tick = 0; tick < KNOB_TICKS; tick++)
        draw_ray(ui, centre, KNOB_SWING * ((float)tick / (KNOB_TICKS - 1) - 0.5F),
                 (vec2){KNOB_RADIUS + 3, KNOB_RADIUS + (tick % 5 ? 4.6F : 6.4F)}, 1.1F, CRT_INK);
    float angle = KNOB_SWING * ((float)crt_control_travel(&control) - 0.5F);
    draw_knob(ui, centre, KNOB_RADIUS, angle, cap, touch.hovered || touch.held);
}

static float dial_angle(double travel) {
    return DIAL_SWING * (0.5F - (float)travel);
}

/* How many thousands below the base unit a step is printed: 200 µs is ".2" on the scale of ms. */
static int dial_range(double value) {
    return (int)fmax(ceil(-log10(value * 10.001) / 3), 0);
}

static crt_colour range_ink(int range) {
    return (const crt_colour[]){CRT_INK, CRT_RED_INK, CRT_BLUE_INK}[range % 3];
}

/* The bracket round one range's numerals, and its unit. */
static void draw_range(crt_ui *ui, vec2 centre, float radius, const vec2 angles, int range,
                       const char *unit) {
    int pieces = (int)ceilf(fabsf(angles[1] - angles[0]) / 0.12F);
    for (int i = 0; i < pieces; i++) {
        vec2 from, to;
        towards(centre, glm_lerp(angles[0], angles[1], (float)i / (float)pieces), radius + ARC_BEYOND, from);
        towards(centre, glm_lerp(angles[0], angles[1], (float)(i + 1) / (float)pieces), radius + ARC_BEYOND,
                to);
        crt_draw_line(&ui->canvas, from, to, 1.2F, range_ink(range));
    }
    for (int end = 0; end < 2; end++)
        draw_ray(ui, centre, angles[end], (vec2){radius + ARC_BEYOND - 3, radius + ARC_BEYOND}, 1.2F,
                 range_ink(range));
    /* The unit stands towards a corner, where there is room. */
    float middle = (angles[0] + angles[1]) / 2, corner = (floorf(middle / GLM_PI_2f) + 0.5F) * GLM_PI_2f;
    vec2 place;
    towards(centre, glm_clamp(corner, angles[1], angles[0]), radius + UNIT_BEYOND, place);
    crt_short_text one = crt_quantity_format(pow(1000, -range), unit, 1);
    crt_draw_text(&ui->canvas, place[0], place[1],
                  (crt_type){.size = 13, .colour = range_ink(range), .face = CRT_TYPE_LEGEND},
                  one.text + strlen("1 "));
}

static void draw_dial_scale(crt_ui *ui, vec2 centre, float radius, const crt_control *control) {
    int gaps = crt_control_detents(control) - 1, range_start = 0;
    for (int i = 0; i <= gaps; i++) {
        double travel = (double)i / gaps, value = crt_control_value_at(control, travel);
        int range = dial_range(value);
        char numeral[16];
        snprintf(numeral, sizeof numeral, "%g", value * pow(1000, range));
        vec2 place;
        towards(centre, dial_angle(travel), radius + NUMERALS_BEYOND, place);
        crt_draw_text(
            &ui->canvas, place[0], place[1],
            (crt_type){.size = CRT_LEGEND_SIZE, .colour = range_ink(range), .face = CRT_TYPE_LEGEND},
            numeral + (numeral[0] == '0'));
        draw_ray(ui, centre, dial_angle(travel), (vec2){radius + 3, radius + 6.5F}, 1.2F, range_ink(range));
        if (i < gaps && dial_range(crt_control_value_at(control, (i + 1.0) / gaps)) == range)
            continue;
        draw_range(ui, centre, radius,
                   (vec2){dial_angle((range_start - 0.38) / gaps), dial_angle((i + 0.38) / gaps)}, range,
                   crt_param_unit(control->param));
        range_start = i + 1;
    }
}

void crt_dial(crt_ui *ui, float x, float y, float radius, crt_control control, crt_colour cap) {
    vec2 centre = {x, y}, offset;
    crt_hint hint = crt_hint_for(&control);
    float side = 2 * (radius + ARC_BEYOND);
    crt_touch touch =
        crt_ui_touch(ui, (crt_widget){control.param, 0}, crt_rect_around(x, y, side, side), &hint);
    glm_vec2_sub(ui->pointer, centre, offset);
    float beyond = glm_vec2_norm(offset) - radius;
    if (touch.clicked && beyond > 3 && beyond < ARC_BEYOND) { /* On a numeral. */
        crt_control_turn_to(&control, 0.5 - atan2f(offset[0], -offset[1]) / DIAL_SWING);
        touch.reset = false;
    }
    touch.steps = -touch.steps;
    crt_ui_turn(ui, &control, touch, -dragged_travel(ui));
    draw_dial_scale(ui, centre, radius, &control);
    draw_knob(ui, centre, radius, dial_angle(crt_control_travel(&control)), cap, touch.hovered || touch.held);
}
