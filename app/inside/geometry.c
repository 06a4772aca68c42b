#include "app/inside/geometry.h"

#include "sim/tube.h"

static const float SPACER = 7, GUN_LENGTH = 66, STEM_LENGTH = 20, LEAST_FLIGHT = 20, SCREEN_RIM = 3;
static const float MOST_CLEARANCE = 24, NECK_WALL = 6, YOKE_NECK_RADIUS = 15;
static const double ELECTRON_MC_PER_E_MT_MM = 1704.509;
enum { WALL_STEPS = 64 };

/* The simulation gives both axes one distance. Two pairs cannot stand in one place, so the Y plates take it,
 * and the X plates stand after them, or before them if the screen is too near. */
static void place_plates(crt_geometry *tube, const crt_settings *settings) {
    float pitch = tube->field_length + SPACER, y_z = tube->field_z[CRT_Y];
    tube->field_z[CRT_X] = y_z + (y_z + pitch + tube->field_length / 2 < -LEAST_FLIGHT ? pitch : -pitch);
    for (int axis = CRT_X; axis <= CRT_Y; axis++) {
        crt_settings pair = *settings;
        pair.screen_distance_mm = -tube->field_z[axis];
        tube->mm_per_drive[axis] = crt_plate_sensitivity_mm_per_v(&pair);
    }
    /* Real plates flare to let the bent beam out. These stay parallel, and stand further apart instead. */
    float clearance = tube->field_length * glm_vec2_max(tube->half_screen) / -y_z;
    tube->gap = (float)settings->plate_gap_mm + fminf(clearance, MOST_CLEARANCE);
    tube->plate_width = tube->gap + 11;
    tube->neck_radius = hypotf(tube->gap, tube->plate_width) / 2 + NECK_WALL;
}

/* A field B over a length l turns the beam through e B l / p. */
static void place_yoke(crt_geometry *tube, const crt_settings *settings) {
    double speed = crt_electron_speed(settings->anode_v);
    double momentum_mt_mm = ELECTRON_MC_PER_E_MT_MM * speed / sqrt(1 - speed * speed);
    tube->field_z[CRT_X] = tube->field_z[CRT_Y];
    tube->mm_per_drive[CRT_X] = tube->mm_per_drive[CRT_Y] =
        settings->plate_length_mm * settings->screen_distance_mm / momentum_mt_mm;
    tube->neck_radius = YOKE_NECK_RADIUS;
}

crt_geometry crt_geometry_for(const crt_settings *settings) {
    crt_geometry tube = {
        .deflector = settings->deflector,
        .field_z[CRT_Y] = (float)-settings->screen_distance_mm,
        .field_length = (float)settings->plate_length_mm,
        .half_screen = {(float)(settings->view_width_div * CRT_MM_PER_DIV / 2),
                        (float)(settings->view_height_div * CRT_MM_PER_DIV / 2)},
        .rotation_rad = glm_rad((float)settings->rotation_deg),
    };
    (tube.deflector == CRT_YOKE ? place_yoke : place_plates)(&tube, settings);
    tube.anode_z = glm_vec2_min(tube.field_z) - tube.field_length / 2 - SPACER;
    tube.cathode_z = tube.anode_z - GUN_LENGTH;
    tube.base_z = tube.cathode_z - STEM_LENGTH;
    tube.neck_end_z = fminf(glm_vec2_max(tube.field_z) + tube.field_length / 2, -LEAST_FLIGHT / 2);
    return tube;
}

/* The force is steady within the field, so the path is a parabola there. The straight line that follows
 * points back at the field's middle. */
void crt_beam_at(const crt_geometry *tube, const vec2 spot_mm, float z, vec3 place) {
    for (int axis = CRT_X; axis <= CRT_Y; axis++) {
        float length = tube->field_length, past = z - tube->field_z[axis] + length / 2;
        float within = glm_clamp(past, 0, length), slope = spot_mm[axis] / -tube->field_z[axis];
        place[axis] = slope * (within * within / (2 * length) + fmaxf(past - length, 0));
    }
    place[2] = z;
}

void crt_geometry_turn(const crt_geometry *tube, vec3 place) {
    glm_vec2_rotate(place, tube->rotation_rad, place);
}

void crt_envelope_at(const crt_geometry *tube, float z, vec3 section) {
    float along = glm_clamp_zo(1 - z / tube->neck_end_z);
    float flare = glm_lerp(sinf(along * GLM_PI_2f), glm_smoothstep(0, 1, along), 0.4F) *
                  glm_smoothstep(-0.08F, 0.1F, along);
    for (int axis = CRT_X; axis <= CRT_Y; axis++)
        section[axis] = glm_lerp(tube->neck_radius, tube->half_screen[axis] + SCREEN_RIM, flare);
    section[2] = flare * flare;
}

float crt_beam_end_z(const crt_geometry *tube, const vec2 spot_mm) {
    for (int step = 0; step < WALL_STEPS; step++) {
        float z = glm_lerp(tube->anode_z, 0, (float)step / WALL_STEPS);
        vec3 place, section;
        crt_beam_at(tube, spot_mm, z, place);
        crt_geometry_turn(tube, place);
        crt_envelope_at(tube, z, section);
        if (fabsf(place[CRT_X]) > section[CRT_X] || fabsf(place[CRT_Y]) > section[CRT_Y])
            return z;
    }
    return 0;
}

bool crt_same_shape(const crt_geometry *a, const crt_geometry *b) {
    return a->deflector == b->deflector && a->field_z[CRT_Y] == b->field_z[CRT_Y] &&
           a->field_length == b->field_length && a->gap == b->gap && a->rotation_rad == b->rotation_rad &&
           a->half_screen[CRT_X] == b->half_screen[CRT_X] && a->half_screen[CRT_Y] == b->half_screen[CRT_Y];
}
