#include "app/shared/advice.h"

#include "app/shared/source_name.h"
#include "base/memory.h"
#include "base/text.h"
#include "generator/scene.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

enum { MOST_EXTENSIONS = 9 };

/* Files that are often taken for sources. */
static const struct {
    const char *extensions[MOST_EXTENSIONS], *advice;
} near_misses[] = {
    {{".xlsx", ".xls", ".ods", ".numbers"}, "a spreadsheet must be saved as CSV"},
    {{".wfm", ".isf", ".trc", ".psdata"}, "a scope's own format is not read; save the capture as CSV"},
    {{".stl", ".ply", ".fbx", ".gltf", ".glb", ".blend", ".dae", ".3ds"},
     "a 3D model must be exported as OBJ"},
    {{".svgz", ".pdf", ".eps", ".ai", ".dxf", ".cdr"}, "a drawing must be saved as plain SVG"},
    {{".png", ".jpg", ".jpeg", ".gif", ".bmp", ".webp"},
     "a picture of pixels must first be traced to SVG, as Inkscape or potrace does"},
    {{".zip", ".pk3", ".gz", ".7z"}, "an archive must be unpacked"},
    {{".ini"}, "a file of settings goes after --preset or --profile"},
    {{".md"}, "a lesson is opened by crtscope lesson"}};

static const char *advice_on_file(const char *name) {
    for (size_t i = 0; i < CRT_COUNT(near_misses); i++)
        for (const char *const *extension = near_misses[i].extensions; *extension; extension++)
            if (crt_has_extension(name, *extension))
                return near_misses[i].advice;
    return NULL;
}

void crt_advise_on_source(const char *name, crt_error *err) {
    const char *advice = advice_on_file(name);
    crt_short_text scene = {CRT_SCENE_PREFIX};
    if (!err)
        return;
    if (advice && access(name, R_OK) == 0)
        crt_append(err->text, "; %s", advice);
    else if (crt_append(scene.text, "%s", name) && crt_scene_find(scene.text, NULL))
        crt_append(err->text, " (did you mean %s?)", scene.text);
}

bool crt_refuse_as_scene(const char *name, crt_error *err) {
    const char *advice = advice_on_file(name);
    crt_source_form form = crt_source_form_of(name);
    bool is_stream = form == CRT_FORM_STANDARD_INPUT || form == CRT_FORM_DEVICE;
    if (!is_stream && access(name, F_OK) != 0) {
        if (strpbrk(name, "./"))
            return crt_fail(err, "%s: %s", name, strerror(errno));
        return crt_scene_find(name, err); /* It offers the nearest. */
    }
    if (advice)
        return crt_fail(err, "%s is no scene; %s", name, advice);
    return crt_fail(err,
                    "%s is %s; gen makes a signal from gen:NAME or a .svg, .obj, .json, .vox or .wad file. "
                    "view, render and trace take a signal as it is",
                    name, form == CRT_FORM_ILDA ? "a laser show, which is already a signal" : "no scene");
}
