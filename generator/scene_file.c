#include "generator/scene_file.h"

#include "platform/whole_file.h"

#include <stdlib.h>

static struct stat status_of(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 ? status : (struct stat){0};
}

static crt_svg *parse(crt_scene_file *file, double time_of_day_s, crt_error *err) {
    if (file->built_in)
        return crt_svg_parse(file->built_in->data, file->built_in->size, time_of_day_s, err);
    file->tried = status_of(file->path); /* Before reading, so that a save under way is read again. */
    crt_bytes bytes = {0};
    bool read = crt_whole_file_read(file->path, CRT_LARGEST_SVG_BYTES, &bytes, err);
    crt_svg *svg = read ? crt_svg_parse(bytes.items, bytes.count, time_of_day_s, err) : NULL;
    free(bytes.items);
    return svg;
}

/* Some limits are met only in drawing. */
static bool can_draw(crt_svg *svg, crt_error *err) {
    crt_drawing drawing = {0};
    bool drawn = crt_svg_draw(svg, 0, &drawing, err);
    crt_drawing_release(&drawing);
    return drawn;
}

bool crt_scene_file_load(crt_scene_file *file, double time_of_day_s, crt_error *err) {
    crt_svg *svg = parse(file, time_of_day_s, err);
    bool good = svg && (!file->svg || can_draw(svg, err));
    crt_svg_destroy(good ? file->svg : svg);
    if (good)
        file->svg = svg;
    return good;
}

bool crt_scene_file_changed(const crt_scene_file *file) {
    struct stat now = status_of(file->path);
    const struct stat *old = &file->tried;
    return now.st_ino != old->st_ino || now.st_size != old->st_size ||
           now.st_mtim.tv_sec != old->st_mtim.tv_sec || now.st_mtim.tv_nsec != old->st_mtim.tv_nsec;
}
