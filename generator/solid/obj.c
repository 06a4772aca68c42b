/* Wavefront OBJ. */
#include "generator/solid/folds.h"
#include "generator/solid/readers.h"

#include "base/numeric.h"
#include "base/text.h"
#include "generator/svg/scan.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_VERTICES = 6 * 1000 * 1000, MOST_INDICES = 12 * 1000 * 1000, LONGEST_NUMBER = 400 };

typedef enum statement { POINTS, LINE, FACE, OLD_FACE, VERTEX, CURVE, SURFACE } statement;
#define STATEMENTS "p l f fo v curv surf"

typedef struct element {
    statement kind;
    uint32_t count, line;
} element;

typedef double place[3];

typedef struct reader {
    crt_span text;
    uint32_t line;
    CRT_ARRAY(place) places;
    CRT_ARRAY(element) elements;
    CRT_ARRAY(uint32_t) indices; /* Of all the elements, in turn. */
    size_t free_forms;
    crt_error *err;
} reader;

static bool ends_line(char c) {
    return c == '\n' || c == '\r';
}

static void next_line(reader *self) {
    crt_span *text = &self->text;
    while (text->at != text->end && !ends_line(*text->at))
        text->at++;
    text->at = crt_skip_line_end(text->at);
    self->line++;
}

/* In bytes. Byte-order marks and no-break spaces count as blanks. */
static int blank_size(const char *at) {
    if ((unsigned char)*at <= ' ')
        return 1;
    if (at[0] == '\xC2' && at[1] == '\xA0')
        return 2;
    return at[0] == '\xEF' && at[1] == '\xBB' && at[2] == '\xBF' ? 3 : 0;
}

/* False at the end of the statement. */
static bool next_word(reader *self, crt_span *word) {
    crt_span *text = &self->text;
    while (text->at != text->end && !ends_line(*text->at) && *text->at != '#') {
        if (*text->at == '\\' && ends_line(text->at[1 + strspn(text->at + 1, " \t")])) {
            next_line(self);
        } else if (blank_size(text->at)) {
            text->at += blank_size(text->at);
        } else {
            word->at = text->at++;
            while (!blank_size(text->at) && *text->at != '#' && *text->at != '\\')
                text->at++;
            word->end = text->at;
            return true;
        }
    }
    return false;
}

static bool refuse_word(const reader *self, crt_span word, const char *expected) {
    return crt_fail(self->err, "line %u: expected %s, found \"%.*s\"", self->line, expected,
                    (int)CRT_MIN(crt_span_size(word), 40), word.at);
}

static bool is_number(crt_span word, double *number) {
    return crt_scan_number(&word, number) && word.at == word.end;
}

/* Exporters also write "1." and, in some locales, "1,5". */
static bool is_loose_number(crt_span word, double *number) {
    char plain[LONGEST_NUMBER + 2], *end = plain;
    if (crt_span_size(word) > LONGEST_NUMBER / 2)
        return false;
    for (const char *at = word.at; at != word.end; at++) {
        *end++ = (char)(*at == ',' ? '.' : *at);
        if (end[-1] == '.' && at != word.at && crt_is_digit(at[-1]) && !crt_is_digit(at[1]))
            *end++ = '0';
    }
    return is_number((crt_span){plain, end}, number);
}

/* A weight or a colour may follow, and neither moves the vertex. */
static bool read_vertex(reader *self) {
    if (self->places.count == MOST_VERTICES)
        return crt_fail(self->err, "line %u: more than %d vertices", self->line, MOST_VERTICES);
    if (!crt_array_reserve(&self->places, 1))
        return crt_out_of_memory(self->err);
    double *coordinates = self->places.items[self->places.count++];
    for (int axis = 0; axis < 3; axis++) {
        crt_span word;
        if (!next_word(self, &word))
            return crt_fail(self->err, "line %u: a vertex needs 3 coordinates, found %d", self->line, axis);
        if (!is_number(word, &coordinates[axis]) && !is_loose_number(word, &coordinates[axis]))
            return refuse_word(self, word, "a coordinate");
        if (fabs(coordinates[axis]) >= CRT_SCAN_LARGEST)
            return refuse_word(self, word, "a coordinate below 1e30");
    }
    return true;
}

/* Texture and normal indices may follow, after slashes. */
static bool read_index(reader *self, crt_span word) {
    crt_span rest = word;
    double number;
    if (!crt_scan_number(&rest, &number) || (rest.at != rest.end && *rest.at != '/') ||
        number != floor(number) || number == 0 || number > MOST_VERTICES)
        return refuse_word(self, word, "a vertex's number, counted from 1");
    double index = number < 0 ? (double)self->places.count + number : number - 1;
    if (index < 0)
        return crt_fail(self->err, "line %u: vertex %.0f counts back past the first, with %zu so far",
                        self->line, number, self->places.count);
    if (self->indices.count == MOST_INDICES)
        return crt_fail(self->err, "line %u: more than %d corners in all", self->line, MOST_INDICES);
    return crt_array_push(&self->indices, (uint32_t)index) || crt_out_of_memory(self->err);
}

