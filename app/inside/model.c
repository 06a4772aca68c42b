#include "app/inside/model.h"

#include "base/numeric.h"

/* The last byte is the polish. */
static const crt_colour STEEL = 0xB4B8BCE0, NICKEL = 0xCFC6B2E0, BRASS = 0xD8AE58F0, COPPER = 0xD9824AC0;
static const crt_colour SECTION = 0xE2603F10, BAKELITE = 0x3A302A50, POWDER = 0x20282400,
                        CERAMIC = 0xE9E2D020;
static const crt_colour GLASS = 0x9CC8D8FF, GLASS_EDGE = 0xB9DCE630;
static const crt_colour COIL_COLOURS[2] = {0xE6A83AC0, 0x5B9BCBC0};

/* The cut faces the camera's usual place, above and to the left of the beam. */
static const float CUT_FROM_RAD = 1.62F, CUT_TO_RAD = 3.75F;
static const float WALL = 0.9F, APERTURE = 1.3F, BASE_LENGTH = 13, PIN_LENGTH = 8;
enum { PIN_COUNT = 8, HEATER_POINTS = 48, CURVE_POINTS = 65, EDGE_POINTS = 129, COIL_TURNS = 5 };

static void add_electrode(crt_mesh *mesh, float from_z, float to_z, float inner, float outer,
                          crt_colour colour) {
    crt_mesh_pipe(mesh, (crt_pipe){from_z, to_z, inner, outer, CUT_TO_RAD, CUT_FROM_RAD + (float)CRT_TAU,
                                   colour, SECTION});
}

/* A cylinder, closed at its far end by a disc with a hole for the beam. */
static void add_cup(crt_mesh *mesh, float from_z, float to_z, float radius, crt_colour colour) {
    add_electrode(mesh, from_z, to_z - WALL, radius - WALL, radius, colour);
    add_electrode(mesh, to_z - WALL, to_z, APERTURE, radius, colour);
}

static void add_rod(crt_mesh *mesh, float x, float y, float from_z, float to_z, float radius,
                    crt_colour colour) {
    crt_mesh_wire(mesh, (vec3[]){{x, y, from_z}, {x, y, to_z}}, 2, radius, colour);
}

static void add_gun(crt_mesh *mesh, const crt_geometry *tube) {
    float z = tube->cathode_z;
    vec3 heater[HEATER_POINTS];
    for (int i = 0; i < HEATER_POINTS; i++) {
        float angle = 0.7F * (float)i;
        glm_vec3_copy((vec3){1.6F * cosf(angle), 1.6F * sinf(angle), z - 2 - 0.24F * (float)i}, heater[i]);
    }
    crt_mesh_wire(mesh, heater, HEATER_POINTS, 0.45F, 0xFFB06000);
    add_electrode(mesh, z - 10, z - WALL, 2.6F, 3.3F, COPPER);
    add_electrode(mesh, z - WALL, z, 0.01F, 3.3F, COPPER);
    add_cup(mesh, z - 9, z + CRT_GRID_END, CRT_GUN_RADIUS - 1, NICKEL);
    add_cup(mesh, z + CRT_GRID_END + 4, z + CRT_FOCUS_START - 3, CRT_GUN_RADIUS, STEEL);
    add_electrode(mesh, z + CRT_FOCUS_START, z + CRT_FOCUS_END, CRT_GUN_RADIUS - WALL, CRT_GUN_RADIUS, BRASS);
    add_cup(mesh, z + CRT_FOCUS_END + 3, tube->anode_z, CRT_GUN_RADIUS, STEEL);
    for (int rod = 0; rod < 2; rod++) { /* Insulators that hold the gun in line. */
        float angle = rod ? 0.5F : -1.3F, reach = CRT_GUN_RADIUS + 1;
        add_rod(mesh, reach * cosf(angle), reach * sinf(angle), tube->base_z, tube->anode_z - 3, 1.1F,
                CERAMIC);
    }
}

static void add_base(crt_mesh *mesh, const crt_geometry *tube) {
    float z = tube->base_z - BASE_LENGTH, radius = tube->neck_radius;
    crt_mesh_pipe(mesh, (crt_pipe){z, tube->base_z, 0.01F, radius + 0.8F, 0, (float)CRT_TAU, BAKELITE, 0});
    for (int pin = 0; pin < PIN_COUNT; pin++) {
        float angle = (float)CRT_TAU * ((float)pin + 0.5F) / PIN_COUNT;
        add_rod(mesh, 0.7F * radius * cosf(angle), 0.7F * radius * sinf(angle), z - PIN_LENGTH, z, 1.1F,
                BRASS);
    }
    for (int side = -1; side <= 1; side += 2)
        add_rod(mesh, 0, 1.6F * (float)side, tube->base_z, tube->cathode_z - 12, 0.4F, NICKEL);
}

static void add_plates(crt_mesh *mesh, const crt_geometry *tube, int axis) {
    for (int side = -1; side <= 1; side += 2) {
        vec3 centre = {0, 0, tube->field_z[axis]}, half = {0, 0, tube->field_length / 2}, lead[2];
        centre[axis] = (float)side * (tube->gap + CRT_PLATE_THICKNESS) / 2;
        half[axis] = CRT_PLATE_THICKNESS / 2;
        half[!axis] = tube->plate_width / 2;
        crt_mesh_box(mesh, centre, half, STEEL);
        centre[2] -= 0.42F * tube->field_length;
        glm_vec3_copy(centre, lead[0]);
        glm_vec3_copy(centre, lead[1]);
        lead[1][axis] = (float)side * (tube->neck_radius + 3);
        crt_mesh_wire(mesh, lead, 2, 0.55F, COIL_COLOURS[axis]);
    }
}

