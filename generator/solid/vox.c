/* MagicaVoxel files. */
#include "base/bytes.h"
#include "base/numeric.h"
#include "base/text.h"
#include "generator/solid/readers.h"
#include "generator/solid/vox_world.h"
#include "generator/solid/voxels.h"

#include <stdlib.h>
#include <string.h>

enum { FILE_HEADER = 8, CHUNK_HEADER = 12 };
enum { MOST_MODELS = 10000, LONGEST_SIDE = 4096, MOST_PARTS = 8 * 1000 * 1000 };

/* In facets and wires. A beam at 192 kHz draws nearly all of a model up to the first count. Up to the
 * second the shape survives the loss of its faintest lines, and beyond it only scraps show. */
enum { DRAWABLE_PARTS = 10000, RECOGNISABLE_PARTS = 30000, MOST_MERGED = 32 };

typedef struct chunk {
    size_t at, content, content_size, end; /* Its children lie between the content and the end. */
} chunk;

typedef struct reader {
    const uint8_t *bytes;
    crt_solid *solid;
    CRT_ARRAY(crt_voxel) voxels;
    uint32_t size[3];
    bool sized, drawn;
    int merged;
    size_t most_model_parts; /* A model with more is left unfinished. */
    size_t parts, shapes;
    crt_error *err;
} reader;

static uint32_t number_at(const reader *self, size_t at) {
    return (uint32_t)crt_little_endian(self->bytes + at, 4);
}

static bool is_named(const reader *self, size_t at, const char name[4]) {
    return memcmp(self->bytes + at, name, 4) == 0;
}

static bool open_chunk(const reader *self, size_t at, size_t end, chunk *found) {
    if (end - at < CHUNK_HEADER)
        return crt_fail(self->err, "byte %zu: cut short within a chunk's header", at);
    uint64_t claimed = (uint64_t)number_at(self, at + 4) + number_at(self, at + 8);
    if (claimed > end - at - CHUNK_HEADER)
        return crt_fail(self->err, "byte %zu: a chunk claims %llu bytes, but only %zu follow", at,
                        (unsigned long long)claimed, end - at - CHUNK_HEADER);
    *found = (chunk){at, at + CHUNK_HEADER, number_at(self, at + 4), at + CHUNK_HEADER + (size_t)claimed};
    return true;
}

static bool read_size(reader *self, chunk from) {
    if (from.content_size < sizeof self->size)
        return crt_fail(self->err, "byte %zu: SIZE holds %zu bytes, expected 12", from.at, from.content_size);
    for (size_t axis = 0; axis < 3; axis++) {
        self->size[axis] = number_at(self, from.content + 4 * axis);
        if (self->size[axis] > LONGEST_SIDE)
            return crt_fail(self->err, "byte %zu: a side of %u voxels, expected at most %d", from.at,
                            self->size[axis], LONGEST_SIDE);
    }
    self->sized = true;
    return true;
}

/* The file's Z is up, and its Y runs away from the viewer. */
static bool read_voxels(reader *self, chunk from) {
    size_t room = from.content_size / 4, count = room ? number_at(self, from.content) : 0;
    if (count >= room)
        return crt_fail(self->err, "byte %zu: XYZI holds %zu bytes, too few for a count and %zu voxels",
                        from.at, from.content_size, count);
    self->voxels.count = 0;
    if (!crt_array_reserve(&self->voxels, count))
        return crt_out_of_memory(self->err);
    for (size_t at = from.content + 4; count--; at += 4) {
        const uint8_t *voxel = self->bytes + at;
        if (voxel[0] >= self->size[0] || voxel[1] >= self->size[1] || voxel[2] >= self->size[2])
            return crt_fail(self->err, "byte %zu: voxel %d, %d, %d is outside its model of %u by %u by %u",
                            at, voxel[0], voxel[1], voxel[2], self->size[0], self->size[1], self->size[2]);
        self->voxels.items[self->voxels.count++] =
            (crt_voxel){{voxel[0], voxel[2], (uint8_t)(255 - voxel[1])}};
    }
    return true;
}

