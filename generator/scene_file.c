#include "generator/scene_file.h"

#include "base/embedded.h"
#include "generator/solid/turntable.h"
#include "platform/whole_file.h"

#include <stdlib.h>

extern const crt_embedded_file crt_scene_documents[];

static struct stat status_of(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 ? status : (struct stat){0};
}

static crt_content *parse(const crt_scene *scene, const char *bytes, size_t size,
                          const crt_scene_options *options, crt_error *err) {
    return scene->read ? scene->read(bytes, size, options, err)
                       : crt_turntable_read(scene->read_solid, bytes, size, options, err);
}

static crt_content *make_content(crt_scene_file *file, const crt_scene_options *options, crt_error *err) {
    const crt_scene *scene = file->scene;
    if (scene->shape)
        return crt_turntable_of_shape(scene->shape, err);
    if (scene->document) {
        const crt_embedded_file *document = crt_embedded_find(crt_scene_documents, scene->document);
        return parse(scene, document->data, document->size, options, err);
    }
    file->tried = status_of(file->path); /* Before reading, so that a save under way is read again. */
    crt_bytes bytes = {0};
    bool read = crt_whole_file_read(file->path, scene->largest_bytes, &bytes, err);
    crt_content *content = read ? parse(scene, bytes.items, bytes.count, options, err) : NULL;
    free(bytes.items);
    return content;
}

/* Some limits are met only in drawing. */
static bool can_draw(crt_content *content, const crt_scene_options *options, crt_error *err) {
    crt_drawing drawing = {0};
    bool drawn = content->draw(content, options, 0, &drawing, err);
    crt_drawing_release(&drawing);
    return drawn;
}

bool crt_scene_file_load(crt_scene_file *file, const crt_scene_options *options, crt_error *err) {
    crt_content *content = make_content(file, options, err);
    if (!content)
        return false;
    if (file->content && !can_draw(content, options, err)) {
        content->destroy(content);
        return false;
    }
    crt_scene_file_release(file);
    file->content = content;
    return true;
}

void crt_scene_file_release(crt_scene_file *file) {
    if (file->content)
        file->content->destroy(file->content);
    file->content = NULL;
}

bool crt_scene_file_changed(const crt_scene_file *file) {
    struct stat now = status_of(file->path);
    const struct stat *old = &file->tried;
    return now.st_ino != old->st_ino || now.st_size != old->st_size ||
           now.st_mtim.tv_sec != old->st_mtim.tv_sec || now.st_mtim.tv_nsec != old->st_mtim.tv_nsec;
}
