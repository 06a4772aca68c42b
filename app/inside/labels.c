/* The names of the tube's parts, in a row above it and a row below, with a leader to each. */
#include "app/inside/model.h"
#include "app/inside/parts.h"

#include "base/numeric.h"
#include "sim/tube.h"

#include <ctype.h>
#include <stdlib.h>

static const float LEADER = 13, LINE = 14, SPACING = 12, EDGE = 8;
enum { MOST_LABELS = 5 };

typedef struct label {
    const char *name;
    crt_short_text detail;
    crt_colour colour;
    vec2 anchor;
    float x, half_width;
} label;

typedef struct row {
    const crt_inside *inside;
    crt_canvas *canvas;
    float side; /* 1 above the tube, and -1 below. */
    label labels[MOST_LABELS];
    int count;
} row;

static void see(const crt_inside *inside, const vec3 place, vec2 at) {
    vec3 seen;
    crt_camera_see(&inside->camera, place, seen);
    glm_vec2_divs(seen, inside->layout.scale, at);
}

/* A live figure is given room for its widest, so that the row stands still. */
static void add(row *line, const char *name, crt_short_text detail, crt_colour colour, const vec3 place) {
    label added = {.name = name, .detail = detail, .colour = colour};
    see(line->inside, place, added.anchor);
    float detail_width = crt_text_width(line->canvas, crt_note_type(0, CRT_LEFT),
                                        colour == CRT_IVORY ? detail.text : "±888 mT");
    added.half_width =
        fmaxf(crt_text_width(line->canvas, crt_caption_type(0, CRT_LEFT), name), detail_width) / 2;
    added.x = added.anchor[0];
    if (crt_rect_holds(line->inside->layout.tube, added.anchor[0], added.anchor[1]))
        line->labels[line->count++] = added;
}

static int by_x(const void *a, const void *b) {
    float difference = ((const label *)a)->x - ((const label *)b)->x;
    return CRT_ORDER_OF(difference, 0);
}

/* Neighbours push each other apart, and the edges push them in. */
static void spread(row *line) {
    crt_rect area = line->inside->layout.tube;
    label *labels = line->labels;
    qsort(labels, line->count, sizeof *labels, by_x);
    for (int round = 0; round < 8 * line->count; round++)
        for (int i = 0; i < line->count; i++) {
            float overlap = i == 0 ? 0
                                   : labels[i - 1].x + labels[i - 1].half_width + SPACING -
                                         (labels[i].x - labels[i].half_width);
            if (overlap > 0) {
                labels[i - 1].x -= overlap / 2;
                labels[i].x += overlap / 2;
            }
            labels[i].x = glm_clamp(labels[i].x, area.x + EDGE + labels[i].half_width,
                                    crt_rect_right(area) - EDGE - labels[i].half_width);
        }
}

/* How far up or down the glass reaches, between two places across the view. */
static float outline_y(const row *line, float left, float right, float y) {
    enum { SLICES = 32, ACROSS = 9 };
    const crt_geometry *tube = &line->inside->tube;
    for (int slice = 0; slice <= SLICES; slice++) {
        vec3 section;
        float z = tube->base_z * (float)slice / SLICES;
        crt_envelope_at(tube, z, section);
        if (tube->deflector == CRT_YOKE && fabsf(z - tube->field_z[CRT_Y]) < tube->field_length / 2)
            glm_vec2_fill(section, crt_coil_radius(tube, CRT_Y));
        for (int i = 0; i < ACROSS; i++) {
            float across = 2 * (float)i / (ACROSS - 1) - 1;
            float up = glm_lerp(sqrtf(1 - across * across), 1, section[2]);
            vec2 at;
            see(line->inside, (vec3){across * section[CRT_X], line->side * up * section[CRT_Y], z}, at);
            if (at[0] > left && at[0] < right && line->side * (y - at[1]) > 0)
                y = at[1];
        }
    }
    return y;
}

static void draw_row(row *line) {
    crt_rect area = line->inside->layout.tube;
    spread(line);
    for (const label *it = line->labels; it < line->labels + line->count; it++) {
        float half_height = it->detail.text[0] ? LINE : LINE / 2;
        float y = outline_y(line, it->x - it->half_width, it->x + it->half_width, it->anchor[1]) -
                  line->side * (LEADER + half_height);
        y = glm_clamp(y, area.y + EDGE + half_height, crt_rect_bottom(area) - half_height);
        crt_draw_line(line->canvas, (float *)it->anchor, (vec2){it->x, y + line->side * (half_height + 1)},
                      0.9F, CRT_WITH_ALPHA(it->colour, 0x90));
        crt_draw_disc(line->canvas, it->anchor[0], it->anchor[1], 1.7F, (crt_finish){.colour = it->colour});
        y += LINE / 2 - half_height;
        crt_draw_text(line->canvas, it->x, y, crt_caption_type(it->colour, CRT_CENTRE), it->name);
        crt_draw_text(line->canvas, it->x, y + LINE,
                      crt_note_type(it->colour == CRT_IVORY ? CRT_CARD_DIM : it->colour, CRT_CENTRE),
                      it->detail.text);
    }
}

