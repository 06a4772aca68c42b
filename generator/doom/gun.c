#include "generator/doom/gun.h"

#define STRIDE 32.0F /* Map units to a radian of sway. */

/* Barrel, grip and bead, each as the picture's right-hand corners of a symmetrical quadrilateral. */
static const struct {
    crt_point top, bottom;
    float depth;
} parts[] = {{{0.035F, -0.58F}, {0.1F, -1.1F}, 3},
             {{0.095F, -0.76F}, {0.22F, -1.1F}, 4},
             {{0.006F, -0.55F}, {0.012F, -0.6F}, 4}};

void crt_doom_add_gun(crt_model *model, const crt_lens *lens, const crt_doom_pose *pose) {
    float swing = (sinf(pose->place.x / STRIDE) + sinf(pose->place.y / STRIDE)) / 2;
    crt_point sway = {0.04F * swing, -0.03F * swing * swing};
    for (size_t i = 0; i < CRT_COUNT(parts); i++) {
        uint32_t corners[4];
        for (int k = 0; k < 4; k++) {
            crt_point corner = k < 2 ? parts[i].bottom : parts[i].top;
            float x = (sway.x + (k == 1 || k == 2 ? corner.x : -corner.x)) / lens->magnification;
            float y = (sway.y + corner.y) / lens->magnification;
            vec3 at;
            for (int axis = 0; axis < 3; axis++)
                at[axis] = parts[i].depth * (lens->ahead[axis] + x * lens->right[axis] + y * lens->up[axis]);
            corners[k] = crt_model_add_vertex(model, at[0], at[1], at[2]);
        }
        crt_model_add_facet(model, corners, false);
        for (int k = 1; k < 4; k++)
            crt_model_add_line(model, corners[k], corners[(k + 1) % 4], 0.8F);
    }
}
