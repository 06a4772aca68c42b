/* What moves inside the tube: the beam, its spot, and the charge or field that bends it. */
#include "app/inside/model.h"
#include "app/inside/parts.h"

#include "base/numeric.h"
#include "sim/tube.h"

static const crt_colour POSITIVE = 0xFF5A3CFF, NEGATIVE = 0x3C8CFFFF, HEATER = 0xFF7A28FF, CORE = 0xE8F8FFFF;
static const float THROUGH_METAL = 0.45F, PAINT_LIFT = 0.25F;
enum { FINE_STEPS = 16, FAN_STEPS = 3, FAN_RAYS = 44, MOST_CHARGES = 4 };

typedef struct scene {
    const crt_geometry *tube;
    const crt_camera *camera;
    crt_ink *ink;
    float scale; /* Pixels to a unit of line width, which grows a little as the camera closes in. */
} scene;

static void see(const scene *view, const vec3 along_electrodes, vec3 seen) {
    vec3 place = {along_electrodes[0], along_electrodes[1], along_electrodes[2]};
    crt_geometry_turn(view->tube, place);
    crt_camera_see(view->camera, place, seen);
}

static void line(const scene *view, const vec3 from, const vec3 to, crt_nib nib) {
    vec3 ends[2];
    see(view, from, ends[0]);
    see(view, to, ends[1]);
    crt_ink_line(view->ink, ends[0], ends[1], nib);
}

static void dot(const scene *view, const vec3 place, crt_nib nib) {
    vec3 seen;
    see(view, place, seen);
    crt_ink_dot(view->ink, seen, nib);
}

static void spot_of(const crt_beam_point *point, vec2 spot_mm) {
    glm_vec2_scale((vec2){point->x_div, point->y_div}, (float)CRT_MM_PER_DIV, spot_mm);
}

/* The spot's place now, or its mean when it is too fast to follow. */
static void find_spot_mm(const crt_inside *inside, vec2 spot_mm) {
    const crt_waveforms *waves = inside->waves;
    crt_beam_point mean = {0};
    for (int i = 0; i < CRT_KEPT_POINTS; i++) {
        mean.x_div += waves->past[CRT_REACHED][i].x_div / CRT_KEPT_POINTS;
        mean.y_div += waves->past[CRT_REACHED][i].y_div / CRT_KEPT_POINTS;
    }
    spot_of(waves->followable ? &waves->now[CRT_REACHED] : &mean, spot_mm);
}

/* From the anode on: in `steps` through the fields, and then straight. Gives the end. */
static void ink_path(const scene *view, const vec2 spot_mm, int steps, crt_nib nib, vec3 end) {
    const crt_geometry *tube = view->tube;
    float end_z = crt_beam_end_z(tube, spot_mm);
    float straight_z =
        fminf(fmaxf(tube->field_z[CRT_X], tube->field_z[CRT_Y]) + tube->field_length / 2, end_z);
    vec3 from = {0, 0, tube->anode_z};
    for (int step = 1; step <= steps + 1; step++) {
        float z = step > steps ? end_z : glm_lerp(tube->anode_z, straight_z, (float)step / (float)steps);
        crt_beam_at(tube, spot_mm, z, end);
        line(view, from, end, nib);
        glm_vec3_copy(end, from);
    }
}

/* Everywhere that the beam went during the frame, as the eye would blend it. Returns its mean intensity. */
static float ink_fan(const scene *view, const crt_waveforms *waves, float opacity) {
    int count = (int)fmin(waves->frame_s / waves->step_s, CRT_WAVE_POINTS), rays = CRT_MIN(count, FAN_RAYS);
    const crt_beam_point *last = &waves->past[CRT_REACHED][waves->first_shown + CRT_WAVE_POINTS - 1];
    float mean = 0;
    for (int ray = 0; ray < rays; ray++) {
        const crt_beam_point *point = last - ray * count / rays;
        vec2 spot_mm;
        vec3 end;
        spot_of(point, spot_mm);
        mean += point->intensity / (float)rays;
        crt_colour colour = crt_faded(CRT_BEAM_COLOUR, opacity * fminf(sqrtf(point->intensity), 1.5F));
        if (point->intensity > 0)
            ink_path(view, spot_mm, FAN_STEPS, (crt_nib){colour, 2 * view->scale, THROUGH_METAL, true}, end);
    }
    return mean;
}

