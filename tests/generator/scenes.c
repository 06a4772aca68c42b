#include "tests/generator/scenes.h"

crt_scene_options options_with(const char *const *words) {
    crt_scene_options options = crt_scene_defaults();
    for (; *words; words += 2)
        assert_true(crt_params_set(crt_scene_table, &options, words[0], words[1], NULL));
    return options;
}

crt_source *open_scene(const char *name, crt_scene_options options, bool has_z) {
    crt_error err;
    crt_scene_desc desc = {name, RATE_HZ, {3, .channel = {-1, -1, -1, 0, 1, has_z ? 2 : -1}}, &options};
    crt_source *scene = crt_scene_open(&desc, &err);
    if (!scene)
        fail_msg("%s", err.text);
    return scene;
}

void read_scene(crt_source *scene, crt_beam_sample *samples, size_t count) {
    float(*frames)[3] = test_calloc(count, sizeof *frames);
    assert_int_equal(scene->read(scene, *frames, count, NULL), count);
    for (size_t i = 0; i < count; i++)
        samples[i] = (crt_beam_sample){frames[i][0], frames[i][1], frames[i][2], CRT_WHITE_HUE};
    test_free(frames);
}

void read_scene_at(crt_source *scene, int64_t frame, crt_beam_sample *samples, size_t count) {
    assert_int_equal(scene->seek(scene, frame, NULL), frame);
    read_scene(scene, samples, count);
}

double distance_to_lit(const crt_beam_sample *samples, size_t count, double x, double y) {
    double nearest = INFINITY;
    for (size_t i = 0; i < count; i++)
        if (samples[i].z > 0)
            nearest = fmin(nearest, hypot(samples[i].x - x, samples[i].y - y));
    return nearest;
}

double longest_step(const crt_beam_sample *samples, size_t count) {
    double longest = 0;
    for (size_t i = 1; i < count; i++)
        longest = fmax(longest, hypotf(samples[i].x - samples[i - 1].x, samples[i].y - samples[i - 1].y));
    return longest;
}
