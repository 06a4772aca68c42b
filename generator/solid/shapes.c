/* The built-in solids. Their facets are two-sided, so that they are right from inside too. */
#include "generator/solid/polygon.h"
#include "generator/solid/readers.h"

#include "base/numeric.h"

#include <cglm/vec3.h>
#include <stdlib.h>

#define GOLDEN 1.618034F

/* Adds each distinct point that changes of sign and rotations of the three coordinates make of this one. */
static void add_images(crt_model *model, float x, float y, float z) {
    for (int turns = 0; turns < (x == y && y == z ? 1 : 3); turns++)
        for (int signs = 0; signs < 8; signs++) {
            vec3 p = {signs & 1 ? -x : x, signs & 2 ? -y : y, signs & 4 ? -z : z};
            if (!(signs & ((x == 0) | (y == 0) << 1 | (z == 0) << 2)))
                crt_model_add_vertex(model, p[turns], p[(turns + 1) % 3], p[(turns + 2) % 3]);
        }
}

static bool are_joined(const crt_model *model, uint32_t a, uint32_t b, float edge_length) {
    return fabsf(glm_vec3_distance(model->vertices.items[a], model->vertices.items[b]) - edge_length) < 1e-3F;
}

/* The corner after a and b on the face to their left: of b's neighbours, the one that turns furthest left. */
static uint32_t next_corner(const crt_model *model, uint32_t a, uint32_t b, float edge_length) {
    vec3 *vertices = model->vertices.items, left;
    glm_vec3_cross(vertices[a], vertices[b], left);
    uint32_t best = a;
    for (uint32_t c = 0; c < model->vertices.count; c++)
        if (are_joined(model, b, c, edge_length) && glm_vec3_dot(left, vertices[c]) > 1e-3F &&
            (best == a || glm_vec3_dot(vertices[a], vertices[c]) > glm_vec3_dot(vertices[a], vertices[best])))
            best = c;
    return best;
}

/* Adds the face to the left of an edge, if that starts at the face's lowest vertex. */
static void add_face(crt_model *model, crt_polygon *face, uint32_t first, uint32_t second,
                     float edge_length) {
    face->corners.count = 0;
    crt_polygon_extend(face, model, first);
    for (uint32_t a = first, b = second; b != first;) {
        if (b < first)
            return;
        crt_polygon_extend(face, model, b);
        uint32_t c = next_corner(model, a, b, edge_length);
        a = b;
        b = c;
    }
    model->out_of_memory |= !crt_polygon_cut(face, model, false, NULL);
    for (size_t i = 0; i < face->corners.count; i++) {
        crt_polygon_corner from = face->corners.items[i],
                           to = face->corners.items[(i + 1) % face->corners.count];
        size_t at = 0;
        crt_wire *wires = model->wires.items;
        while (at < model->wires.count &&
               (wires[at].ends[0] != to.vertex || wires[at].ends[1] != from.vertex))
            at++;
        if (at < model->wires.count)
            wires[at].facets[1] = from.facet;
        else
            crt_model_add_wire(model, (crt_wire){{from.vertex, to.vertex}, {from.facet}, 1, CRT_WIRE_LINE});
    }
}

/* A Platonic solid's edges join the vertices that are nearest each other. */
static void join_vertices(crt_model *model, float edge_length) {
    crt_polygon face = {0};
    for (uint32_t a = 0; a < model->vertices.count; a++)
        for (uint32_t b = a + 1; b < model->vertices.count; b++)
            if (!model->out_of_memory && are_joined(model, a, b, edge_length))
                add_face(model, &face, a, b, edge_length);
    free(face.corners.items);
}

void crt_shape_tetrahedron(crt_model *model) {
    crt_model_add_vertex(model, 0, sqrtf(1.5F), 0); /* It stands on a face. */
    for (int i = 0; i < 3; i++)
        crt_model_add_vertex(model, (float)(sqrt(4.0 / 3) * sin(i * CRT_TAU / 3)), -sqrtf(1.5F) / 3,
                             (float)(sqrt(4.0 / 3) * cos(i * CRT_TAU / 3)));
    join_vertices(model, 2);
}

void crt_shape_cube(crt_model *model) {
    add_images(model, 1, 1, 1);
    join_vertices(model, 2);
}

void crt_shape_octahedron(crt_model *model) {
    add_images(model, 1, 0, 0);
    join_vertices(model, sqrtf(2));
}

void crt_shape_dodecahedron(crt_model *model) {
    add_images(model, 1, 1, 1);
    add_images(model, 0, 1 / GOLDEN, GOLDEN);
    join_vertices(model, 2 / GOLDEN);
}

void crt_shape_icosahedron(crt_model *model) {
    add_images(model, 0, 1, GOLDEN);
    join_vertices(model, 2);
}

/* The surface is much finer than the rings drawn on it, so that they and its silhouette are smooth. */
enum { STEPS_ROUND = 72, STEPS_THROUGH = 32, RINGS_ROUND = 4, RINGS_THROUGH = 12 };

/* Both a vertex, and the facet that starts at it. */
static uint32_t torus_cell(int round, int through) {
    return (uint32_t)((round + STEPS_ROUND) % STEPS_ROUND * STEPS_THROUGH +
                      (through + STEPS_THROUGH) % STEPS_THROUGH);
}

void crt_shape_torus(crt_model *model) {
    for (int i = 0; i < STEPS_ROUND; i++)
        for (int j = 0; j < STEPS_THROUGH; j++) {
            double round = CRT_TAU * i / STEPS_ROUND, through = CRT_TAU * j / STEPS_THROUGH;
            double radius = 0.7 + 0.3 * cos(through);
            crt_model_add_vertex(model, (float)(radius * sin(round)), (float)(0.3 * sin(through)),
                                 (float)(radius * cos(round)));
        }
    for (int i = 0; i < STEPS_ROUND; i++)
        for (int j = 0; j < STEPS_THROUGH; j++) {
            uint32_t at = torus_cell(i, j), along = torus_cell(i + 1, j), up = torus_cell(i, j + 1);
            crt_wire_kind round = j % (STEPS_THROUGH / RINGS_ROUND) ? CRT_WIRE_DIAGONAL : CRT_WIRE_LINE;
            crt_wire_kind through = i % (STEPS_ROUND / RINGS_THROUGH) ? CRT_WIRE_DIAGONAL : CRT_WIRE_LINE;
            crt_model_add_facet(model, (uint32_t[]){at, along, torus_cell(i + 1, j + 1), up}, false);
            crt_model_add_wire(model, (crt_wire){{at, along}, {at, torus_cell(i, j - 1)}, 1, round});
            crt_model_add_wire(model, (crt_wire){{at, up}, {at, torus_cell(i - 1, j)}, 1, through});
        }
}
