#include "generator/solid/vox_world.h"

#include "base/bytes.h"
#include "generator/svg/scan.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_NODES = 250000, DEEPEST = 128, FURTHEST = 100000 };

typedef enum node_kind { TRANSFORM, GROUP, SHAPE, LAYER, KIND_COUNT } node_kind;
static const char *const chunk_names[KIND_COUNT] = {"nTRN", "nGRP", "nSHP", "LAYR"};

/* In the file's axes. The last column is the shift. */
typedef struct placing {
    float rows[3][4];
} placing;

static const placing unmoved = {{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}}};

typedef struct crt_vox_node {
    node_kind kind;
    uint32_t id, layer, model;
    const uint8_t *children; /* Their ids. */
    uint32_t child_count;
    placing placing;
    bool hidden, animated;
} node;

typedef struct cursor {
    const uint8_t *at, *end;
    bool failed;
} cursor;

static const uint8_t *take_bytes(cursor *self, uint64_t size) {
    self->failed |= size > (uint64_t)(self->end - self->at);
    const uint8_t *bytes = self->at;
    self->at += self->failed ? 0 : size;
    return bytes;
}

static uint32_t take_number(cursor *self) {
    const uint8_t *bytes = take_bytes(self, 4);
    return self->failed ? 0 : (uint32_t)crt_little_endian(bytes, 4);
}

static crt_span take_text(cursor *self) {
    const char *text = (const char *)take_bytes(self, take_number(self));
    return (crt_span){text, (const char *)self->at};
}

/* Two bits each give the column that the first two rows use, and the next three the rows' signs. */
static bool read_turn(crt_span text, placing *into) {
    double number;
    if (!crt_scan_number(&text, &number) || number < 0 || number > 127)
        return false;
    int bits = (int)number, columns[3] = {bits & 3, bits >> 2 & 3};
    columns[2] = 3 - columns[0] - columns[1];
    if (columns[0] == 3 || columns[1] == 3 || columns[0] == columns[1])
        return false;
    for (int row = 0; row < 3; row++)
        for (int column = 0; column < 3; column++)
            into->rows[row][column] = column != columns[row] ? 0.0F : bits >> (4 + row) & 1 ? -1.0F : 1.0F;
    return true;
}

/* Whole and bounded, so that a float holds every corner exactly and no facet loses its area. */
static bool read_shift(crt_span text, placing *into) {
    for (int row = 0; row < 3; row++) {
        double number;
        if (!crt_scan_number(&text, &number) || fabs(number) > FURTHEST)
            return false;
        into->rows[row][3] = (float)round(number);
    }
    return true;
}

static void take_attributes(cursor *self, node *into) {
    for (uint32_t left = take_number(self); left > 0 && !self->failed; left--) {
        crt_span key = take_text(self), value = take_text(self);
        into->hidden |= crt_span_is(key, "_hidden") && crt_span_is(value, "1");
        self->failed |= (crt_span_is(key, "_r") && !read_turn(value, &into->placing)) ||
                        (crt_span_is(key, "_t") && !read_shift(value, &into->placing));
    }
}

static node take_node(cursor *self, node_kind kind) {
    node read = {.kind = kind, .id = take_number(self), .placing = unmoved};
    take_attributes(self, &read);
    if (kind == TRANSFORM || kind == GROUP) {
        read.child_count = kind == GROUP ? take_number(self) : 1;
        read.children = take_bytes(self, 4 * (uint64_t)read.child_count);
    }
    if (kind == TRANSFORM) {
        take_number(self); /* Reserved. */
        read.layer = take_number(self);
    }
    uint32_t key_frames = kind == TRANSFORM || kind == SHAPE ? take_number(self) : 0;
    read.animated = key_frames > 1;
    if (kind == SHAPE)
        read.model = take_number(self);
    else if (key_frames > 0)
        take_attributes(self, &read);
    return read;
}

bool crt_vox_world_add(crt_vox_world *world, const char name[4], const uint8_t *content, size_t size,
                       crt_error *err) {
    node_kind kind = TRANSFORM;
    while (kind < KIND_COUNT && memcmp(name, chunk_names[kind], 4) != 0)
        kind++;
    if (kind == KIND_COUNT)
        return true;
    if (world->nodes.count == MOST_NODES)
        return crt_fail(err, "more than %d nodes", MOST_NODES);
    cursor place = {content, content + size, false};
    node read = take_node(&place, kind);
    if (place.failed)
        return crt_fail(err, "%s is cut short, or has a bad turn or a shift beyond %d", chunk_names[kind],
                        FURTHEST);
    return crt_array_push(&world->nodes, read) || crt_out_of_memory(err);
}

/* Layers are numbered apart from the other nodes. */
static int compare_nodes(const void *first, const void *second) {
    const node *a = first, *b = second;
    int by_kind = (a->kind == LAYER) - (b->kind == LAYER);
    return by_kind ? by_kind : (a->id > b->id) - (a->id < b->id);
}

static const node *find(const crt_vox_world *world, node_kind kind, uint32_t id) {
    return bsearch(&(node){.kind = kind, .id = id}, world->nodes.items, world->nodes.count, sizeof(node),
                   compare_nodes);
}

typedef struct object {
    const crt_model *model;
    placing placing;
} object;