/* Now, or the furthest that it goes when it is too fast to follow. */
static crt_short_text drive_text(const crt_inside *inside, int axis) {
    const crt_waveforms *waves = inside->waves;
    double div = crt_point_div(&waves->now[CRT_REACHED], axis), peak_div = 0;
    for (int i = 0; i < CRT_KEPT_POINTS; i++)
        peak_div = fmax(peak_div, fabsf(crt_point_div(&waves->past[CRT_REACHED][i], axis)));
    double drive =
        (waves->followable ? fabs(div) : peak_div) * CRT_MM_PER_DIV / inside->tube.mm_per_drive[axis];
    bool is_yoke = inside->tube.deflector == CRT_YOKE;
    const char *unit = is_yoke ? "mT" : "V";
    if (!waves->followable)
        return crt_phrase("%g %s peak", drive < 0.005 ? 0 : crt_significant(drive, 2), unit);
    return crt_phrase("%s%.*f %s", div < 0 ? "−" : "+", is_yoke ? 2 : drive < 100, drive, unit);
}

static void add_deflector(row *line, int axis) {
    static const char *const names[2][2] = {{"X PLATES", "Y PLATES"}, {"X COILS", "Y COILS"}};
    const crt_geometry *tube = &line->inside->tube;
    vec3 place = {0, 0, tube->field_z[axis]};
    if (tube->deflector == CRT_YOKE) {
        glm_vec2_rotate((vec2){-crt_coil_radius(tube, axis), 0}, axis == CRT_X ? 0.75F : -0.9F, place);
    } else {
        place[axis] = line->side * tube->gap / 2;
        place[!axis] = -tube->plate_width / 2;
    }
    crt_geometry_turn(tube, place);
    add(line, names[tube->deflector][axis], drive_text(line->inside, axis), CRT_AXIS_COLOUR(axis), place);
}

static crt_short_text phosphor_text(const crt_settings *settings) {
    crt_short_text text =
        crt_phrase("%s phosphor", settings->phosphor ? crt_phosphor_names[settings->phosphor] : "ideal");
    text.text[0] = (char)toupper(text.text[0]);
    return text;
}

void crt_draw_tube_labels(const crt_inside *inside, crt_canvas *canvas) {
    const crt_geometry *tube = &inside->tube;
    float gun_z = tube->cathode_z, funnel_z = 0.55F * tube->neck_end_z;
    vec3 funnel;
    crt_envelope_at(tube, funnel_z, funnel);

    row above = {.inside = inside, .canvas = canvas, .side = 1};
    add(&above, "CATHODE", crt_phrase("heated"), CRT_IVORY, (vec3){0, 3, gun_z - 2});
    add(&above, "FOCUS", crt_phrase("lens"), CRT_IVORY,
        (vec3){0, CRT_GUN_RADIUS, gun_z + (CRT_FOCUS_START + CRT_FOCUS_END) / 2});
    add_deflector(&above, CRT_Y);
    add(&above, "GLASS ENVELOPE", crt_phrase("vacuum inside"), CRT_IVORY, (vec3){0, funnel[CRT_Y], funnel_z});
    draw_row(&above);

    row below = {.inside = inside, .canvas = canvas, .side = -1};
    add(&below, "GRID", crt_phrase("brightness"), CRT_IVORY, (vec3){-4, 2.2F - CRT_GUN_RADIUS, gun_z});
    add(&below, "ANODE", crt_phrase("+%s", crt_quantity_format(inside->settings->anode_v, "V", 4).text),
        CRT_IVORY, (vec3){-4, 1 - CRT_GUN_RADIUS, tube->anode_z - 9});
    add_deflector(&below, CRT_X);
    add(&below, "SCREEN", phosphor_text(inside->settings), CRT_IVORY,
        (vec3){0.7F * tube->half_screen[CRT_X], -tube->half_screen[CRT_Y] - 3, 0});
    draw_row(&below);
}
