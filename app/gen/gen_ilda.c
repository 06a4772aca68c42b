/* `crtscope gen -o x.ild`: one frame for each redraw. */
#include "app/gen/gen.h"

#include "app/shared/message.h"
#include "base/text.h"
#include "capture/ilda/writer.h"
#include "generator/scene_source.h"
#include "platform/output_file.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static const double wave_frames_hz = 30; /* Waves have no redraws, and are cut anywhere. */

typedef struct point {
    float x, y, red, green, blue;
} point;

typedef struct cutter {
    crt_source *scene;
    CRT_ARRAY(point) points; /* Read, and in no frame yet. */
    crt_ilda_writer writer;
} cutter;

static bool read_redraw(cutter *self, crt_error *err) {
    int64_t count = crt_scene_redraw_frames_left(self->scene, err);
    if (count == 0)
        count = (int64_t)fmin(ceil(self->scene->rate_hz / wave_frames_hz), CRT_ILDA_MOST_POINTS);
    if (count > CRT_ILDA_MOST_POINTS)
        return crt_fail(
            err,
            "%s: a redraw takes %lld points, and an ILDA frame holds %d; raise --refresh or lower --rate",
            self->scene->name, (long long)count, CRT_ILDA_MOST_POINTS);
    if (count <= 0 || !(crt_array_reserve(&self->points, (size_t)count) || crt_out_of_memory(err)))
        return false;
    point *added = self->points.items + self->points.count;
    self->points.count += (size_t)count;
    return self->scene->read(self->scene, (float *)added, (size_t)count, err) >= 0;
}

static bool is_lit(point sample) {
    return sample.red > 0 || sample.green > 0 || sample.blue > 0;
}

/* A redraw opens by dwelling, lit, where the last one ended. Those points stay with the last frame, so that
 * this one starts blanked and a player may repeat or skip it. */
static size_t frame_start(const cutter *self, size_t redraw_start) {
    const point *points = self->points.items, first = points[redraw_start];
    for (size_t i = redraw_start; i < self->points.count; i++) {
        if (!is_lit(points[i]))
            return i;
        if (points[i].x != first.x || points[i].y != first.y)
            break;
    }
    return redraw_start;
}

static void drop(cutter *self, size_t count) {
    self->points.count -= count;
    memmove(self->points.items, self->points.items + count, self->points.count * sizeof(point));
}

/* Reads the first redraw that begins at or after `frame`. */
static bool start_at(cutter *self, int64_t frame, crt_error *err) {
    if (frame > 0 && (self->scene->seek(self->scene, frame - 1, err) < 0 || !read_redraw(self, err)))
        return false;
    self->points.count = 0;
    if (!read_redraw(self, err))
        return false;
    drop(self, frame_start(self, 0));
    return true;
}

static bool cut_frames(cutter *self, int64_t point_count, const char *name, crt_error *err) {
    for (int64_t done = 0; done < point_count;) {
        size_t redraw_start = self->points.count;
        if (!read_redraw(self, err))
            return false;
        size_t count = frame_start(self, redraw_start);
        if (!crt_ilda_add_frame(&self->writer, (const float *)self->points.items, count, err))
            return crt_fail_in(err, "%s, after %.4g s", name, (double)done / self->scene->rate_hz);
        drop(self, count);
        done += (int64_t)count;
        crt_progress_show("writing", (double)done / self->scene->rate_hz,
                          (double)point_count / self->scene->rate_hz);
    }
    return crt_ilda_finish(&self->writer, err);
}

bool crt_gen_write_ilda(crt_source *scene, int64_t first, int64_t count, const crt_request *request,
                        crt_error *err) {
    const char *name = request->output.text;
    bool one_frame = crt_scene_get_report(scene).is_still && request->duration_s == 0;
    cutter self = {.scene = scene};
    crt_output_file file;
    bool written =
        start_at(&self, first, err) && cut_frames(&self, one_frame ? 1 : count, name, err) &&
        crt_output_open(&file, name, err) &&
        crt_output_close(&file,
                         crt_output_write(&file, self.writer.bytes.items, self.writer.bytes.count, err), err);
    crt_progress_clear();
    if (written)
        crt_say("%s: %zu frame%s, to be played at %g points a second", name, self.writer.frame_count,
                crt_plural(self.writer.frame_count), scene->rate_hz);
    free(self.points.items);
    free(self.writer.bytes.items);
    return written;
}
