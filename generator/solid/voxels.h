/* The surface of a set of unit cubes: few facets, and a line along each straight run of a crease. */
#pragma once

#include "generator/solid/model.h"

typedef struct crt_voxel {
    uint8_t place[3];
} crt_voxel;

/* Fills an empty model, with the grid's point `origin` at 0. Voxels may repeat. Each block of `merged` a side
 * that holds any is filled, as far as their bounding box. Stops as soon as it has over `most_parts`. */
void crt_voxels_mesh(const crt_voxel *voxels, size_t count, const int origin[3], int merged,
                     size_t most_parts, crt_model *model);