/* From -1 to 1 round a circle that `squareness` pushes out towards a square. */
static void on_rounded_square(float angle, float squareness, vec2 place) {
    float power = 2 + 14 * squareness * squareness, cosine = cosf(angle), sine = sinf(angle);
    float reach = powf(powf(fabsf(cosine), power) + powf(fabsf(sine), power), -1 / power);
    glm_vec2_copy((vec2){reach * cosine, reach * sine}, place);
}

/* Saddle coils. A field across one axis bends the beam along the other, so the X coils are above and below.
 */
static void add_coils(crt_mesh *mesh, const crt_geometry *tube, int axis) {
    for (int loop = 0; loop < 2 * COIL_TURNS; loop++) {
        int turn = loop / 2;
        float middle = GLM_PI_2f * (float)(!axis + 2 * (loop % 2)), inset = 1.35F * (float)turn;
        float radius = crt_coil_radius(tube, axis), half_length = tube->field_length / 2;
        vec3 points[CURVE_POINTS];
        for (int i = 0; i < CURVE_POINTS; i++) {
            vec2 round;
            on_rounded_square((float)(CRT_TAU * i / (CURVE_POINTS - 1)), 0.45F, round);
            float angle = middle + round[0] * (0.98F - inset / radius);
            float z = tube->field_z[axis] + round[1] * fmaxf(half_length - inset, 0.3F * half_length);
            glm_vec3_copy((vec3){radius * cosf(angle), radius * sinf(angle), z}, points[i]);
        }
        crt_mesh_wire(mesh, points, CURVE_POINTS, 0.62F, COIL_COLOURS[axis]);
    }
}

static void on_envelope(const crt_geometry *tube, float angle, float z, vec3 place) {
    vec3 section;
    crt_envelope_at(tube, z, section);
    on_rounded_square(angle, section[2], place);
    glm_vec2_mul(place, section, place);
    place[2] = z;
}

typedef struct pane {
    const crt_geometry *tube;
    float from_rad, to_rad, from_z, to_z;
} pane;

static void on_pane(const void *shape, float u, float v, vec3 place) {
    const pane *part = shape;
    on_envelope(part->tube, glm_lerp(part->from_rad, part->to_rad, u), glm_lerp(part->from_z, part->to_z, v),
                place);
}

static void on_screen(const void *tube, float u, float v, vec3 place) {
    on_envelope(tube, (float)CRT_TAU * u, 0, place);
    glm_vec2_scale(place, glm_lerp(0.001F, 1, v), place);
}

/* A line on the glass, from the pane's first corner to its last. */
static void add_edge(crt_mesh *mesh, pane line, int count, float radius) {
    vec3 points[EDGE_POINTS];
    for (int i = 0; i < count; i++)
        on_pane(&line, (float)i / (float)(count - 1), (float)i / (float)(count - 1), points[i]);
    crt_mesh_wire(mesh, points, count, radius, GLASS_EDGE);
}

static size_t add_envelope(crt_mesh *mesh, const crt_geometry *tube) {
    const float whole = (float)CRT_TAU, from = CUT_FROM_RAD - 0.25F, to = CUT_TO_RAD + 0.2F;
    float open_z = tube->base_z + 4, shut_z = 0.1F * tube->neck_end_z;
    crt_mesh_surface(mesh, on_screen, tube, EDGE_POINTS - 1, 1, POWDER);
    add_edge(mesh, (pane){tube, 0, whole, 0, 0}, EDGE_POINTS, 0.9F);
    add_edge(mesh, (pane){tube, from, from, open_z, shut_z}, EDGE_POINTS / 3, 0.4F);
    add_edge(mesh, (pane){tube, to, to, open_z, shut_z}, EDGE_POINTS / 3, 0.4F);
    add_edge(mesh, (pane){tube, from, to, open_z, open_z}, EDGE_POINTS / 8, 0.4F);
    add_edge(mesh, (pane){tube, from, to, shut_z, shut_z}, EDGE_POINTS / 3, 0.4F);

    size_t first_glass = mesh->vertices.count;
    crt_mesh_surface(mesh, on_pane, &(pane){tube, to, from + whole, tube->base_z, tube->neck_end_z}, 28, 1,
                     GLASS);
    crt_mesh_surface(mesh, on_pane, &(pane){tube, to, from + whole, tube->neck_end_z, 0}, 28, 20, GLASS);
    crt_mesh_surface(mesh, on_pane, &(pane){tube, from, to, tube->base_z, open_z}, 20, 1, GLASS);
    crt_mesh_surface(mesh, on_pane, &(pane){tube, from, to, shut_z, 0}, 20, 2, GLASS);
    return first_glass;
}

size_t crt_model_build(crt_mesh *mesh, const crt_geometry *tube) {
    mesh->vertices.count = 0;
    for (int axis = CRT_X; axis <= CRT_Y; axis++)
        (tube->deflector == CRT_YOKE ? add_coils : add_plates)(mesh, tube, axis);
    crt_mesh_turn(mesh, 0, tube->rotation_rad);
    add_gun(mesh, tube);
    add_base(mesh, tube);
    return add_envelope(mesh, tube);
}
