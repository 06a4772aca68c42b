/* The 3D pipeline, against rays cast at the same model. */
#include "generator/solid/turntable.h"
#include "tests/generator/scenes.h"

#include <cglm/cglm.h>
#include <stdlib.h>

static crt_drawing drawing;

static void draw(const crt_model *model, const crt_lens *lens) {
    crt_view *view = crt_view_create(NULL);
    crt_drawing_clear(&drawing);
    assert_true(crt_view_draw(view, model, lens, &drawing, NULL));
    crt_view_destroy(view);
}

static double drawn_length(void) {
    double length = 0;
    for (size_t i = 0; i < drawing.paths.count; i++)
        for (size_t at = drawing.paths.items[i].first, n = 1; n < drawing.paths.items[i].count; n++)
            length +=
                sqrtf(crt_squared_distance(drawing.points.items[at + n - 1], drawing.points.items[at + n]));
    return length;
}

/* Also gives the shade of the nearest line. */
static double distance_to_drawn(crt_point point, float *shade) {
    double nearest = INFINITY;
    for (size_t i = 0; i < drawing.paths.count; i++)
        for (size_t at = drawing.paths.items[i].first, n = 1; n < drawing.paths.items[i].count; n++) {
            crt_point a = drawing.points.items[at + n - 1], b = drawing.points.items[at + n];
            double along = ((point.x - a.x) * (b.x - a.x) + (point.y - a.y) * (b.y - a.y)) /
                           (crt_squared_distance(a, b) + 1e-20);
            along = CRT_CLAMP(along, 0, 1);
            double distance = hypot(a.x + along * (b.x - a.x) - point.x, a.y + along * (b.y - a.y) - point.y);
            if (distance < nearest && shade)
                *shade = drawing.shades.items[at + n];
            nearest = fmin(nearest, distance);
        }
    return nearest;
}

static bool is_in_sight(crt_model *model, crt_lens *lens, vec3 point, size_t own_facet, crt_point *seen) {
    vec3 offset, back;
    glm_vec3_sub(point, lens->place, offset);
    float depth = glm_vec3_dot(offset, lens->ahead),
          scale = lens->magnification / (lens->orthographic ? 1 : depth);
    *seen = (crt_point){glm_vec3_dot(offset, lens->right) * scale, glm_vec3_dot(offset, lens->up) * scale};
    if (depth < lens->near || fabsf(seen->x) > 1 || fabsf(seen->y) > 1)
        return false;
    glm_vec3_scale(lens->orthographic ? lens->ahead : offset, lens->orthographic ? -1 : -1 / depth, back);
    vec3 *vertices = model->vertices.items;
    for (size_t i = 0; i < model->facets.count; i++) {
        const uint32_t *at = model->facets.items[i].corners;
        float reach;
        if (i != own_facet &&
            glm_ray_triangle(point, back, vertices[at[0]], vertices[at[1]], vertices[at[2]], &reach) &&
            reach < depth - lens->near)
            return false;
    }
    return true;
}

static void scatter_triangles(crt_model *model, uint64_t *seed, int count) {
    crt_model_clear(model);
    for (uint32_t i = 0, first = 0; i < (uint32_t)count; i++, first += 3) {
        vec3 middle, corner;
        for (int axis = 0; axis < 3; axis++)
            middle[axis] = (float)random_between(seed, -0.6, 0.6);
        for (int n = 0; n < 3; n++) {
            for (int axis = 0; axis < 3; axis++)
                corner[axis] = middle[axis] + (float)random_between(seed, -0.5, 0.5);
            crt_model_add_vertex(model, corner[0], corner[1], corner[2]);
        }
        crt_model_add_facet(model, (uint32_t[]){first, first + 1, first + 2, first + 2}, false);
        for (uint32_t n = 0; n < 3; n++)
            crt_model_add_wire(
                model, (crt_wire){{first + n, first + (n + 1) % 3}, {i, CRT_NO_FACET}, 1, CRT_WIRE_LINE});
    }
}