static void ink_gun(const scene *view, float strength) {
    const crt_geometry *tube = view->tube;
    vec3 cathode = {0, 0, tube->cathode_z}, mouth = {0, 0, tube->anode_z};
    dot(view, (vec3){0, 0, tube->cathode_z - 5},
        (crt_nib){crt_faded(HEATER, 0.8F), 24 * view->camera->px_per_mm, 0.7F, true});
    line(view, cathode, mouth,
         (crt_nib){crt_faded(CRT_BEAM_COLOUR, 0.7F * strength), 9 * view->scale, THROUGH_METAL, true});
    line(view, cathode, mouth,
         (crt_nib){crt_faded(CORE, strength), 1.3F * view->scale, THROUGH_METAL, false});
}

/* A blanked beam leaves a ghost, which shows where the plates would send it. */
static void ink_beam(const scene *view, const vec2 spot_mm, float strength, crt_colour spot_colour) {
    vec3 end;
    ink_path(view, spot_mm, FINE_STEPS,
             (crt_nib){crt_faded(CRT_BEAM_COLOUR, 0.7F * strength), 9 * view->scale, THROUGH_METAL, true},
             end);
    ink_path(view, spot_mm, FINE_STEPS,
             (crt_nib){crt_faded(CORE, fmaxf(strength, 0.16F)), 1.3F * view->scale, THROUGH_METAL, false},
             end);
    if (end[2] < 0)
        return;
    dot(view, end, (crt_nib){crt_faded(spot_colour, strength), 24 * view->scale, 1, true});
    dot(view, end, (crt_nib){crt_faded(0xFFFFFFFF, strength), 4 * view->scale, 1, false});
}

static void tint_plate(const scene *view, int axis, float side, crt_colour colour) {
    const crt_geometry *tube = view->tube;
    for (int face = 0; face < 2; face++) {
        vec3 corners[4];
        for (int i = 0; i < 4; i++) {
            vec3 place = {0, 0, tube->field_z[axis] + tube->field_length * (i < 2 ? -0.5F : 0.5F)};
            place[axis] = side * (tube->gap / 2 + (face ? CRT_PLATE_THICKNESS + PAINT_LIFT : -PAINT_LIFT));
            place[!axis] = tube->plate_width * (i == 1 || i == 2 ? 0.5F : -0.5F);
            see(view, place, corners[i]);
        }
        crt_ink_quad(view->ink, corners, (crt_nib){.colour = colour});
    }
}

static void ink_sign(const scene *view, const vec3 place, bool positive, float opacity) {
    vec3 at;
    see(view, place, at);
    float arm = 2.7F * view->scale;
    crt_nib nib = {crt_faded(positive ? POSITIVE : NEGATIVE, opacity), 9.5F * view->scale, 1, false};
    crt_ink_dot(view->ink, at, nib);
    nib = (crt_nib){crt_faded(0xFFFFFFFF, opacity), 1.3F * view->scale, 1, false};
    crt_ink_line(view->ink, (vec3){at[0] - arm, at[1], 0}, (vec3){at[0] + arm, at[1], 0}, nib);
    if (positive)
        crt_ink_line(view->ink, (vec3){at[0], at[1] - arm, 0}, (vec3){at[0], at[1] + arm, 0}, nib);
}

/* More charge is more signs, each fading in after the last. They spread from the middle of the field. */
static float nth_mark(const crt_geometry *tube, int axis, float drive, int index, float *z) {
    static const float places[MOST_CHARGES] = {-0.135F, 0.135F, -0.405F, 0.405F};
    *z = tube->field_z[axis] + places[index] * tube->field_length;
    return glm_clamp_zo(fabsf(drive) * (MOST_CHARGES + 1) - (float)index - 0.2F);
}

