#include "app/inside/ink.h"

static const vec2 CORNER_SIGNS[4] = {{-1, -1}, {1, -1}, {1, 1}, {-1, 1}};

/* With `reach` 0 the two ends stay hard, so that lines join without a seam. */
static void add(crt_ink *ink, vec3 corners[4], crt_nib nib, float reach, bool is_round) {
    static const int order[] = {0, 1, 2, 0, 2, 3};
    vec4 colour;
    for (int i = 0; i < 4; i++)
        colour[i] = (float)crt_colour_part(nib.colour, i) / 255;
    for (size_t i = 0; i < CRT_COUNT(order); i++) {
        const float *at = corners[order[i]], *sign = CORNER_SIGNS[order[i]];
        crt_ink_vertex vertex = {{at[0], at[1], at[2], nib.hidden_share},
                                 {reach * sign[0], sign[1], is_round, nib.glows},
                                 {colour[0], colour[1], colour[2], colour[3]}};
        ink->out_of_memory |= !crt_array_push(&ink->vertices, vertex);
    }
}

static float half_width_px(crt_nib nib) {
    return (nib.width_px + 1) / 2; /* The edge fades over a pixel. */
}

void crt_ink_line(crt_ink *ink, vec3 from, vec3 to, crt_nib nib) {
    vec2 along;
    glm_vec2_sub(to, from, along);
    glm_vec2_normalize(along);
    float half = half_width_px(nib), overlap = (nib.colour & 0xFF) == 0xFF && !nib.glows ? 0.3F * half : 0;
    vec3 corners[4];
    for (int i = 0; i < 4; i++) {
        const float *sign = CORNER_SIGNS[i];
        glm_vec3_copy(sign[0] < 0 ? from : to, corners[i]);
        glm_vec2_muladds(along, sign[0] * overlap, corners[i]);
        glm_vec2_muladds((vec2){-along[1], along[0]}, sign[1] * half, corners[i]);
    }
    add(ink, corners, nib, 0, false);
}

void crt_ink_dot(crt_ink *ink, vec3 centre, crt_nib nib) {
    vec3 corners[4];
    for (int i = 0; i < 4; i++) {
        glm_vec3_copy(centre, corners[i]);
        glm_vec2_muladds((float *)CORNER_SIGNS[i], half_width_px(nib), corners[i]);
    }
    add(ink, corners, nib, 1, true);
}

void crt_ink_quad(crt_ink *ink, vec3 corners[4], crt_nib nib) {
    add(ink, corners, nib, 1, false);
}
