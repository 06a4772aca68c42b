#include "capture/ilda/show.h"

#include "base/bytes.h"
#include "base/numeric.h"
#include "capture/ilda/format.h"

#include <string.h>

enum { SIGNATURE_BYTES = CRT_ILDA_FORMAT_AT, DRAFT_HEADER_BYTES = 16, PALETTE_SIZE = 256 };

static const size_t record_bytes[CRT_ILDA_FORMAT_COUNT] = {8, 6, 3, 3, 10, 8};

typedef struct section {
    int format;
    const uint8_t *records;
    size_t count;
} section;

typedef struct reader {
    const uint8_t *start, *end;
    crt_ilda_show *show;
    crt_ilda_colour palette[PALETTE_SIZE];
    section point_colours; /* For the next frame only. */
} reader;

static crt_ilda_colour read_colour(const section *colours, size_t index) {
    const uint8_t *record = colours->records + 3 * index;
    return (crt_ilda_colour){record[0], record[1], record[2]};
}

/* An index that a palette lacks is white, so that its line is still seen. */
static void clear_palette(reader *self) {
    memset(self->palette, 255, sizeof self->palette);
}

static crt_ilda_colour mixed(int red, int green, int blue) {
    return (crt_ilda_colour){(uint8_t)red, (uint8_t)green, (uint8_t)blue};
}

/* The standard's 64 colours go round the rainbow from red to magenta, and through white back to red. */
static void set_default_palette(reader *self) {
    crt_ilda_colour *palette = self->palette;
    clear_palette(self);
    for (int step = 0; step < 16; step++)
        palette[step] = mixed(255, 16 * step, 0);
    for (int step = 0; step < 8; step++) {
        int rising = 32 * step, falling = CRT_MIN(256 - rising, 255);
        palette[16 + step] = mixed(falling, 255, 0);
        palette[24 + step] = mixed(0, 255, (255 * step + 3) / 7);
        palette[32 + step] = mixed(0, (255 * (8 - step) + 4) / 9, 255);
        palette[40 + step] = mixed(rising, 0, 255);
        palette[48 + step] = mixed(255, rising, 255);
        palette[56 + step] = mixed(255, falling, falling);
    }
}

static void set_palette(reader *self, const section *colours) {
    clear_palette(self);
    for (size_t i = 0; i < CRT_MIN(colours->count, PALETTE_SIZE); i++)
        self->palette[i] = read_colour(colours, i);
}

/* The third coordinate is dropped, as a projector drops it. */
static crt_ilda_point read_point(const reader *self, const section *frame, size_t index) {
    const uint8_t *record = frame->records + index * record_bytes[frame->format];
    bool is_3d = frame->format == CRT_ILDA_INDEXED_3D || frame->format == CRT_ILDA_TRUE_3D;
    const uint8_t *status = record + (is_3d ? 6 : 4);
    crt_ilda_point point = {.x = (int16_t)crt_big_endian(record, 2),
                            .y = (int16_t)crt_big_endian(record + 2, 2)};
    if (*status & CRT_ILDA_BLANKED)
        return point;
    if (frame->format >= CRT_ILDA_TRUE_3D)
        point.colour = (crt_ilda_colour){status[3], status[2], status[1]};
    else if (self->point_colours.count == frame->count)
        point.colour = read_colour(&self->point_colours, index);
    else
        point.colour = self->palette[status[1]];
    return point;
}

static bool add_frame(reader *self, const section *frame, crt_error *err) {
    crt_ilda_show *show = self->show;
    if (!crt_array_reserve(&show->points, frame->count))
        return crt_out_of_memory(err);
    for (size_t i = 0; i < frame->count; i++)
        show->points.items[show->points.count++] = read_point(self, frame, i);
    show->frame_count++;
    self->point_colours.count = 0;
    return true;
}

static bool take_section(reader *self, const section *found, crt_error *err) {
    if (found->format == CRT_ILDA_PALETTE)
        set_palette(self, found);
    else if (found->format == CRT_ILDA_POINT_COLOURS)
        self->point_colours = *found;
    else
        return add_frame(self, found, err);
    return true;
}

/* Format 3 has either the usual header, or a short one with the section's length and then its count. */
static bool has_draft_header(const uint8_t *header) {
    uint64_t length = crt_big_endian(header + 8, 4), count = crt_big_endian(header + 12, 4);
    return header[CRT_ILDA_FORMAT_AT] == CRT_ILDA_POINT_COLOURS && count > 0 &&
           (length == 3 * count + 4 || length == 3 * count);
}

static bool read_header(const reader *self, const uint8_t *header, section *found, crt_error *err) {
    size_t left = (size_t)(self->end - header), at_byte = (size_t)(header - self->start);
    if (left < CRT_ILDA_HEADER_BYTES)
        return crt_fail(err, "byte %zu: the file ends inside a header", at_byte);
    int format = header[CRT_ILDA_FORMAT_AT];
    if (format >= CRT_ILDA_FORMAT_COUNT)
        return crt_fail(err, "byte %zu: a section has format %d; expected 0 to 5", at_byte, format);
    *found = has_draft_header(header)
                 ? (section){format, header + DRAFT_HEADER_BYTES, crt_big_endian(header + 12, 4)}
                 : (section){format, header + CRT_ILDA_HEADER_BYTES,
                             crt_big_endian(header + CRT_ILDA_COUNT_AT, 2)};
    size_t present = (size_t)(self->end - found->records) / record_bytes[format];
    return found->count <= present ||
           crt_fail(err, "byte %zu: a header lists %zu %s, but the file holds only %zu more", at_byte,
                    found->count, record_bytes[format] == 3 ? "colours" : "points", present);
}

static bool is_header(const reader *self, const uint8_t *at) {
    return self->end - at >= SIGNATURE_BYTES && memcmp(at, CRT_ILDA_SIGNATURE, SIGNATURE_BYTES) == 0;
}

/* Where to report a fault: only the first is kept. */
static crt_error *damage(const reader *self) {
    return self->show->damage.text[0] ? NULL : &self->show->damage;
}

/* NULL if there is none. Junk at the end of a file is common, and costs nothing. */
static const uint8_t *next_header(const reader *self, const uint8_t *from) {
    for (const uint8_t *at = from; at < self->end; at++)
        if (is_header(self, at)) {
            if (at > from)
                crt_error_set(damage(self), "byte %td: %td bytes belong to no section", from - self->start,
                              at - from);
            return at;
        }
    return NULL;
}

/* A section with no records ends the file, unless another follows at once: some programs write an empty frame
 * that way. */
bool crt_ilda_show_read(const uint8_t *bytes, size_t size, crt_ilda_show *show, crt_error *err) {
    reader self = {.start = bytes, .end = bytes + size, .show = show};
    set_default_palette(&self);
    for (const uint8_t *header = bytes; header;) {
        section found;
        if (!read_header(&self, header, &found, damage(&self))) {
            header = next_header(&self, header + 1);
        } else if (found.count == 0) {
            header = is_header(&self, found.records) ? found.records : NULL;
        } else {
            if (!take_section(&self, &found, err))
                return false;
            header = next_header(&self, found.records + found.count * record_bytes[found.format]);
        }
    }
    return show->frame_count > 0 ||
           crt_fail(err, "%s", show->damage.text[0] ? show->damage.text : "holds no frame with any points");
}
