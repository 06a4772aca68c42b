/* The surface of a set of unit cubes: few facets, and a line along each straight run of a crease. The time
 * taken grows with the cubes, and not with the space between them. */
#pragma once

#include "generator/solid/model.h"

typedef struct crt_voxel {
    uint8_t place[3];
} crt_voxel;

typedef struct crt_voxel_grid crt_voxel_grid; /* Working memory, for free(). */

crt_voxel_grid *crt_voxel_grid_create(crt_error *err);

/* Fills an empty model, with the grid's point `origin` at 0. Voxels may repeat. Takes its facets and wires
 * from *parts_left, and returns false if those run out, which also spoils the grid. */
bool crt_voxels_mesh(crt_voxel_grid *grid, const crt_voxel *voxels, size_t count, const int origin[3],
                     size_t *parts_left, crt_model *model);