/* Electrons are drawn to the positive plate. `drive` is 1 when the spot is at the screen's edge. */
static void ink_plates(const scene *view, int axis, float drive) {
    const crt_geometry *tube = view->tube;
    for (int side = -1; side <= 1; side += 2) {
        bool positive = (float)side * drive > 0;
        tint_plate(
            view, axis, (float)side,
            crt_faded(positive ? POSITIVE : NEGATIVE, fminf(1.1F * sqrtf(fabsf(drive)) - 0.15F, 0.8F)));
        for (int i = 0; i < MOST_CHARGES; i++) {
            /* Seen from the side the X plates hide each other, so their signs stand above and below. */
            vec3 place = {axis == CRT_X ? (float)side * tube->gap / 2 : 0,
                          (float)side * ((axis == CRT_X ? tube->plate_width : tube->gap + 4) / 2 + 3), 0};
            float opacity = nth_mark(tube, axis, drive, i, &place[2]);
            ink_sign(view, place, positive, opacity);
        }
    }
}

/* Arrows along the field. An electron flying towards +Z is pushed towards +X by a field along +Y, and towards
 * +Y by one along -X. */
static void ink_field(const scene *view, int axis, float drive) {
    float reach = copysignf(0.8F * view->tube->neck_radius, axis == CRT_X ? drive : -drive);
    for (int i = 0; i < MOST_CHARGES; i++) {
        vec3 tail = {0}, head = {0};
        float opacity = nth_mark(view->tube, axis, drive, i, &tail[2]);
        crt_colour colour = crt_faded(CRT_AXIS_COLOUR(axis), opacity);
        crt_nib nib = {colour, 1.2F * view->scale, THROUGH_METAL, false};
        head[2] = tail[2];
        head[!axis] = reach;
        tail[!axis] = -reach;
        line(view, tail, head, nib);
        for (int side = -1; side <= 1; side += 2) {
            tail[!axis] = 0.72F * reach;
            tail[2] = head[2] + 1.8F * (float)side;
            line(view, tail, head, nib);
        }
    }
}

void crt_inside_ink_beam(const crt_inside *inside, crt_ink *ink) {
    const crt_waveforms *waves = inside->waves;
    const crt_geometry *tube = &inside->tube;
    float scale = inside->layout.scale;
    scene view = {tube, &inside->camera, ink, scale * powf(inside->camera.px_per_mm / scale / 1.6F, 0.5F)};
    vec2 spot_mm;
    find_spot_mm(inside, spot_mm);
    for (int axis = CRT_X; axis <= CRT_Y; axis++)
        (tube->deflector == CRT_YOKE ? ink_field : ink_plates)(&view, axis,
                                                               spot_mm[axis] / tube->half_screen[axis]);
    float mean = waves->step_s > 0 ? ink_fan(&view, waves, waves->followable ? 0.05F : 0.22F) : 0;
    float strength = fminf(sqrtf(waves->followable ? waves->now[CRT_REACHED].intensity : mean), 1);
    ink_gun(&view, strength);
    if (waves->followable)
        ink_beam(&view, spot_mm, strength, crt_layer_colour(crt_phosphor_in_use(inside->settings)->layers));
}

void crt_inside_draw_swatches(const crt_inside *inside, crt_canvas *canvas) {
    const crt_colour colours[] = {CRT_BEAM_COLOUR,       CORE, POSITIVE, NEGATIVE, CRT_AXIS_COLOUR(CRT_X),
                                  CRT_AXIS_COLOUR(CRT_Y)};
    crt_rect band = inside->layout.waves[CRT_Y];
    band.width /= 8;
    for (size_t i = 0; i < CRT_COUNT(colours); i++)
        crt_draw_box(canvas, crt_rect_moved(band, (float)i * band.width, 0),
                     (crt_finish){.colour = colours[i], .lower = CRT_INSIDE_BACKDROP});
}