/* All that rays can see is drawn, and it adds up to the drawing's length, so nothing else is. */
TEST(crossing_triangles_hide_what_rays_say_from_outside_and_within) {
    enum { STEPS = 1500, CHECKED_EVERY = 25 };
    crt_model model = {0};
    uint64_t seed = 8;
    for (int trial = 0; trial < 16; trial++) {
        crt_scene_options options = OPTIONS("projection", trial % 4 ? "perspective" : "ortho", "field", "70");
        options.pose.yaw_deg = random_between(&seed, 0, 360);
        options.pose.roll_deg = random_between(&seed, 0, 360);
        options.pose.dolly = trial < 4 ? 0 : random_between(&seed, 0, trial % 4 ? 2 : 3);
        crt_lens lens = crt_turntable_lens(&options, 0);
        scatter_triangles(&model, &seed, 14);
        draw(&model, &lens);
        double length = 0, doubt = 0;
        for (size_t i = 0; i < model.wires.count; i++) {
            const uint32_t *ends = model.wires.items[i].ends;
            crt_point last = {0}, seen;
            bool was_visible = false;
            for (int step = 0; step <= STEPS; step++) {
                vec3 point;
                glm_vec3_lerp(model.vertices.items[ends[0]], model.vertices.items[ends[1]],
                              (float)step / STEPS, point);
                bool visible = is_in_sight(&model, &lens, point, i / 3, &seen);
                double stride = step ? sqrtf(crt_squared_distance(last, seen)) : 0;
                length += stride * (visible + was_visible) / 2;
                doubt += visible != was_visible ? stride * stride / 12 : 0;
                if (visible && was_visible && step % CHECKED_EVERY == 0)
                    assert_below(distance_to_drawn(seen, NULL), 2e-3);
                last = seen;
                was_visible = visible;
            }
        }
        assert_near(drawn_length(), length, 2e-3 + 4 * sqrt(doubt));
    }
    crt_model_release(&model);
}

static void draw_cube(crt_scene_options options) {
    crt_content *cube = crt_turntable_of_shape(crt_shape_cube, NULL);
    crt_drawing_clear(&drawing);
    assert_true(cube->draw(cube, &options, 0, &drawing, NULL));
    cube->destroy(cube);
}

TEST(a_cube_shows_the_edges_that_geometry_says) {
    const double edge = 2 / sqrt(3), slanted = edge * sqrt(2.0 / 3);
    draw_cube(OPTIONS("projection", "ortho", "yaw", "0", "pitch", "0"));
    assert_near(drawn_length(), 4 * edge, 1e-4);
    draw_cube(OPTIONS("projection", "ortho", "yaw", "0", "pitch", "0", "show-hidden", "on"));
    assert_near(drawn_length(), 4 * edge, 1e-4); /* The back coincides with the front. */
    assert_int_equal(drawing.paths.count, 1);
    draw_cube(OPTIONS("projection", "ortho", "yaw", "45", "pitch", "35.26439"));
    assert_near(drawn_length(), 9 * slanted, 1e-3);
    draw_cube(OPTIONS("projection", "ortho", "yaw", "45", "pitch", "35.26439", "show-hidden", "on"));
    assert_near(drawn_length(), 12 * slanted, 1e-3);
}

TEST(from_the_middle_of_a_cube_the_far_wall_and_four_corners_show) {
    const double half_field = CRT_TAU / 6, wall = 1 / tan(half_field);
    crt_scene_options options = OPTIONS("yaw", "0", "pitch", "0", "field", "120");
    options.pose.dolly = 1 / sin(half_field);
    draw_cube(options);
    assert_near(drawn_length(), 8 * wall + 4 * sqrt(2) * (1 - wall), 1e-3);
    options.pose.dolly += 0.6;
    draw_cube(options);
    assert_int_equal(drawing.paths.count, 0);
}

