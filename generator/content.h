/* What a scene file or a built-in solid shows, whatever its format. One thread at a time may use one. */
#pragma once

#include "generator/drawing.h"
#include "generator/scene_options.h"

/* What a walker's driver is doing. */
typedef struct crt_steering {
    float forward, sideways, turn; /* Held keys, from -1 to 1. Right is positive. */
    float turned_deg, raised_deg;  /* By the mouse, since the last steering. Right and up are positive. */
} crt_steering;

typedef struct crt_content crt_content;

struct crt_content {
    /* Adds what is visible at `time_s`, which may be any time in any order. */
    bool (*draw)(crt_content *content, const crt_scene_options *options, double time_s, crt_drawing *drawing,
                 crt_error *err);
    bool (*moves)(const crt_content *content, const crt_scene_options *options);
    /* NULL unless it can be walked through. From the first call on, the driver has taken over from the tour,
     * at the place of the last drawing, and each drawing moves the walker on to its own time. */
    void (*steer)(crt_content *content, const crt_steering *steering);
    void (*destroy)(crt_content *content);

    bool is_ranked;      /* Its paths come most visible first, and the last may be left out. */
    crt_error omissions; /* One line on what the file holds that is not drawn, or "". */
};

/* `bytes` is followed by a NUL, and is not kept. The message does not name the file. */
typedef crt_content *crt_content_reader(const char *bytes, size_t size, const crt_scene_options *options,
                                        crt_error *err);
