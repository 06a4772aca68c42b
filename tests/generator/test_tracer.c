#include "generator/stroke_font.h"
#include "generator/tracer/nearest.h"
#include "generator/tracer/tour.h"
#include "tests/generator/scenes.h"

#include <stdlib.h>

enum { MOST_FRAMES = 3 * RATE_HZ };

typedef struct dash {
    crt_point from, to;
    float brightness;
} dash;

typedef struct dashes {
    const dash *items;
    size_t count;
    int times_drawn;
} dashes;

static crt_beam_sample samples[MOST_FRAMES];

static bool draw_dashes(void *state, double time_s, crt_drawing *drawing, crt_error *err) {
    (void)time_s, (void)err;
    dashes *set = state;
    set->times_drawn++;
    for (const dash *item = set->items; item < set->items + set->count; item++) {
        crt_drawing_move(drawing, item->from, item->brightness);
        crt_drawing_line(drawing, item->to);
    }
    return true;
}

static crt_tracer *start(crt_subject subject, crt_scene_options options, bool has_z) {
    crt_tracer *tracer = crt_tracer_create(RATE_HZ, has_z, NULL);
    assert_true(crt_tracer_set(tracer, &subject, &options.tracer, NULL));
    return tracer;
}

static crt_tracer_report trace(dashes *set, crt_scene_options options, bool has_z, size_t count) {
    crt_tracer *tracer = start((crt_subject){draw_dashes, set, false}, options, has_z);
    assert_true(crt_tracer_read(tracer, samples, count, NULL));
    crt_tracer_report report = crt_tracer_get_report(tracer);
    crt_tracer_destroy(tracer);
    return report;
}

static crt_point random_point(uint64_t *seed, double reach) {
    float x = (float)random_between(seed, -reach, reach);
    return (crt_point){x, (float)random_between(seed, -reach, reach)};
}

static dashes scatter(dash *items, size_t count, uint64_t seed, double reach, double size) {
    for (size_t i = 0; i < count; i++) {
        crt_point from = random_point(&seed, reach), step = random_point(&seed, size);
        items[i] = (dash){from, {from.x + step.x, from.y + step.y}, 1};
    }
    return (dashes){items, count, 0};
}

static double distance_to_dash(const dash *item, crt_beam_sample sample) {
    double dx = item->to.x - item->from.x, dy = item->to.y - item->from.y;
    double x = sample.x - item->from.x, y = sample.y - item->from.y;
    double share = fmin(fmax((x * dx + y * dy) / (dx * dx + dy * dy), 0), 1);
    return hypot(x - share * dx, y - share * dy);
}

TEST(the_tree_finds_what_a_full_search_does) {
    enum { COUNT = 300 };
    crt_site sites[COUNT];
    uint64_t seed = 1;
    for (int i = 0; i < COUNT; i++) /* A third are the same point. */
        sites[i] = (crt_site){.at = random_point(&seed, i % 3)};
    crt_sites_arrange(sites, COUNT);
    for (int round = 0; round < COUNT; round++) {
        crt_point to = random_point(&seed, 2);
        float best = INFINITY;
        for (int i = 0; i < COUNT; i++)
            best = sites[i].removed ? best : fminf(best, crt_squared_distance(sites[i].at, to));
        const crt_site *found = crt_sites_nearest(sites, COUNT, to);
        assert_near(crt_squared_distance(found->at, to), best, 0);
        crt_sites_remove(sites, COUNT, found);
    }
    assert_null(crt_sites_nearest(sites, COUNT, (crt_point){0, 0}));
}

/* The shortest tour of n random points in an area A is about 0.75 sqrt(n A). Unordered, these travel 200. */
TEST(random_dashes_are_ordered_and_their_refresh_rate_reported) {
    dash items[200];
    dashes set = scatter(items, 200, 7, 0.95, 0.04);
    crt_tracer_report report = trace(&set, OPTIONS("refresh", "auto"), true, MOST_FRAMES);
    size_t period = (size_t)lround(RATE_HZ / report.slowest_hz);
    assert_memory_equal(samples, samples + 2 * period, period * sizeof *samples);
    assert_int_equal(report.most_strokes, 200);
    assert_below(report.slowest_hz, 60);
    assert_int_equal(set.times_drawn, 1);
    double travel = 0;
    for (size_t i = 1; i <= period; i++)
        travel += samples[i].z * samples[i - 1].z > 0 ? 0 : longest_step(samples + i - 1, 2);
    assert_below(travel, 1.2 * 0.75 * sqrt(200 * 1.9 * 1.9));
}

