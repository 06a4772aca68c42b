/* The phosphor's state as a few planes of floats, each of which only fades by a factor and takes doses.
 *
 * A frame shows the light emitted during its exposure, so each dose is split by when it was given. A decay
 * term that outlasts a frame has a plane of its own. Faster terms share two planes, "now" and "next", that
 * swap roles every frame. The frame's light is then a plain sum of planes.
 *
 * A colour beam has a layer for each primary, and then as many planes again for the beam before its colour.
 */
#pragma once

#include "sim/phosphor.h"
#include "sim/tint.h"

enum {
    CRT_MAX_LAYERS = CRT_PRIMARIES,
    CRT_GROUP_PLANES = 4, /* Planes travel in fours: one texture, or one vector. */
    CRT_MAX_GROUPS = 3,
    CRT_MAX_PLANES = CRT_MAX_GROUPS * CRT_GROUP_PLANES,
    CRT_PHASE_STEPS = 256,
};

typedef float crt_group __attribute__((vector_size(CRT_GROUP_PLANES * sizeof(float)), aligned(4), may_alias));

/* What the planes mean during one frame. */
typedef struct crt_plane_roles {
    float keep[CRT_MAX_PLANES];                       /* Applied at the frame's start. */
    float emission[CRT_MAX_LAYERS][CRT_MAX_PLANES];   /* 1 where a plane counts towards the layer's light. */
    float measured[CRT_MAX_LAYERS][CRT_MAX_PLANES];   /* The same for the light before colour. */
    float split[CRT_PHASE_STEPS + 2][CRT_MAX_PLANES]; /* A unit dose, by its phase in the frame. */
} crt_plane_roles;

/* The decay term that a lasting plane holds. All zero for "now" and "next". */
typedef struct crt_plane_term {
    int layer;
    double time_constant_s;
    bool is_fastest; /* Of its layer. */
} crt_plane_term;

typedef struct crt_planes {
    int count, layer_count, group_count;
    float slowest_keep;       /* Of the planes that last. */
    crt_plane_roles roles[2]; /* For even and odd frames. */
    crt_plane_term terms[CRT_MAX_PLANES];
} crt_planes;

void crt_planes_lay_out(crt_planes *planes, const crt_settings *settings);

/* What the planes hold, during a frame with `roles`, of a unit dose from before it: `phase` is negative. */
void crt_planes_split_past(const crt_planes *planes, const crt_plane_roles *roles, float phase,
                           crt_group *dose);

/* Leaves each of a colour beam's planes its primary's share of `dose`. */
void crt_planes_tint(const crt_planes *planes, crt_tint tint, crt_group *dose);

/* Adding and taking away a speck rounds what is far fainter to zero, so fading never reaches the denormal
 * numbers that processors are slow with. */
#define crt_fade(stored, keep) ((stored) * (keep) + 1e-12F - 1e-12F)

static inline crt_group crt_planes_split(const crt_plane_roles *roles, float phase, int group) {
    float place = phase * CRT_PHASE_STEPS;
    int step = (int)place;
    crt_group early = ((const crt_group *)roles->split[step])[group];
    crt_group late = ((const crt_group *)roles->split[step + 1])[group];
    return early + (late - early) * (place - (float)step);
}

/* What each plane takes of a unit dose, during a frame with `roles`. */
static inline void crt_planes_dose(const crt_planes *planes, const crt_plane_roles *roles, float phase,
                                   crt_group *dose) {
    if (phase < 0)
        crt_planes_split_past(planes, roles, phase, dose);
    else
        for (int group = 0; group < planes->group_count; group++)
            dose[group] = crt_planes_split(roles, phase, group);
}
