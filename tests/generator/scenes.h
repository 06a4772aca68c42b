/* Opens and reads scenes. A failure here fails the test. */
#pragma once

#include "generator/scene_source.h"
#include "tests/support/check.h"

enum { RATE_HZ = 48000, REDRAW_FRAMES = RATE_HZ / 60 };

/* The defaults at level 1, changed by keys and values in turn. */
#define OPTIONS(...) options_with((const char *const[]){"level", "1", __VA_ARGS__, NULL})
crt_scene_options options_with(const char *const *words);

/* The output's X, Y and Z at RATE_HZ. Without `has_z` the third channel is silent. */
crt_source *open_scene(const char *name, crt_scene_options options, bool has_z);

void read_scene(crt_source *scene, crt_beam_sample *samples, size_t count);
void read_scene_at(crt_source *scene, int64_t frame, crt_beam_sample *samples, size_t count);

double distance_to_lit(const crt_beam_sample *samples, size_t count, double x, double y);
double longest_step(const crt_beam_sample *samples, size_t count);
