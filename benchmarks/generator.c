/* Times the generator: each built-in scene at 192 kHz, the ordering of many strokes, and a large SVG. */
#include "base/numeric.h"
#include "benchmarks/timing.h"
#include "generator/scene.h"
#include "generator/scene_source.h"

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum { RATE_HZ = 192000, SECONDS = 30, BLOCK_FRAMES = 4000, STROKE_COUNT = 100000, SVG_BYTES = 5000000 };

static double cpu_s(void) {
    return (double)clock() / CLOCKS_PER_SEC;
}

static bool time_scene(const crt_scene *scene, crt_error *err) {
    static float frames[BLOCK_FRAMES][2];
    char name[64];
    snprintf(name, sizeof name, CRT_SCENE_PREFIX "%s", scene->name);
    crt_scene_options options = crt_scene_defaults();
    double start_s = cpu_s();
    crt_source *source = crt_scene_open(
        &(crt_scene_desc){name, RATE_HZ, {2, .channel = {-1, -1, -1, 0, 1, -1}}, &options}, err);
    if (!source)
        return false;
    bool going = true;
    for (int block = 0; going && block < SECONDS * RATE_HZ / BLOCK_FRAMES; block++)
        going = source->read(source, frames[0], BLOCK_FRAMES, err) >= 0;
    printf("%-16s %6.0f times real time\n", name, SECONDS / (cpu_s() - start_s));
    source->close(source);
    return going;
}

static float anywhere(uint64_t key) {
    return (float)(crt_hash(key) >> 40) * 0x1p-23F - 1;
}

static bool time_ordering(crt_error *err) {
    crt_drawing drawing = {0};
    for (uint64_t key = 0; key < 4 * STROKE_COUNT; key += 4) {
        crt_point from = {anywhere(key), anywhere(key + 1)};
        crt_drawing_move(&drawing, from, 1);
        crt_drawing_line(&drawing,
                         (crt_point){from.x + anywhere(key + 2) / 200, from.y + anywhere(key + 3) / 200});
    }
    crt_tour tour = {0};
    double start_s = cpu_s();
    bool planned = crt_tour_plan(&tour, &drawing, 0, err);
    double taken_s = cpu_s() - start_s;
    printf("%d scattered strokes ordered in %.0f ms, with %.0f of travel\n", STROKE_COUNT, 1e3 * taken_s,
           crt_tour_travel(&tour, &drawing));
    free(tour.items);
    crt_drawing_release(&drawing);
    return planned;
}

/* Up to its first samples: read, styled, flattened and ordered. */
static bool time_large_svg(crt_error *err) {
    FILE *file = fopen("large.svg", "w");
    if (!file)
        return crt_fail(err, "cannot write large.svg");
    fputs("<svg viewBox='-100 -100 200 200'><style>.line { fill: none; stroke: red }</style>\n", file);
    for (uint64_t key = 0; ftell(file) < SVG_BYTES; key += 8)
        fprintf(file, "<path class='line' d='M%.3f %.3f c%.3f %.3f %.3f %.3f %.3f %.3f l1 1 h1 z'/>\n",
                100 * anywhere(key), 100 * anywhere(key + 1), anywhere(key + 2), anywhere(key + 3),
                anywhere(key + 4), anywhere(key + 5), anywhere(key + 6), anywhere(key + 7));
    fputs("</svg>\n", file);
    fclose(file);
    printf("A 5 MB SVG opens, and gives its first sound, in %.2f s\n",
           cost_of(CRTSCOPE, "gen large.svg --duration 1ms -o -").wall_s);
    return true;
}

int main(void) {
    work_in_scratch_folder();
    crt_error err;
    bool going = time_ordering(&err) && time_large_svg(&err);
    for (const crt_scene *scene = crt_scenes; going && scene->name; scene++)
        going = time_scene(scene, &err);
    if (!going)
        fprintf(stderr, "%s\n", err.text);
    return going ? 0 : 2;
}