typedef struct walk {
    const crt_vox_world *world;
    const crt_solid *solid;
    CRT_ARRAY(object) objects;
    size_t visits, parts;
    bool spread, animated;
    crt_error *err;
} walk;

static placing within(const placing *outer, const placing *inner) {
    placing both = {0};
    for (int row = 0; row < 3; row++) {
        both.rows[row][3] = outer->rows[row][3];
        for (int column = 0; column < 4; column++)
            for (int i = 0; i < 3; i++)
                both.rows[row][column] += outer->rows[row][i] * inner->rows[i][column];
    }
    return both;
}

static bool add_object(walk *self, const node *shape, placing place) {
    if (shape->model >= self->solid->frames.count)
        return crt_fail(self->err, "node %u shows model %u, but there are only %zu", shape->id, shape->model,
                        self->solid->frames.count);
    const crt_model *model = &self->solid->frames.items[shape->model];
    self->parts += crt_model_parts(model);
    for (int row = 0; row < 3 && self->objects.count > 0; row++)
        self->spread |= place.rows[row][3] != self->objects.items[0].placing.rows[row][3];
    return crt_array_push(&self->objects, (object){model, place}) || crt_out_of_memory(self->err);
}

static bool visit(walk *self, uint32_t id, const placing *outer, int depth) {
    const node *at = find(self->world, TRANSFORM, id);
    if (!at)
        return crt_fail(self->err, "its layout needs node %u, which is missing", id);
    if (depth > DEEPEST || ++self->visits > MOST_NODES)
        return crt_fail(self->err, "its layout has more than %d nodes, or is nested more than %d deep",
                        MOST_NODES, DEEPEST);
    const node *layer = at->kind == TRANSFORM ? find(self->world, LAYER, at->layer) : NULL;
    if (at->hidden || (layer && layer->hidden))
        return true;
    self->animated |= at->animated;
    placing place = within(outer, &at->placing);
    for (size_t i = 0; i < at->child_count; i++)
        if (!visit(self, (uint32_t)crt_little_endian(at->children + 4 * i, 4), &place, depth + 1))
            return false;
    return at->kind != SHAPE || add_object(self, at, place);
}

static bool mirrors(const placing *place) {
    const float(*rows)[4] = place->rows;
    float volume = 0;
    for (int i = 0; i < 3; i++)
        volume += rows[0][i] *
                  (rows[1][(i + 1) % 3] * rows[2][(i + 2) % 3] - rows[1][(i + 2) % 3] * rows[2][(i + 1) % 3]);
    return volume < 0;
}

/* The file's Z is up, and its Y runs away from the viewer. */
static void copy_object(const object *from, crt_model *into) {
    const crt_model *model = from->model;
    uint32_t first_vertex = (uint32_t)into->vertices.count, first_facet = (uint32_t)into->facets.count;
    for (size_t i = 0; i < model->vertices.count; i++) {
        const float *vertex = model->vertices.items[i], in_file[3] = {vertex[0], -vertex[2], vertex[1]};
        float placed[3];
        for (int row = 0; row < 3; row++)
            placed[row] = crt_dot3(from->placing.rows[row], in_file) + from->placing.rows[row][3];
        crt_model_add_vertex(into, placed[0], placed[2], -placed[1]);
    }
    bool mirrored = mirrors(&from->placing);
    for (size_t i = 0; i < model->facets.count; i++) {
        uint32_t corners[4];
        for (int k = 0; k < 4; k++)
            corners[k] = first_vertex + model->facets.items[i].corners[mirrored ? 3 - k : k];
        crt_model_add_facet(into, corners, true);
    }
    for (size_t i = 0; i < model->wires.count; i++) {
        crt_wire wire = model->wires.items[i];
        for (int k = 0; k < 2; k++) {
            wire.ends[k] += first_vertex;
            wire.facets[k] += first_facet;
        }
        crt_model_add_wire(into, wire);
    }
}

static bool assemble(const walk *found, crt_solid *solid, size_t most_parts, crt_error *err) {
    if (found->parts == 0)
        return crt_fail(err, "nothing to draw: its objects are all hidden or empty");
    if (found->parts > most_parts)
        return crt_fail(err, "its objects have more than %zu faces and edges in all", most_parts);
    crt_model whole = {0};
    for (size_t i = 0; i < found->objects.count; i++)
        copy_object(&found->objects.items[i], &whole);
    while (solid->frames.count > 0)
        crt_model_release(&solid->frames.items[--solid->frames.count]);
    solid->frames.items[solid->frames.count++] = whole;
    if (found->animated)
        crt_error_set(&solid->omissions, "its objects stand still, at their first key frames");
    return !whole.out_of_memory || crt_out_of_memory(err);
}

bool crt_vox_world_arrange(crt_vox_world *world, crt_solid *solid, size_t most_parts, crt_error *err) {
    qsort(world->nodes.items, world->nodes.count, sizeof(node), compare_nodes);
    walk found = {.world = world, .solid = solid, .err = err};
    bool done = visit(&found, 0, &unmoved, 0);
    bool is_flip_book = found.objects.count > 1 && !found.spread;
    done = done && (is_flip_book || assemble(&found, solid, most_parts, err));
    free(found.objects.items);
    return done;
}
