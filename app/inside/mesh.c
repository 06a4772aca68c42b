#include "app/inside/mesh.h"

#include "base/numeric.h"

enum { PIPE_FACETS = 24, WIRE_FACETS = 5 };

static crt_mesh_vertex vertex(vec3 place, vec3 normal, crt_colour colour) {
    return (crt_mesh_vertex){{place[0], place[1], place[2]},
                             {normal[0], normal[1], normal[2]},
                             {crt_colour_part(colour, 0), crt_colour_part(colour, 1),
                              crt_colour_part(colour, 2), crt_colour_part(colour, 3)}};
}

/* The corners go round it. */
static void add_facet(crt_mesh *mesh, const crt_mesh_vertex corners[4]) {
    static const int order[] = {0, 1, 2, 0, 2, 3};
    for (size_t i = 0; i < CRT_COUNT(order); i++)
        mesh->out_of_memory |= !crt_array_push(&mesh->vertices, corners[order[i]]);
}

static crt_mesh_vertex on_surface(crt_surface *surface, const void *shape, float u, float v,
                                  crt_colour colour) {
    const float nudge = 2e-3F;
    vec3 place, along_u, along_v, normal;
    surface(shape, u, v, place);
    surface(shape, u + nudge, v, along_u);
    surface(shape, u, v + nudge, along_v);
    glm_vec3_sub(along_u, place, along_u);
    glm_vec3_sub(along_v, place, along_v);
    glm_vec3_normalize(along_u);
    glm_vec3_normalize(along_v);
    glm_vec3_crossn(along_u, along_v, normal);
    return vertex(place, normal, colour);
}

void crt_mesh_surface(crt_mesh *mesh, crt_surface *surface, const void *shape, int columns, int rows,
                      crt_colour colour) {
    for (int row = 0; row < rows; row++) {
        crt_mesh_vertex corners[4];
        for (int column = 0; column <= columns; column++) {
            float u = (float)column / (float)columns;
            corners[1] = on_surface(surface, shape, u, (float)row / (float)rows, colour);
            corners[2] = on_surface(surface, shape, u, (float)(row + 1) / (float)rows, colour);
            if (column > 0)
                add_facet(mesh, corners);
            corners[0] = corners[1];
            corners[3] = corners[2];
        }
    }
}

static void add_quad(crt_mesh *mesh, vec3 corners[4], crt_colour colour) {
    vec3 first, second, normal;
    glm_vec3_sub(corners[2], corners[0], first);
    glm_vec3_sub(corners[3], corners[1], second);
    glm_vec3_crossn(first, second, normal);
    crt_mesh_vertex facet[4];
    for (int i = 0; i < 4; i++)
        facet[i] = vertex(corners[i], normal, colour);
    add_facet(mesh, facet);
}

void crt_mesh_box(crt_mesh *mesh, const vec3 centre, const vec3 half, crt_colour colour) {
    for (int face = 0; face < 6; face++) {
        vec3 corners[4];
        for (int i = 0; i < 4; i++) {
            const bool is_high[3] = {face >= 3, i == 1 || i == 2, i >= 2};
            for (int turn = 0; turn < 3; turn++) {
                int axis = (face + turn) % 3;
                corners[i][axis] = centre[axis] + (is_high[turn] ? half[axis] : -half[axis]);
            }
        }
        add_quad(mesh, corners, colour);
    }
}

/* One side of a pipe's wall: a line between two (radius, z), swept round. */
typedef struct band {
    const crt_pipe *pipe;
    const float *from, *to;
} band;

static void on_band(const void *shape, float u, float v, vec3 place) {
    const band *side = shape;
    float angle = glm_lerp(side->pipe->from_rad, side->pipe->to_rad, u);
    float radius = glm_lerp(side->from[0], side->to[0], v);
    glm_vec3_copy((vec3){radius * cosf(angle), radius * sinf(angle), glm_lerp(side->from[1], side->to[1], v)},
                  place);
}

void crt_mesh_pipe(crt_mesh *mesh, crt_pipe pipe) {
    const vec2 wall[4] = {{pipe.inner, pipe.from_z},
                          {pipe.outer, pipe.from_z},
                          {pipe.outer, pipe.to_z},
                          {pipe.inner, pipe.to_z}};
    vec3 cuts[2][4];
    for (int i = 0; i < 4; i++) {
        band side = {&pipe, wall[i], wall[(i + 1) % 4]};
        crt_mesh_surface(mesh, on_band, &side, PIPE_FACETS, 1, pipe.colour);
        on_band(&side, 0, 0, cuts[0][i]);
        on_band(&side, 1, 0, cuts[1][i]);
    }
    for (int end = 0; end < 2 && pipe.cut_colour; end++)
        add_quad(mesh, cuts[end], pipe.cut_colour);
}

void crt_mesh_wire(crt_mesh *mesh, vec3 *points, int count, float radius, crt_colour colour) {
    crt_mesh_vertex rings[2][WIRE_FACETS];
    vec3 outward = {0.6F, 0.64F, 0.48F};
    for (int i = 0; i < count; i++) {
        vec3 ahead, normal, place;
        glm_vec3_sub(points[CRT_MIN(i + 1, count - 1)], points[CRT_MAX(i - 1, 0)], ahead);
        glm_vec3_normalize(ahead);
        /* Each ring starts as near as it can to where the last did, so that the wire does not twist. */
        glm_vec3_muladds(ahead, -glm_vec3_dot(ahead, outward), outward);
        glm_vec3_normalize(outward);
        crt_mesh_vertex *ring = rings[i % 2], *last = rings[(i + 1) % 2];
        for (int facet = 0; facet < WIRE_FACETS; facet++) {
            glm_vec3_copy(outward, normal);
            glm_vec3_rotate(normal, (float)(CRT_TAU * facet / WIRE_FACETS), ahead);
            glm_vec3_copy(points[i], place);
            glm_vec3_muladds(normal, radius, place);
            ring[facet] = vertex(place, normal, colour);
        }
        for (int facet = 0; facet < WIRE_FACETS && i > 0; facet++) {
            int next = (facet + 1) % WIRE_FACETS;
            add_facet(mesh, (crt_mesh_vertex[]){last[facet], last[next], ring[next], ring[facet]});
        }
    }
}

void crt_mesh_turn(crt_mesh *mesh, size_t first, float angle_rad) {
    for (size_t i = first; i < mesh->vertices.count; i++) {
        crt_mesh_vertex *turned = &mesh->vertices.items[i];
        glm_vec2_rotate(turned->place, angle_rad, turned->place);
        glm_vec2_rotate(turned->normal, angle_rad, turned->normal);
    }
}
