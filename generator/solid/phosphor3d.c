/* Phosphor3D's JSON models. */
#include "generator/solid/polygon.h"
#include "generator/solid/readers.h"

#include "base/numeric.h"
#include "generator/svg/colour.h"

#include <cglm/vec3.h>
#include <cjson/cJSON.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>

enum { QUOTED_BYTES = 40 };

/* What a face's markings need to know of it. */
typedef struct backing {
    uint32_t facets[2];
    vec4 plane; /* Through its outermost corner. All zero for a line. */
} backing;

typedef struct reader {
    const cJSON *root, *fill;
    crt_model *model;
    size_t vertex_count; /* The file's, which come first in the model. */
    CRT_ARRAY(uint32_t) indices;
    crt_polygon polygon;
    CRT_ARRAY(backing) backings;
    crt_error *err;
} reader;

static const cJSON *member(const cJSON *object, const char *name) {
    return cJSON_GetObjectItem(object, name);
}

static bool is_absent(const cJSON *item) {
    return !item || cJSON_IsNull(item);
}

static bool is_number(const cJSON *item) {
    return cJSON_IsNumber(item) && fabs(item->valuedouble) < 1e30;
}

static bool read_setting(const reader *self, const char *name, double *value) {
    const cJSON *item = member(self->root, name);
    *value = is_number(item) ? item->valuedouble : 0;
    return is_absent(item) || is_number(item) || crt_fail(self->err, "%s: expected a number", name);
}

/* The model is fitted to the screen, so where it stands and how large it is make no difference. */
static bool turn_points(const reader *self, double (*points)[3]) {
    static const char *const names[] = {"xRot", "yRot", "zRot"};
    double angle_rad, scale;
    if (!read_setting(self, "scale", &scale))
        return false;
    for (int axis = 0; axis < 3; axis++) {
        if (!read_setting(self, names[axis], &angle_rad))
            return false;
        double cosine = cos(angle_rad), sine = sin(angle_rad);
        for (size_t i = 0; i < self->vertex_count; i++) {
            double *u = &points[i][(axis + 1) % 3], *v = &points[i][(axis + 2) % 3], old_u = *u;
            *u = old_u * cosine - *v * sine;
            *v = old_u * sine + *v * cosine;
            points[i][axis] *= scale < 0 ? -1 : 1;
        }
    }
    return true;
}

static bool read_points(const reader *self, const cJSON *list, double (*points)[3]) {
    size_t i = 0;
    for (const cJSON *vertex = list->child; vertex; vertex = vertex->next, i++) {
        const cJSON *part = cJSON_IsArray(vertex) ? vertex->child : NULL;
        for (int axis = 0; axis < 3; axis++, part = part->next) {
            if (!part || !is_number(part))
                return crt_fail(self->err, "vertices[%zu]: expected [x, y, z], each below 1e30", i);
            points[i][axis] = part->valuedouble;
        }
    }
    return true;
}

static bool read_vertices(reader *self) {
    const cJSON *list = member(self->root, "vertices");
    if (!cJSON_IsArray(list) || !cJSON_IsArray(member(self->root, "faces")))
        return crt_fail(self->err,
                        "expected a Phosphor3D model, with lists named \"vertices\" and \"faces\"");
    self->vertex_count = (size_t)cJSON_GetArraySize(list);
    double(*points)[3] = crt_allocate(self->vertex_count + 1, sizeof *points, self->err);
    bool ok = points && read_points(self, list, points) && turn_points(self, points);
    if (ok)
        crt_points_normalise(points, self->vertex_count);
    for (size_t i = 0; ok && i < self->vertex_count; i++)
        crt_model_add_vertex(self->model, (float)points[i][0], (float)points[i][1], (float)points[i][2]);
    free(points);
    return ok && (!self->model->out_of_memory || crt_out_of_memory(self->err));
}

static bool is_index(const cJSON *item, size_t count) {
    return is_number(item) && item->valuedouble == item->valueint && item->valueint >= 0 &&
           (size_t)item->valueint < count;
}

/* In reverse, since the file's faces run clockwise. */
static bool read_indices(reader *self, const cJSON *face) {
    const cJSON *list = member(face, "vertices");
    if (!cJSON_IsArray(list))
        return crt_fail(self->err, "expected an object with a list named \"vertices\"");
    size_t left = (size_t)cJSON_GetArraySize(list);
    self->indices.count = 0;
    if (!crt_array_reserve(&self->indices, left))
        return crt_out_of_memory(self->err);
    self->indices.count = left;
    for (const cJSON *index = list->child; index; index = index->next) {
        if (!is_index(index, self->vertex_count))
            return crt_fail(self->err,
                            "vertices[%zu]: expected the index, from 0, of one of the %zu vertices",
                            self->indices.count - left, self->vertex_count);
        self->indices.items[--left] = (uint32_t)index->valueint;
    }
    return true;
}

static backing backing_of(const reader *self, size_t first_facet) {
    const crt_model *model = self->model;
    if (first_facet == model->facets.count)
        return (backing){.facets = {CRT_NO_FACET, CRT_NO_FACET}};
    backing found = {{(uint32_t)first_facet, (uint32_t)model->facets.count - 1}, {0, 0, 0, INFINITY}};
    for (size_t i = first_facet; i < model->facets.count; i++)
        glm_vec3_add(found.plane, model->facets.items[i].plane, found.plane);
    glm_vec3_normalize(found.plane);
    for (size_t i = 0; i < self->indices.count; i++)
        found.plane[3] =
            fminf(found.plane[3], -glm_vec3_dot(found.plane, model->vertices.items[self->indices.items[i]]));
    return found;
}

