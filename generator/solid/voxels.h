/* The surface of a set of unit cubes: few facets, and a line along each straight run of a crease. */
#pragma once

#include "generator/solid/model.h"

typedef struct crt_voxel {
    uint8_t place[3];
} crt_voxel;

/* Fills an empty model, with the grid's point `origin` at 0. Voxels may repeat. Takes its facets and wires
 * from *parts_left, and returns false if those run out. */
bool crt_voxels_mesh(const crt_voxel *voxels, size_t count, const int origin[3], size_t *parts_left,
                     crt_model *model);
