/* Triangles for the parts of the tube that stand still, and the few solids that they are made of. */
#pragma once

#include "app/panel/canvas.h"

/* As shaders/tube.vert reads it. */
typedef struct crt_mesh_vertex {
    vec3 place, normal;
    uint8_t colour[4]; /* The last is how polished it is. */
} crt_mesh_vertex;

typedef struct crt_mesh {
    CRT_ARRAY(crt_mesh_vertex) vertices; /* Three to a triangle. */
    bool out_of_memory;
} crt_mesh;

/* The point of a surface at (u, v), which both run from 0 to 1. */
typedef void crt_surface(const void *shape, float u, float v, vec3 place);

/* A smooth surface, cut into `columns` along u and `rows` along v. */
void crt_mesh_surface(crt_mesh *mesh, crt_surface *surface, const void *shape, int columns, int rows,
                      crt_colour colour);

void crt_mesh_box(crt_mesh *mesh, const vec3 centre, const vec3 half, crt_colour colour);

/* A thick-walled pipe along Z. It may go only part of the way round, which leaves two faces cut. */
typedef struct crt_pipe {
    float from_z, to_z, inner, outer;
    float from_rad, to_rad;
    crt_colour colour, cut_colour;
} crt_pipe;

void crt_mesh_pipe(crt_mesh *mesh, crt_pipe pipe);

/* A round wire through the points. */
void crt_mesh_wire(crt_mesh *mesh, vec3 *points, int count, float radius, crt_colour colour);

/* Turns the vertices from `first` on about Z. */
void crt_mesh_turn(crt_mesh *mesh, size_t first, float angle_rad);
