/* From a model's space to the picture, with clipping at the near plane and the picture's edges. */
#pragma once

#include "generator/solid/view.h"

/* A facet that is cut by five planes has at most this many corners. */
enum { CRT_FRUSTUM_PLANES = 5, CRT_MOST_CLIPPED_CORNERS = 4 + CRT_FRUSTUM_PLANES };

typedef struct crt_projected {
    crt_point at; /* Meaningless behind the near plane. */
    float depth;
    uint32_t outside; /* A bit for each plane of the frustum. */
} crt_projected;

/* A piece of a wire that lies within the frustum. */
typedef struct crt_sighting {
    vec3 ends[2];
    crt_projected seen[2];
    uint32_t facets[2]; /* These cannot hide it. */
    float brightness;
} crt_sighting;

/* What a point's offset from the axis is divided by. */
static inline float crt_lens_divisor(const crt_lens *lens, float depth) {
    return lens->orthographic ? 1 : depth;
}

/* Positive when the lens is on the side that the plane's normal points to. */
static inline float crt_lens_side(const crt_lens *lens, const vec4 plane) {
    return lens->orthographic ? -crt_dot3(plane, lens->ahead) : crt_dot3(plane, lens->place) + plane[3];
}

void crt_project(const crt_lens *lens, vec3 *points, size_t count, crt_projected *seen);

/* Shortens a sighting whose ends have been projected. False if none of it is left. */
bool crt_clip_sighting(const crt_lens *lens, crt_sighting *sighting);

/* Gives the corners of what is left of a facet, and returns their number. */
int crt_clip_facet(const crt_lens *lens, const crt_model *model, const crt_facet *facet,
                   crt_projected seen[CRT_MOST_CLIPPED_CORNERS]);