TEST(yaw_pitch_and_roll_turn_the_way_that_help_says) {
    const struct {
        const char *key;
        vec3 point;
        crt_point want;
    } turns[] = {{"yaw", {0, 0, 1}, {1, 0}}, {"pitch", {0, 0, 1}, {0, -1}}, {"roll", {1, 0, 0}, {0, 1}}};
    for (size_t i = 0; i < CRT_COUNT(turns); i++) {
        crt_model model = {0};
        crt_model_add_line(&model, crt_model_add_vertex(&model, 0, 0, 0), 1, 1);
        crt_model_add_vertex(&model, turns[i].point[0], turns[i].point[1], turns[i].point[2]);
        crt_scene_options options =
            OPTIONS("projection", "ortho", "yaw", "0", "pitch", "0", turns[i].key, "90");
        crt_lens lens = crt_turntable_lens(&options, 0);
        draw(&model, &lens);
        assert_below(distance_to_drawn(turns[i].want, NULL), 1e-5);
        crt_model_release(&model);
    }
}

static const crt_lens facing_north = {.right = {1, 0, 0},
                                      .up = {0, 1, 0},
                                      .ahead = {0, 0, -1},
                                      .magnification = 1,
                                      .near = 0.01F,
                                      .tolerance = 1e-4F};

TEST(fog_follows_depth_along_a_receding_line) {
    crt_model model = {0};
    crt_model_add_vertex(&model, 1, 0, -1);
    crt_model_add_line(&model, 0, crt_model_add_vertex(&model, 1, 0, -11), 0.5F);
    crt_lens lens = facing_north;
    lens.fog = 0.8F;
    lens.fog_depths[0] = 1;
    lens.fog_depths[1] = 11;
    draw(&model, &lens);
    for (int depth = 1; depth <= 4; depth++) {
        float shade = 0;
        assert_below(distance_to_drawn((crt_point){1.0F / (float)depth, 0}, &shade), 1e-5);
        assert_near(shade, 0.5 * (1 - 0.08 * (depth - 1)), 0.01);
    }
    crt_model_release(&model);
}

TEST(a_billboard_faces_the_lens_and_a_wall_hides_it) {
    crt_drawing bar = {0};
    crt_drawing_move(&bar, (crt_point){-1, 1}, 1);
    crt_drawing_line(&bar, (crt_point){1, 1});
    crt_model model = {0};
    crt_model_add_billboard(&model, (crt_billboard){&bar, {0, 0, 0}, 0.25F, 1});
    for (int yaw_deg = 0; yaw_deg < 360; yaw_deg += 50) {
        crt_scene_options options = OPTIONS("projection", "ortho", "pitch", "0");
        options.pose.yaw_deg = yaw_deg;
        crt_lens lens = crt_turntable_lens(&options, 0);
        draw(&model, &lens);
        assert_near(drawn_length(), 0.5, 1e-5);
    }
    model.billboards.items[0].foot[2] = -2;
    for (int corner = 0; corner < 4; corner++)
        crt_model_add_vertex(&model, corner % 3 ? 5 : 0, corner < 2 ? -5 : 5, -1);
    crt_model_add_facet(&model, (uint32_t[]){0, 1, 2, 3}, false);
    draw(&model, &facing_north);
    assert_near(drawn_length(), 0.125, 1e-4);
    crt_model_release(&model);
    crt_drawing_release(&bar);
}

/* One long line among more specks than any beam could draw. */
static bool draw_specks(void *state, double time_s, crt_drawing *into, crt_error *err) {
    crt_model model = {0};
    uint64_t seed = (uint64_t)(time_s * 1000);
    for (uint32_t i = 0; i < 2000; i += 2) {
        float x = (float)random_between(&seed, -0.9, 0.9), y = (float)random_between(&seed, -0.9, 0);
        crt_model_add_vertex(&model, x, y, -1);
        crt_model_add_line(&model, i, crt_model_add_vertex(&model, x + 0.02F, y, -1), 1);
    }
    crt_model_add_vertex(&model, -0.5F, 0.5F, -1);
    crt_model_add_line(&model, 2000, crt_model_add_vertex(&model, 0.5F, 0.5F, -1), 1);
    bool drawn = crt_view_draw(state, &model, &facing_north, into, err);
    crt_model_release(&model);
    return drawn;
}