TEST(lit_samples_lie_on_the_clipped_drawing_and_cover_it) {
    enum { COUNT = 12, PERIOD = RATE_HZ / 10 };
    for (uint64_t seed = 0; seed < 20; seed++) {
        dash items[COUNT];
        dashes set = scatter(items, COUNT, seed << 10, 1.3, 1);
        trace(&set, OPTIONS("refresh", "10"), true, PERIOD);
        for (int i = 0; i < PERIOD; i++) {
            double nearest = INFINITY;
            for (int j = 0; j < COUNT; j++)
                nearest = fmin(nearest, distance_to_dash(&items[j], samples[i]));
            assert_below(samples[i].z * nearest, 1e-3);
            assert_below(fmaxf(fabsf(samples[i].x), fabsf(samples[i].y)), 1 + 1e-6);
        }
        for (const dash *item = items; item < items + COUNT; item++)
            if (fmaxf(fabsf(item->to.x), fabsf(item->to.y)) < 1)
                assert_below(distance_to_lit(samples, PERIOD, item->to.x, item->to.y), 0.003);
    }
}

TEST(brightness_is_z_or_else_speed) {
    const dash items[] = {{{-1, 0.1F}, {1, 0.1F}, 1}, {{-1, -0.1F}, {1, -0.1F}, 0.25F}};
    for (int has_z = 0; has_z <= 1; has_z++) {
        trace(&(dashes){items, 2, 0}, OPTIONS("refresh", "10"), has_z, RATE_HZ / 10);
        double light[2] = {0, 0};
        for (int i = 0; i < RATE_HZ / 10; i++)
            light[samples[i].y < 0] += has_z ? samples[i].z : 1;
        assert_near(light[1] / light[0], 0.25, 0.005);
    }
}

TEST(a_fixed_speed_sets_the_refresh_rate) {
    const dash corner[] = {{{0, 0}, {0.6F, 0}, 1}, {{0.6F, 0}, {0, 0.8F}, 1}, {{0, 0.8F}, {0, 0}, 1}};
    crt_tracer_report report =
        trace(&(dashes){corner, 3, 0}, OPTIONS("beam-speed", "120", "dwell", "1ms"), true, REDRAW_FRAMES * 4);
    assert_near(report.slowest_hz, 1 / (2.4 / 120 + 3e-3), 1e-3);
    assert_near(longest_step(samples, REDRAW_FRAMES * 4), 120.0 / RATE_HZ, 1e-6);
}

TEST(an_empty_instant_circles_the_edge) {
    const dash unseen[] = {{{2, 0}, {3, 1}, 1}, {{0, 0}, {1, 1}, 0}, {{NAN, 0}, {INFINITY, 5}, 1}};
    for (size_t count = 0; count <= CRT_COUNT(unseen); count++) {
        trace(&(dashes){unseen, count, 0}, OPTIONS("refresh", "60"), true, REDRAW_FRAMES);
        for (int i = 0; i < REDRAW_FRAMES; i++) {
            assert_near(samples[i].z, 0, 0);
            assert_near(hypotf(samples[i].x, samples[i].y), 1, 1e-3);
        }
        assert_near(longest_step(samples, REDRAW_FRAMES), CRT_TAU / REDRAW_FRAMES, 1e-4);
    }
}

TEST(without_z_the_beam_goes_back_along_a_lone_stroke) {
    const dash line[] = {{{0, 0}, {1, 0}, 1}};
    trace(&(dashes){line, 1, 0}, OPTIONS("refresh", "60"), false, 2 * REDRAW_FRAMES);
    assert_near(longest_step(samples, 2 * REDRAW_FRAMES), 2.0 / REDRAW_FRAMES, 1e-4);
}

/* Dots round a turning ring, each told by its brightness. With a state, their number changes as well. */
static bool draw_ring(void *state, double time_s, crt_drawing *drawing, crt_error *err) {
    (void)err;
    int count = state ? 9 + (int)(time_s * 0.7) % 2 : 9;
    for (int i = 0; i < count; i++) {
        double angle = CRT_TAU * (i * 4 / 9.0 + time_s * (state ? i * 0.1 : 1));
        crt_drawing_move(drawing, (crt_point){(float)cos(angle), (float)sin(angle)}, (float)(i + 1) / 16);
    }
    return true;
}

