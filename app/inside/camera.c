#include "app/inside/camera.h"

static const float DISTANCE_IN_SIZES = 1.9F, PIN_REACH = 22;

/* The box round the tube's two ends, in the projection's own units. */
static void measure(const crt_geometry *tube, mat4 both, vec2 low, vec2 high) {
    glm_vec2_fill(low, INFINITY);
    glm_vec2_fill(high, -INFINITY);
    for (int corner = 0; corner < 8; corner++) {
        float z = corner & 4 ? 0 : tube->base_z - PIN_REACH;
        vec3 section;
        crt_envelope_at(tube, z, section);
        vec4 place = {corner & 1 ? section[0] : -section[0], corner & 2 ? section[1] : -section[1], z, 1};
        glm_mat4_mulv(both, place, place);
        glm_vec2_divs(place, place[3], place);
        glm_vec2_minv(low, place, low);
        glm_vec2_maxv(high, place, high);
    }
}

crt_camera crt_camera_for(const crt_geometry *tube, crt_orbit orbit, crt_rect area_px, const vec2 margin_px) {
    crt_camera camera = {.area_px = area_px};
    float size = hypotf(tube->base_z - PIN_REACH, 2 * hypotf(tube->half_screen[0], tube->half_screen[1]));
    float distance = DISTANCE_IN_SIZES * size;
    glm_translate_make(camera.view, (vec3){0, 0, -distance});
    glm_rotate_x(camera.view, glm_rad((float)orbit.pitch_deg), camera.view);
    glm_rotate_y(camera.view, glm_rad((float)(90 - orbit.yaw_deg)), camera.view);
    glm_translate_z(camera.view, -tube->base_z / 2);

    /* The lens and the crop change, but the distance never does, so nothing can pass through the eye. */
    mat4 lens, crop;
    glm_perspective(GLM_PI_2f, 1, distance - size, distance + size, lens);
    glm_mat4_mul(lens, camera.view, camera.both);
    vec2 low, high, middle;
    measure(tube, camera.both, low, high);
    float px_per_unit = (float)orbit.zoom * fminf((area_px.width - margin_px[0]) / (high[0] - low[0]),
                                                  (area_px.height - margin_px[1]) / (high[1] - low[1]));
    vec4 plates = {0, 0, (tube->field_z[CRT_X] + tube->field_z[CRT_Y]) / 2, 1};
    glm_mat4_mulv(camera.both, plates, plates);
    glm_vec2_divs(plates, plates[3], plates);
    glm_vec2_lerp(low, high, 0.5F, middle);
    glm_vec2_lerp(plates, middle, (float)(1 / (orbit.zoom * orbit.zoom)), middle);
    glm_scale_make(crop, (vec3){2 * px_per_unit / area_px.width, 2 * px_per_unit / area_px.height, 1});
    glm_translate(crop, (vec3){-middle[0], -middle[1], 0});
    glm_mat4_mul(crop, lens, camera.projection);
    glm_mat4_mul(camera.projection, camera.view, camera.both);
    camera.px_per_mm = px_per_unit / distance;
    return camera;
}

void crt_camera_see(const crt_camera *camera, const vec3 place, vec3 seen) {
    crt_rect area = camera->area_px;
    glm_project((float *)place, (vec4 *)camera->both,
                (vec4){area.x, crt_rect_bottom(area), area.width, -area.height}, seen);
}