TEST(too_many_lines_lose_the_least_visible_and_keep_the_refresh_steady) {
    static crt_beam_sample samples[RATE_HZ / 10];
    crt_view *view = crt_view_create(NULL);
    crt_tracer *tracer = crt_tracer_create(RATE_HZ, true, NULL);
    crt_scene_options options = crt_scene_defaults();
    assert_true(crt_tracer_set(tracer, &(crt_subject){draw_specks, view, true, true}, &options.tracer, NULL));
    assert_true(crt_tracer_read(tracer, samples, CRT_COUNT(samples), NULL));
    crt_tracer_report report = crt_tracer_get_report(tracer);
    assert_near(report.slowest_hz, CRT_STEADY_REFRESH_HZ, 1e-9);
    assert_near(report.fastest_hz, CRT_STEADY_REFRESH_HZ, 1e-9);
    assert_above(report.left_out_share, 0.5);
    assert_above(report.most_strokes, 100);
    for (size_t redraw = 0, frames = RATE_HZ / CRT_STEADY_REFRESH_HZ; redraw < 4; redraw++)
        assert_below(distance_to_lit(samples + redraw * frames, frames, 0, 0.5), 0.02);
    crt_tracer_destroy(tracer);
    crt_view_destroy(view);
}

static bool draw_model(void *state, double time_s, crt_drawing *into, crt_error *err) {
    (void)time_s;
    crt_view *view = crt_view_create(NULL);
    bool drawn = crt_view_draw(view, state, &facing_north, into, err);
    crt_view_destroy(view);
    return drawn;
}

/* A spiral of 80 turns, as one line or as dots. */
static crt_tracer_report report_on_spiral(bool is_dotted) {
    crt_model model = {0};
    for (uint32_t i = 0; i < 8000; i++) {
        float radius = 0.5F + (float)i / 20000, angle = (float)(i * CRT_TAU / 100);
        crt_model_add_vertex(&model, radius * cosf(angle), radius * sinf(angle), -1);
        if (i > 0)
            crt_model_add_line(&model, is_dotted ? i : i - 1, i, 1);
    }
    crt_tracer *tracer = crt_tracer_create(RATE_HZ, true, NULL);
    crt_scene_options options = crt_scene_defaults();
    assert_true(
        crt_tracer_set(tracer, &(crt_subject){draw_model, &model, false, true}, &options.tracer, NULL));
    crt_tracer_report report = crt_tracer_get_report(tracer);
    crt_tracer_destroy(tracer);
    crt_model_release(&model);
    return report;
}

TEST(one_long_line_is_cut_short_rather_than_rushed) {
    crt_tracer_report report = report_on_spiral(false);
    assert_above(report.left_out_share, 0.2);
    assert_false(report.leaves_out_dots);
    assert_below(report.slowest_hz / report.detailed_hz, 1.6);
}

TEST(dots_that_are_left_out_are_reported) {
    crt_tracer_report report = report_on_spiral(true);
    assert_above(report.left_out_share, 0.8);
    assert_true(report.leaves_out_dots);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(crossing_triangles_hide_what_rays_say_from_outside_and_within),
        cmocka_unit_test(a_cube_shows_the_edges_that_geometry_says),
        cmocka_unit_test(from_the_middle_of_a_cube_the_far_wall_and_four_corners_show),
        cmocka_unit_test(yaw_pitch_and_roll_turn_the_way_that_help_says),
        cmocka_unit_test(fog_follows_depth_along_a_receding_line),
        cmocka_unit_test(a_billboard_faces_the_lens_and_a_wall_hides_it),
        cmocka_unit_test(too_many_lines_lose_the_least_visible_and_keep_the_refresh_steady),
        cmocka_unit_test(one_long_line_is_cut_short_rather_than_rushed),
        cmocka_unit_test(dots_that_are_left_out_are_reported),
    };
    int failed = cmocka_run_group_tests(tests, NULL, NULL);
    crt_drawing_release(&drawing);
    return failed;
}
