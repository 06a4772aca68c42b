#include "generator/clock.h"

#include "base/memory.h"
#include "base/numeric.h"

#include <stdlib.h>
#include <time.h>

enum { REFRESH_HZ = 60, MOST_POINTS = 1024, HUB_STEPS = 24 };

static const double rim_radius = 0.92, hub_radius = 0.035;

typedef struct path_point {
    double x, y;
    double distance; /* Along the path. */
} path_point;

/* The face is one closed line, so a beam that cannot be blanked leaves no retrace. */
typedef struct clock_scene {
    crt_source source;
    struct timespec opened;
    int64_t frame;
    time_t shown; /* The time that the path shows. */
    int count;
    path_point path[MOST_POINTS];
} clock_scene;

/* Goes to a point that is `out` from the centre towards `turn` (clockwise from 12), and `side` to its right.
 */
static void line_to(clock_scene *scene, double turn, double out, double side) {
    double sine = sin(CRT_TAU * turn), cosine = cos(CRT_TAU * turn);
    path_point point = {out * sine + side * cosine, out * cosine - side * sine, 0};
    if (scene->count > 0) {
        const path_point *last = &scene->path[scene->count - 1];
        point.distance = last->distance + hypot(point.x - last->x, point.y - last->y);
    }
    scene->path[scene->count++] = point;
}

/* Follows the hub clockwise. */
static void round_hub(clock_scene *scene, double from_turn, double to_turn) {
    double turns = to_turn - from_turn - floor(to_turn - from_turn);
    for (int i = 0; i <= HUB_STEPS; i++)
        line_to(scene, from_turn + turns * i / HUB_STEPS, hub_radius, 0);
}

static void draw_hand(clock_scene *scene, double turn, double length, double half_width) {
    line_to(scene, turn, 0.3 * length, -half_width);
    line_to(scene, turn, length, 0);
    line_to(scene, turn, 0.3 * length, half_width);
    line_to(scene, turn, hub_radius, 0);
}

static void draw_baton(clock_scene *scene, double turn, double length, double side) {
    const double half_width = 0.011;
    line_to(scene, turn, rim_radius, side - half_width);
    line_to(scene, turn, rim_radius - length, side - half_width);
    line_to(scene, turn, rim_radius - length, side + half_width);
    line_to(scene, turn, rim_radius, side + half_width);
}

static void draw_mark(clock_scene *scene, int minute) {
    double turn = minute / 60.0;
    if (minute == 0) {
        draw_baton(scene, turn, 0.19, -0.024);
        draw_baton(scene, turn, 0.19, 0.024);
    } else if (minute % 5 == 0) {
        draw_baton(scene, turn, minute % 15 == 0 ? 0.19 : 0.13, 0);
    } else {
        line_to(scene, turn, rim_radius, 0);
        line_to(scene, turn, rim_radius - 0.045, 0);
        line_to(scene, turn, rim_radius, 0);
    }
}

/* Once round, from the mark of `first_minute` and back to it. */
static void draw_dial(clock_scene *scene, int first_minute) {
    for (int minute = first_minute; minute < first_minute + 60; minute++) {
        draw_mark(scene, minute % 60);
        line_to(scene, (minute + 0.4) / 60, rim_radius, 0);
        line_to(scene, (minute + 0.6) / 60, rim_radius, 0);
    }
    line_to(scene, first_minute / 60.0, rim_radius, 0);
}

static void draw_face(clock_scene *scene, time_t now) {
    struct tm local = {0};
    localtime_r(&now, &local);
    double second = local.tm_sec / 60.0;
    double minute = (local.tm_min + second) / 60;
    double hour = (local.tm_hour + minute) / 12;
    scene->shown = now;
    scene->count = 0;
    round_hub(scene, second, hour);
    draw_hand(scene, hour, 0.48, 0.048);
    round_hub(scene, hour, minute);
    draw_hand(scene, minute, 0.74, 0.034);
    round_hub(scene, minute, second + 0.5);
    line_to(scene, second + 0.5, 0.18, 0);
    round_hub(scene, second + 0.5, second);
    line_to(scene, second, rim_radius, 0); /* The second hand carries the beam to the dial and back. */
    draw_dial(scene, local.tm_sec);
    line_to(scene, second, hub_radius, 0);
}

/* The beam moves at constant speed. `edge` is where to start looking, and where the point was found. */
static void trace_path(const clock_scene *scene, double phase, int *edge, float xy[2]) {
    double distance = phase * scene->path[scene->count - 1].distance;
    if (distance < scene->path[*edge].distance)
        *edge = 0;
    while (*edge < scene->count - 2 && scene->path[*edge + 1].distance <= distance)
        ++*edge;
    const path_point *from = &scene->path[*edge], *to = from + 1;
    double share = (distance - from->distance) / (to->distance - from->distance);
    xy[0] = (float)(from->x + share * (to->x - from->x));
    xy[1] = (float)(from->y + share * (to->y - from->y));
}

static int64_t read_frames(crt_source *source, float *frames, size_t count, crt_error *err) {
    (void)err;
    clock_scene *scene = (clock_scene *)source;
    int edge = 0;
    for (size_t i = 0; i < count; i++) {
        double redraws = (double)scene->frame++ * REFRESH_HZ / source->rate_hz, begun = floor(redraws);
        time_t now =
            scene->opened.tv_sec + (time_t)(begun / REFRESH_HZ + 1e-9 * (double)scene->opened.tv_nsec);
        if (now != scene->shown || scene->count == 0) {
            draw_face(scene, now);
            edge = 0;
        }
        trace_path(scene, redraws - begun, &edge, frames + 2 * i);
    }
    return (int64_t)count;
}

static int64_t seek_frame(crt_source *source, int64_t frame, crt_error *err) {
    (void)err;
    return ((clock_scene *)source)->frame = frame;
}

static void close_scene(crt_source *source) {
    free(source);
}

crt_source *crt_clock_scene_open(double rate_hz, crt_error *err) {
    clock_scene *scene = crt_allocate(1, sizeof *scene, err);
    if (!scene)
        return NULL;
    scene->source = (crt_source){.kind = CRT_SOURCE_SCENE,
                                 .rate_hz = rate_hz,
                                 .channel_count = 2,
                                 .length_frames = CRT_UNKNOWN_LENGTH,
                                 .read = read_frames,
                                 .seek = seek_frame,
                                 .close = close_scene};
    tzset();
    timespec_get(&scene->opened, TIME_UTC);
    return &scene->source;
}
