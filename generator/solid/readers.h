/* The sources of meshes: model files and built-in shapes. docs/models.md says what each reader takes. */
#pragma once

#include "generator/scene_options.h"
#include "generator/solid/model.h"

enum {
    CRT_LARGEST_OBJ_BYTES = 256 << 20,
    CRT_LARGEST_PHOSPHOR3D_BYTES = 8 << 20,
    CRT_LARGEST_VOX_BYTES = 128 << 20,
};

/* `bytes` is followed by a NUL. `solid` starts empty and white, and is released even after a failure. On
 * success it has something to draw. The message says where and why, but does not name the file. */
typedef bool crt_solid_reader(const char *bytes, size_t size, const crt_scene_options *options,
                              crt_solid *solid, crt_error *err);

crt_solid_reader crt_obj_read, crt_phosphor3d_read, crt_vox_read;

/* Fills an empty model with a shape that is centred on the origin. */
typedef void crt_modeller(crt_model *model);

crt_modeller crt_shape_tetrahedron, crt_shape_cube, crt_shape_octahedron, crt_shape_dodecahedron,
    crt_shape_icosahedron, crt_shape_torus;
