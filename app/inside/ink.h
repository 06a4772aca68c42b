/* Lines, dots and glows that change with every frame. They skip the panel's cache, and have a far cheaper
 * shader. Places are pixels from the top left and a depth, as crt_camera_see gives them. */
#pragma once

#include "app/panel/canvas.h"

/* As shaders/ink.vert reads it. */
typedef struct crt_ink_vertex {
    vec4 place; /* The last is how much shows through a solid part in front. */
    vec4 shape; /* From -1 to 1 along and across; whether it is round; whether it is a glow. */
    vec4 colour;
} crt_ink_vertex;

typedef struct crt_ink {
    CRT_ARRAY(crt_ink_vertex) vertices; /* Three to a triangle. */
    bool out_of_memory;
} crt_ink;

typedef struct crt_nib {
    crt_colour colour;
    float width_px;
    float hidden_share;
    bool glows; /* It fades towards its edges, and adds its light to what is there. */
} crt_nib;

void crt_ink_line(crt_ink *ink, vec3 from, vec3 to, crt_nib nib);
void crt_ink_dot(crt_ink *ink, vec3 centre, crt_nib nib);

/* The corners go round it. */
void crt_ink_quad(crt_ink *ink, vec3 corners[4], crt_nib nib);

static inline crt_colour crt_faded(crt_colour colour, float opacity) {
    return (colour & 0xFFFFFF00U) | (crt_colour)(255 * glm_clamp_zo(opacity));
}