static bool read_model(reader *self, chunk from) {
    if (!self->sized)
        return crt_fail(self->err, "byte %zu: XYZI comes before any SIZE", from.at);
    if (self->solid->frames.count == MOST_MODELS)
        return crt_fail(self->err, "byte %zu: more than %d models", from.at, MOST_MODELS);
    if (!read_voxels(self, from))
        return false;
    if (!crt_array_push(&self->solid->frames, (crt_model){0}))
        return crt_out_of_memory(self->err);
    crt_model *model = &self->solid->frames.items[self->solid->frames.count - 1];
    /* A model's pivot is at half its size, rounded down. */
    const int pivot[3] = {(int)self->size[0] / 2, (int)self->size[2] / 2, 256 - (int)self->size[1] / 2};
    crt_voxels_mesh(self->voxels.items, self->voxels.count, pivot, self->merged,
                    CRT_MIN(self->most_model_parts, MOST_PARTS - self->parts), model);
    if ((self->parts += crt_model_parts(model)) > MOST_PARTS)
        return crt_fail(self->err, "byte %zu: more than %d faces and edges in all", from.at, MOST_PARTS);
    self->drawn |= self->voxels.count > 0;
    return !model->out_of_memory || crt_out_of_memory(self->err);
}

static bool read_children(reader *self, chunk parent) {
    chunk child;
    for (size_t at = parent.content + parent.content_size; at < parent.end; at = child.end) {
        if (!open_chunk(self, at, parent.end, &child) ||
            (is_named(self, at, "SIZE") && !read_size(self, child)) ||
            (is_named(self, at, "XYZI") && !read_model(self, child)))
            return false;
        self->shapes += is_named(self, at, "nSHP");
    }
    return self->drawn || crt_fail(self->err, "holds no voxels");
}

static bool lay_out(reader *self, chunk parent) {
    crt_vox_world world = {0};
    chunk child = {0};
    bool read = true;
    for (size_t at = parent.content + parent.content_size; read && at < parent.end; at = child.end)
        read = open_chunk(self, at, parent.end, &child) &&
               (crt_vox_world_add(&world, (const char *)self->bytes + at, self->bytes + child.content,
                                  child.content_size, self->err) ||
                crt_fail_in(self->err, "byte %zu", at));
    read = read && crt_vox_world_arrange(&world, self->solid, MOST_PARTS, self->err);
    free(world.nodes.items);
    return read;
}

static bool read_file(reader self, chunk root) {
    bool read = read_children(&self, root) && (self.shapes < 2 || lay_out(&self, root));
    free(self.voxels.items);
    return read;
}

static bool frames_fit(const crt_solid *solid, size_t most_parts) {
    for (size_t i = 0; i < solid->frames.count; i++)
        if (crt_model_parts(&solid->frames.items[i]) > most_parts)
            return false;
    return true;
}

/* Tries ever larger blocks, from single voxels. At the largest, no one model has too many parts to finish. */
static bool read_drawable(reader self, chunk root) {
    for (self.merged = 1;; self.merged = CRT_MIN(self.merged + 1 + self.merged / 8, MOST_MERGED)) {
        self.most_model_parts = self.merged == 1 ? RECOGNISABLE_PARTS : DRAWABLE_PARTS;
        if (!read_file(self, root))
            return false;
        if (frames_fit(self.solid, self.most_model_parts) || self.merged == MOST_MERGED)
            break;
        crt_solid_release(self.solid);
        *self.solid = (crt_solid){.hue = CRT_WHITE_HUE};
    }
    crt_error *notice = &self.solid->omissions;
    if (self.merged > 1)
        crt_append(notice->text,
                   "%sit is too fine for the beam, so blocks of %d voxels a side are drawn as one "
                   "(--merge-voxels 1 keeps them apart)",
                   notice->text[0] ? "; " : "", self.merged);
    return true;
}

bool crt_vox_read(const char *bytes, size_t size, const crt_scene_options *options, crt_solid *solid,
                  crt_error *err) {
    reader self = {.bytes = (const uint8_t *)bytes,
                   .solid = solid,
                   .merged = options->voxels_merged,
                   .most_model_parts = MOST_PARTS,
                   .err = err};
    chunk root;
    if (size < FILE_HEADER || !is_named(&self, 0, "VOX "))
        return crt_fail(err, "byte 0: expected \"VOX \" and a version, which start a MagicaVoxel file");
    if (!open_chunk(&self, FILE_HEADER, size, &root))
        return false;
    if (!is_named(&self, root.at, "MAIN"))
        return crt_fail(err, "byte %zu: expected the MAIN chunk", root.at);
    return self.merged > 0 ? read_file(self, root) : read_drawable(self, root);
}
