/* Finds the edges of a heap of two-sided faces, in linear time. The faces may come in any order and winding,
 * repeat, have no area, or meet at T-junctions. The model lies within the cube from -1 to 1. */
#pragma once

#include "generator/solid/polygon.h"

typedef struct crt_folds crt_folds;

/* For an empty model, and no more than so many vertices and faces. */
crt_folds *crt_folds_create(crt_model *model, size_t most_vertices, size_t most_faces, crt_error *err);
void crt_folds_destroy(crt_folds *folds); /* Accepts NULL. */

/* The model's vertex at that place, which is added if there is none. */
uint32_t crt_folds_weld(crt_folds *folds, vec3 place);

bool crt_folds_add_face(crt_folds *folds, const uint32_t *vertices, size_t count, crt_error *err);

/* Adds a wire for each edge that is not within a flat surface. */
void crt_folds_finish(crt_folds *folds);
