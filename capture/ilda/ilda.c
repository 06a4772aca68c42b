#include "capture/ilda/ilda.h"

#include "base/numeric.h"
#include "base/text.h"
#include "capture/ilda/format.h"
#include "capture/ilda/show.h"

#include <stdlib.h>
#include <string.h>

typedef struct ilda_source {
    crt_source source;
    crt_ilda_show show;
    int64_t position;
} ilda_source;

static float volts(int16_t coordinate) {
    return CRT_MAX((float)coordinate / CRT_ILDA_FULL_SCALE, -1.0F);
}

static int64_t read_points(crt_source *source, float *frames, size_t count, crt_error *err) {
    (void)err;
    ilda_source *self = (ilda_source *)source;
    if (!crt_source_is_endless(source))
        count = CRT_MIN(count, (size_t)(source->length_frames - self->position));
    for (size_t i = 0; i < count; i++) {
        crt_ilda_point point = self->show.points.items[(size_t)self->position++ % self->show.points.count];
        *frames++ = volts(point.x);
        *frames++ = volts(point.y);
        *frames++ = (float)point.colour.red / 255;
        *frames++ = (float)point.colour.green / 255;
        *frames++ = (float)point.colour.blue / 255;
    }
    return (int64_t)count;
}

static int64_t seek_point(crt_source *source, int64_t frame, crt_error *err) {
    (void)err;
    int64_t end = crt_source_is_endless(source) ? INT64_MAX : source->length_frames;
    return ((ilda_source *)source)->position = CRT_CLAMP(frame, 0, end);
}

static void close_ilda(crt_source *source) {
    free(((ilda_source *)source)->show.points.items);
    free(source);
}

crt_source *crt_ilda_parse(const char *bytes, size_t size, double rate_hz, crt_error *err) {
    if (!crt_begins_like_ilda(bytes, size)) {
        crt_error_set(err, "%s; expected a laser show, which begins with \"ILDA\"",
                      size == 0 ? "is empty" : "is not an ILDA file");
        return NULL;
    }
    ilda_source *self = crt_allocate(1, sizeof *self, err);
    if (!self)
        return NULL;
    if (!crt_ilda_show_read((const uint8_t *)bytes, size, &self->show, err)) {
        close_ilda(&self->source);
        return NULL;
    }
    bool is_still = self->show.frame_count == 1;
    self->source =
        (crt_source){.kind = is_still ? CRT_SOURCE_SCENE : CRT_SOURCE_FILE,
                     .rate_hz = rate_hz > 0 ? rate_hz : CRT_ILDA_RATE_HZ,
                     .channel_count = CRT_ILDA_CHANNEL_COUNT,
                     .length_frames = is_still ? CRT_UNKNOWN_LENGTH : (int64_t)self->show.points.count,
                     .read = read_points,
                     .seek = seek_point,
                     .close = close_ilda};
    if (self->show.damage.text[0])
        crt_error_set(&self->source.notice, "%s; showing the %zu whole frame%s", self->show.damage.text,
                      self->show.frame_count, crt_plural(self->show.frame_count));
    return &self->source;
}

bool crt_source_is_ilda(const crt_source *source) {
    return source->read == read_points;
}

bool crt_names_ilda(const char *path) {
    return crt_has_extension(path, ".ild") || crt_has_extension(path, ".ilda");
}

bool crt_begins_like_ilda(const void *bytes, size_t size) {
    return size >= CRT_ILDA_FORMAT_AT && memcmp(bytes, CRT_ILDA_SIGNATURE, CRT_ILDA_FORMAT_AT) == 0;
}