static bool read_element(reader *self, statement kind) {
    element read = {kind, 0, self->line};
    for (crt_span word; next_word(self, &word); read.count++)
        if (!read_index(self, word))
            return false;
    if (read.kind >= FACE)
        read.kind = read.count < 3 ? LINE : FACE; /* Older exporters write a loose edge as a face. */
    return !read.count || crt_array_push(&self->elements, read) || crt_out_of_memory(self->err);
}

static bool read_statements(reader *self) {
    for (crt_span word; self->text.at != self->text.end; next_line(self)) {
        int kind = next_word(self, &word) ? crt_span_among(word, STATEMENTS) : -1;
        if (kind >= CURVE)
            self->free_forms++;
        else if (kind >= 0 && !(kind == VERTEX ? read_vertex(self) : read_element(self, (statement)kind)))
            return false;
    }
    return true;
}

/* A file of nothing but vertices is a cloud of points. They are shuffled, since a beam has time for only the
 * first few hundred and a scanner lists them row by row. */
static bool make_cloud(reader *self) {
    if (self->free_forms)
        return crt_fail(self->err, "holds only free-form curves or surfaces; export it as polygons");
    if (!self->places.count)
        return crt_fail(self->err,
                        "holds no vertices; expected a Wavefront model with lines like \"v 0 1 0\"");
    if (!crt_array_reserve(&self->indices, self->places.count) ||
        !crt_array_push(&self->elements, (element){POINTS, (uint32_t)self->places.count, 1}))
        return crt_out_of_memory(self->err);
    uint32_t *indices = self->indices.items;
    for (uint32_t i = 0; i < self->places.count; i++) {
        size_t other = crt_hash(i) % (i + 1);
        indices[i] = other < i ? indices[other] : i;
        indices[other] = i;
    }
    self->indices.count = self->places.count;
    return true;
}

/* Leaves only the vertices in use, so that a stray one does not set the model's scale. `moves` is zeroed. */
static bool drop_unused(reader *self, uint32_t *moves) {
    const uint32_t *index = self->indices.items;
    for (size_t i = 0; i < self->elements.count; i++)
        for (const uint32_t *end = index + self->elements.items[i].count; index != end; index++) {
            if (*index >= self->places.count)
                return crt_fail(self->err, "line %u: there is no vertex %u; the file has %zu",
                                self->elements.items[i].line, *index + 1, self->places.count);
            moves[*index] = 1;
        }
    uint32_t kept = 0;
    for (size_t i = 0; i < self->places.count; i++)
        if (moves[i]) {
            memmove(self->places.items[kept], self->places.items[i], sizeof(place));
            moves[i] = kept++;
        }
    self->places.count = kept;
    return true;
}

static void renumber(reader *self, const uint32_t *moves) {
    for (size_t i = 0; i < self->indices.count; i++)
        self->indices.items[i] = moves[self->indices.items[i]];
}

static bool add_elements(const reader *self, crt_folds *folds, crt_model *model) {
    const uint32_t *vertices = self->indices.items;
    for (size_t i = 0; i < self->elements.count; vertices += self->elements.items[i++].count) {
        element next = self->elements.items[i];
        if (next.kind == FACE && !crt_folds_add_face(folds, vertices, next.count, self->err))
            return crt_fail_in(self->err, "line %u", next.line);
        uint32_t stride = next.kind == LINE && next.count > 1;
        for (uint32_t from = 0; next.kind != FACE && from + stride < next.count; from++)
            crt_model_add_line(model, vertices[from], vertices[from + stride], 1);
    }
    crt_folds_finish(folds);
    if (model->out_of_memory)
        return crt_out_of_memory(self->err);
    return model->wires.count || crt_fail(self->err, "nothing to draw: no face has any area");
}

static bool build(reader *self, crt_model *model) {
    uint32_t *moves = crt_allocate(self->places.count + 1, sizeof *moves, self->err);
    crt_folds *folds = NULL;
    bool ok = moves && drop_unused(self, moves) &&
              (folds = crt_folds_create(model, self->places.count, self->elements.count, self->err));
    if (ok) {
        renumber(self, moves);
        crt_points_normalise(self->places.items, self->places.count);
        for (size_t i = 0; i < self->places.count; i++) {
            const double *at = self->places.items[i];
            moves[i] = crt_folds_weld(folds, (vec3){(float)at[0], (float)at[1], (float)at[2]});
        }
        renumber(self, moves);
        ok = add_elements(self, folds, model);
    }
    crt_folds_destroy(folds);
    free(moves);
    return ok;
}

bool crt_obj_read(const char *bytes, size_t size, const crt_scene_options *options, crt_solid *solid,
                  crt_error *err) {
    (void)options;
    size_t text_size = strlen(bytes);
    if (text_size < CRT_MIN(size, 8))
        return crt_fail(err,
                        "byte %zu is zero: expected a Wavefront model as UTF-8 text, not UTF-16 or "
                        "compiled code",
                        text_size);
    reader self = {.text = {bytes, bytes + size}, .line = 1, .err = err};
    bool ok = read_statements(&self) && (self.elements.count || make_cloud(&self)) &&
              (crt_array_push(&solid->frames, (crt_model){0}) || crt_out_of_memory(err)) &&
              build(&self, solid->frames.items);
    if (self.free_forms)
        crt_error_set(&solid->omissions, "free-form curves and surfaces are not drawn (%zu)",
                      self.free_forms);
    free(self.places.items);
    free(self.elements.items);
    free(self.indices.items);
    return ok;
}
