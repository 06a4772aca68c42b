/* The mesh that every 3D reader makes: flat facets, which hide things, and wires, which are drawn. Space is
 * right-handed, with +Y up. */
#pragma once

#include "generator/drawing.h"

#include <cglm/types.h>
#include <stdint.h>

#define CRT_NO_FACET UINT32_MAX

/* cglm's does not take constants. */
static inline float crt_dot3(const float a[3], const float b[3]) {
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

/* A triangle, which repeats its last corner, or a flat convex quadrilateral. */
typedef struct crt_facet {
    vec4 plane; /* The unit normal on the side from which the corners run anticlockwise, and an offset. */
    uint32_t corners[4];
    bool one_sided; /* From behind it is not there. */
} crt_facet;

typedef enum crt_wire_kind {
    CRT_WIRE_LINE,         /* Always drawn, unless every facet that it names is one-sided and turned away. */
    CRT_WIRE_FOLD,         /* Drawn where it is a crease or a silhouette. Its two facets are wound alike. */
    CRT_WIRE_TWISTED_FOLD, /* The same, between facets that are wound in opposite ways. */
    CRT_WIRE_DIAGONAL,     /* A fold that is never a crease, such as one across a warped face. */
} crt_wire_kind;

typedef struct crt_wire {
    uint32_t ends[2];
    uint32_t facets[2]; /* That it lies on. A line may have CRT_NO_FACET for the second, or for both. */
    float brightness;
    crt_wire_kind kind;
} crt_wire;

/* A flat figure that stands upright and turns to face the camera. It hides nothing. */
typedef struct crt_billboard {
    const crt_drawing *figure; /* Not owned. Its origin is at the foot. */
    vec3 foot;
    float scale, brightness;
} crt_billboard;

/* All zero is empty. */
typedef struct crt_model {
    CRT_ARRAY(vec3) vertices;
    CRT_ARRAY(crt_facet) facets;
    CRT_ARRAY(crt_wire) wires;
    CRT_ARRAY(crt_billboard) billboards;
    bool out_of_memory; /* Set by any call that could not add its part, so that callers check once. */
} crt_model;

/* Returns its index. Coordinates must be finite. */
uint32_t crt_model_add_vertex(crt_model *model, float x, float y, float z);

/* Returns its index, or CRT_NO_FACET for one with no area, which is left out. */
uint32_t crt_model_add_facet(crt_model *model, const uint32_t corners[4], bool one_sided);

void crt_model_add_wire(crt_model *model, crt_wire wire);
void crt_model_add_billboard(crt_model *model, crt_billboard billboard);

/* A wire that lies on no facet. */
static inline void crt_model_add_line(crt_model *model, uint32_t from, uint32_t to, float brightness) {
    crt_model_add_wire(model,
                       (crt_wire){{from, to}, {CRT_NO_FACET, CRT_NO_FACET}, brightness, CRT_WIRE_LINE});
}

/* Of the angle by which the surface turns at a wire. 1 for a wire that cannot be a crease. */
static inline float crt_fold_cosine(const crt_model *model, const crt_wire *wire) {
    if (wire->kind != CRT_WIRE_FOLD && wire->kind != CRT_WIRE_TWISTED_FOLD)
        return 1;
    float cosine =
        crt_dot3(model->facets.items[wire->facets[0]].plane, model->facets.items[wire->facets[1]].plane);
    return wire->kind == CRT_WIRE_FOLD ? cosine : -cosine;
}

static inline size_t crt_model_parts(const crt_model *model) {
    return model->facets.count + model->wires.count;
}

/* Empties the model and keeps its memory. */
void crt_model_clear(crt_model *model);
void crt_model_release(crt_model *model);

/* What a model file holds. */
typedef struct crt_solid {
    CRT_ARRAY(crt_model) frames; /* More than one play in turn. */
    crt_hue hue;                 /* White unless the file says otherwise. */
    crt_error omissions;         /* One line on what the file holds that is not drawn, or "". */
} crt_solid;

/* Moves and scales all frames alike, so that what they use just fits the unit sphere about the origin. */
void crt_solid_fit(crt_solid *solid);
void crt_solid_release(crt_solid *solid);
