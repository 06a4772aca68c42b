#include "tests/generator/scenes.h"
#include "tests/support/scratch.h"

#include <stdio.h>

#define DOCUMENT(body) "<svg xmlns='http://www.w3.org/2000/svg' viewBox='-10 -10 20 20'>" body "</svg>"

static crt_beam_sample samples[RATE_HZ / 2];

static void save(const char *name, const char *text) {
    scratch_write(name, text, strlen(text));
}

static double radius_soon(crt_source *scene) {
    read_scene(scene, samples, CRT_COUNT(samples));
    return distance_to_lit(samples + RATE_HZ / 4, REDRAW_FRAMES, 0, 0);
}

TEST(a_watched_file_reloads_and_a_broken_save_keeps_the_picture) {
    save("ring.SVG", DOCUMENT("<circle r='5'/>"));
    crt_source *scene = open_scene("ring.SVG", OPTIONS("refresh", "60"), true);
    save("ring.SVG", DOCUMENT("<circle r='7.5'/>"));
    assert_near(radius_soon(scene), 0.5, 1e-3);
    crt_scene_watch(scene);
    assert_near(radius_soon(scene), 0.75, 1e-3);

    save("ring.SVG", "<svg>\n<circle r='2'</svg>");
    assert_near(radius_soon(scene), 0.75, 1e-3);
    assert_contains(scene->notice.text, "ring.SVG: line 2");
    remove("ring.SVG");
    assert_near(radius_soon(scene), 0.75, 1e-3);
    assert_contains(scene->notice.text, "No such file");

    save("new", DOCUMENT("<circle r='2'/>"));
    rename("new", "ring.SVG");
    assert_near(radius_soon(scene), 0.2, 1e-3);
    assert_string_equal(scene->notice.text, "");
    scene->close(scene);
}

TEST(bare_path_data_opens_from_other_files) {
    const char *const names[] = {"square.txt", "square.Path"};
    for (size_t i = 0; i < CRT_COUNT(names); i++) {
        save(names[i], "M0 0h9v9h-9z");
        crt_source *scene = open_scene(names[i], OPTIONS("refresh", "60"), true);
        assert_above(radius_soon(scene), 0.8);
        scene->close(scene);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(a_watched_file_reloads_and_a_broken_save_keeps_the_picture),
        scratch_test(bare_path_data_opens_from_other_files)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