TEST(an_animation_keeps_its_order) {
    crt_tracer *tracer = start((crt_subject){draw_ring, NULL, true}, OPTIONS("refresh", "60"), true);
    assert_true(crt_tracer_read(tracer, samples, MOST_FRAMES, NULL));
    float seen[9 * 180];
    int count = 0;
    for (int i = 0; i < MOST_FRAMES && count < 9 * 180; i++)
        if (samples[i].z > 0 && (count == 0 || samples[i].z != seen[count - 1]))
            seen[count++] = samples[i].z;
    assert_int_equal(count, 9 * 180);
    assert_memory_equal(seen, seen + 9, 9 * 179 * sizeof *seen);
    crt_tracer_destroy(tracer);
}

TEST(a_seek_finds_the_order_of_a_changing_drawing) {
    const crt_scene_options paces[] = {OPTIONS("refresh", "71.3"), OPTIONS("beam-speed", "10")};
    uint64_t seed = 3;
    for (size_t pace = 0; pace < CRT_COUNT(paces); pace++) {
        crt_tracer *tracer = start((crt_subject){draw_ring, &seed, true}, paces[pace], false);
        assert_true(crt_tracer_read(tracer, samples, MOST_FRAMES, NULL));
        for (int trial = 0; trial < 100; trial++) {
            crt_beam_sample again[2000];
            int64_t frame = (int64_t)random_between(&seed, 0, MOST_FRAMES - 2000);
            assert_true(crt_tracer_seek(tracer, frame, NULL) && crt_tracer_read(tracer, again, 2000, NULL));
            assert_memory_equal(again, samples + frame, sizeof again);
        }
        crt_tracer_destroy(tracer);
    }
}

static size_t strokes_in(const char *text) {
    crt_drawing drawing = {0};
    assert_near(crt_stroke_text(&drawing, text, (crt_point){3, 4}), crt_stroke_text_width(text), 0);
    size_t count = drawing.paths.count;
    crt_drawing_release(&drawing);
    return count;
}

TEST(letters_that_the_font_lacks_are_composed_or_spelt) {
    assert_int_equal(strokes_in("é"), strokes_in("e") + 1);
    assert_int_equal(strokes_in("e\xCC\x81"), strokes_in("é"));
    assert_int_equal(strokes_in("ï"), 3); /* Its own dot gives way. */
    assert_near(crt_stroke_text_width("“Żółw’s”—ß…"), crt_stroke_text_width("\"Zolw's\"-ss..."), 0);
    assert_near(crt_stroke_text_width("\xEF\xBB\xBF漢\xFF\x80\xE2\x80"), crt_stroke_text_width("????"), 0);
}

/* A hand from the centre to a dial of 60 points. */
static void draw_dial(crt_drawing *drawing, int tick) {
    crt_drawing_clear(drawing);
    crt_drawing_move(drawing, (crt_point){0, 0}, 1);
    crt_drawing_line(drawing,
                     (crt_point){sinf((float)(CRT_TAU * tick / 60)), cosf((float)(CRT_TAU * tick / 60))});
    crt_drawing_move(drawing, (crt_point){0, 1}, 1);
    for (int i = 1; i <= 60; i++)
        crt_drawing_line(drawing, (crt_point){sinf((float)(CRT_TAU * (i % 60) / 60)),
                                              cosf((float)(CRT_TAU * (i % 60) / 60))});
}

TEST(a_loop_is_joined_where_a_moving_stroke_now_meets_it) {
    crt_drawing drawing = {0};
    crt_tour planned = {0}, fitted = {0};
    draw_dial(&drawing, 0);
    assert_true(crt_tour_plan(&planned, &drawing, 0, NULL));
    for (int tick = 0; tick < 60; tick += 7) {
        draw_dial(&drawing, tick);
        assert_true(crt_tour_refit(&fitted, &planned, &drawing, NULL));
        assert_near(crt_tour_travel(&fitted, &drawing), 1, 1e-5); /* Only the way back along the hand. */
    }
    free(planned.items);
    free(fitted.items);
    crt_drawing_release(&drawing);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_tree_finds_what_a_full_search_does),
        cmocka_unit_test(random_dashes_are_ordered_and_their_refresh_rate_reported),
        cmocka_unit_test(lit_samples_lie_on_the_clipped_drawing_and_cover_it),
        cmocka_unit_test(brightness_is_z_or_else_speed),
        cmocka_unit_test(a_fixed_speed_sets_the_refresh_rate),
        cmocka_unit_test(an_empty_instant_circles_the_edge),
        cmocka_unit_test(without_z_the_beam_goes_back_along_a_lone_stroke),
        cmocka_unit_test(an_animation_keeps_its_order),
        cmocka_unit_test(a_seek_finds_the_order_of_a_changing_drawing),
        cmocka_unit_test(letters_that_the_font_lacks_are_composed_or_spelt),
        cmocka_unit_test(a_loop_is_joined_where_a_moving_stroke_now_meets_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
