/* A solid as a scene: turned by the options' pose, before a camera that stands where it fits. */
#pragma once

#include "generator/content.h"
#include "generator/solid/readers.h"
#include "generator/solid/view.h"

crt_content *crt_turntable_read(crt_solid_reader *read, const char *bytes, size_t size,
                                const crt_scene_options *options, crt_error *err);
crt_content *crt_turntable_of_shape(crt_modeller *shape, crt_error *err);

/* In the space of a solid that fits the unit sphere. */
crt_lens crt_turntable_lens(const crt_scene_options *options, double time_s);
