/* The cutaway tube as triangles. */
#pragma once

#include "app/inside/geometry.h"
#include "app/inside/mesh.h"

#define CRT_PLATE_THICKNESS 0.9F

/* From the cathode, in mm. */
#define CRT_GRID_END 5.0F
#define CRT_FOCUS_START 28.0F
#define CRT_FOCUS_END 44.0F
#define CRT_GUN_RADIUS 8.5F

/* How far the yoke's coils for an axis stand from the beam. */
static inline float crt_coil_radius(const crt_geometry *tube, int axis) {
    return tube->neck_radius + (axis == CRT_X ? 2.0F : 5.0F);
}

/* Replaces the mesh. The solid parts come first, and the glass from the vertex that it returns. */
size_t crt_model_build(crt_mesh *mesh, const crt_geometry *tube);