/* The model's fill overrides a face's. Where neither is given, the face is taken to be solid. */
static bool is_unfilled(const reader *self, const cJSON *face) {
    const cJSON *own = member(face, "fill");
    return (self->fill || own) && is_absent(self->fill) && is_absent(own);
}

static bool read_face(reader *self, const cJSON *face) {
    crt_model *model = self->model;
    size_t first_facet = model->facets.count;
    self->polygon.corners.count = 0;
    for (size_t i = 0; i < self->indices.count; i++)
        crt_polygon_extend(&self->polygon, model, self->indices.items[i]);
    size_t listed = self->polygon.corners.count;
    if (!crt_polygon_cut(&self->polygon, model, !cJSON_IsTrue(member(face, "doublesided")), self->err))
        return false;
    const crt_polygon_corner *corners = self->polygon.corners.items;
    for (size_t i = 0; i + 1 < listed; i++) {
        uint32_t to = corners[(i + 1) % self->polygon.corners.count].vertex;
        crt_model_add_wire(
            model, (crt_wire){{corners[i].vertex, to}, {corners[i].facet, CRT_NO_FACET}, 1, CRT_WIRE_LINE});
    }
    model->out_of_memory |= !crt_array_push(&self->backings, backing_of(self, first_facet));
    /* A facet shrunk to a point hides nothing, yet still takes its edges with it when it turns away. */
    for (size_t i = is_unfilled(self, face) ? first_facet : SIZE_MAX; i < model->facets.count; i++)
        for (int corner = 1; corner < 4; corner++)
            model->facets.items[i].corners[corner] = model->facets.items[i].corners[0];
    return !model->out_of_memory || crt_out_of_memory(self->err);
}

/* Its corners are moved on to the face, since files often leave them a little behind it. */
static bool read_subface(reader *self, const cJSON *subface) {
    const cJSON *parent = member(subface, "parent");
    if (!is_index(parent, self->backings.count))
        return crt_fail(self->err, "parent: expected the index, from 0, of one of the %zu faces",
                        self->backings.count);
    backing *on = &self->backings.items[parent->valueint];
    for (size_t i = 0; i < self->indices.count; i++) {
        vec3 at;
        glm_vec3_copy(self->model->vertices.items[self->indices.items[i]], at);
        glm_vec3_muladds(on->plane, -glm_vec3_dot(on->plane, at) - on->plane[3], at);
        uint32_t vertex = crt_model_add_vertex(self->model, at[0], at[1], at[2]);
        if (i > 0)
            crt_model_add_wire(
                self->model,
                (crt_wire){{vertex - 1, vertex}, {on->facets[0], on->facets[1]}, 1, CRT_WIRE_LINE});
    }
    return !self->model->out_of_memory || crt_out_of_memory(self->err);
}

static bool read_each(reader *self, const char *name, bool (*read)(reader *, const cJSON *)) {
    const cJSON *list = member(self->root, name);
    if (!is_absent(list) && !cJSON_IsArray(list))
        return crt_fail(self->err, "%s: expected a list", name);
    size_t i = 0;
    for (const cJSON *face = list ? list->child : NULL; face; face = face->next, i++)
        if (!read_indices(self, face) || !read(self, face))
            return crt_fail_in(self->err, "%s[%zu]", name, i);
    return true;
}

static crt_hue hue_of(const char *stroke) {
    crt_css_colour colour = crt_css_read_colour(&(crt_css_reader){0}, crt_span_of(stroke ? stroke : ""));
    return crt_hue_of(colour.red, colour.green, colour.blue);
}

static bool refuse_syntax(const char *bytes, const char *stop, crt_error *err) {
    size_t line = 1;
    const char *quote = bytes;
    for (const char *at = bytes; at < stop; at++) {
        line += *at == '\n' || (*at == '\r' && at[1] != '\n');
        if (*at == '\n' || *at == '\r')
            quote = at + 1;
        quote += at - quote >= QUOTED_BYTES / 2;
    }
    if (!*stop)
        return crt_fail(err, "line %zu: the JSON stops short; it is incomplete, or not UTF-8", line);
    return crt_fail(err,
                    "line %zu: expected JSON, with no comments or trailing commas and nested at most %d "
                    "deep, near \"%.*s\"",
                    line, CJSON_NESTING_LIMIT, (int)CRT_MIN(strcspn(quote, "\r\n"), QUOTED_BYTES), quote);
}

bool crt_phosphor3d_read(const char *bytes, size_t size, const crt_scene_options *options, crt_solid *solid,
                         crt_error *err) {
    (void)options;
    if (!crt_array_push(&solid->frames, (crt_model){0}))
        return crt_out_of_memory(err);
    const char *stop = bytes;
    errno = 0; /* cJSON reports a lack of memory as a fault in the text. */
    cJSON *root = cJSON_ParseWithLengthOpts(bytes, size + 1, &stop, true);
    if (!root)
        return errno == ENOMEM ? crt_out_of_memory(err) : refuse_syntax(bytes, stop, err);
    reader self = {.root = root, .fill = member(root, "fill"), .model = solid->frames.items, .err = err};
    bool ok = read_vertices(&self) && read_each(&self, "faces", read_face) &&
              read_each(&self, "subfaces", read_subface) &&
              (self.model->wires.count || crt_fail(err, "nothing to draw: no face joins two vertices"));
    solid->hue = hue_of(cJSON_GetStringValue(member(root, "stroke")));
    free(self.indices.items);
    free(self.polygon.corners.items);
    free(self.backings.items);
    cJSON_Delete(root);
    return ok;
}
