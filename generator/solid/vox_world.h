/* MagicaVoxel's world editor: a tree of nodes that places, turns and hides a file's models. */
#pragma once

#include "generator/solid/model.h"

typedef struct crt_vox_node crt_vox_node;

/* All zero is empty. Free the nodes' items. */
typedef struct crt_vox_world {
    CRT_ARRAY(crt_vox_node) nodes;
} crt_vox_world;

/* Takes in a chunk if it is a node or a layer. `content` must outlive the world. */
bool crt_vox_world_add(crt_vox_world *world, const char name[4], const uint8_t *content, size_t size,
                       crt_error *err);

/* Replaces the solid's frames, which are the file's models, with one that has every object in its place, and
 * at most `most_parts` facets and wires. Objects that all stand in one place are a flip book, and stay. */
bool crt_vox_world_arrange(crt_vox_world *world, crt_solid *solid, size_t most_parts, crt_error *err);
