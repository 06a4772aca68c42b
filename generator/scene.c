#include "generator/scene.h"

#include "base/suggest.h"
#include "generator/clock.h"

#include <stdio.h>
#include <strings.h>

static const double default_rate_hz = 192000;

const crt_scene crt_scenes[] = {{"clock", "A clock face that shows the local time", crt_clock_scene_open},
                                {0}};

crt_source *crt_scene_open(const char *name, double rate_hz, crt_error *err) {
    crt_suggestion suggestion = {.typed = name};
    for (const crt_scene *scene = crt_scenes; scene->name; scene++) {
        crt_suggestion_offer(&suggestion, scene->name);
        if (strcasecmp(name, scene->name) != 0)
            continue;
        crt_source *source = scene->open(rate_hz > 0 ? rate_hz : default_rate_hz, err);
        if (source)
            snprintf(source->name, sizeof source->name, CRT_SCENE_PREFIX "%s", scene->name);
        return source;
    }
    crt_error_set(err, "unknown scene '%s'%s", name,
                  suggestion.nearest ? crt_suggestion_hint(&suggestion, CRT_SCENE_PREFIX).text
                                     : "; see crtscope list scenes");
    return NULL;
}
