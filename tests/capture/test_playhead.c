/* Pacing, on a simulated clock. Each frame holds its own number. */
#include "base/memory.h"
#include "capture/playhead.h"
#include "tests/support/check.h"

enum { RATE_HZ = 2400, FPS = 60, STEP = RATE_HZ / FPS };

typedef struct rig {
    crt_playhead playhead;
    double now_s;
    int64_t made, shown, blanks; /* `shown` is one past the last frame seen. */
    int cuts;
    bool blank;
} rig;

static void start(rig *self, crt_source_kind kind) {
    *self = (rig){0};
    crt_source source = {.kind = kind, .rate_hz = RATE_HZ, .channel_count = 1};
    assert_true(crt_playhead_create(&self->playhead, &source, 0, NULL));
}

static void make_until(rig *self, double frame) {
    for (; (double)self->made < frame; self->made++)
        assert_int_equal(crt_ring_write(&self->playhead.queue, &(float){(float)self->made}, 1), 1);
}

static void read_ahead(rig *self) {
    make_until(self, (double)self->made + 0.4 * RATE_HZ - crt_playhead_ahead(&self->playhead));
}

static void pass_frame(rig *self, crt_pace pace) {
    self->now_s += 1.0 / FPS;
    crt_playhead_advance(&self->playhead, self->now_s, pace);
}

static size_t take(rig *self) {
    float frames[RATE_HZ];
    size_t count = crt_playhead_take(&self->playhead, frames, CRT_COUNT(frames));
    for (size_t i = 0; i < count; i++) {
        if (!isnan(frames[i])) {
            bool jumps = frames[i] != (float)self->shown;
            assert_true(self->blank || !jumps);
            self->cuts += jumps;
            self->shown = (int64_t)frames[i] + 1;
        }
        self->blank = isnan(frames[i]);
        self->blanks += self->blank;
    }
    return count;
}

static const crt_pace by_clock = {.speed = 1, .heard = NAN};

TEST(an_hour_of_drift_leaves_lag_bounded_and_flow_even) {
    const struct { double ppm, burst_s; } cases[] = {{100, 0.01}, {-100, 0.01}, {1000, 0.1}, {-1000, 0.1}};
    for (size_t i = 0; i < CRT_COUNT(cases); i++) {
        rig run;
        start(&run, CRT_SOURCE_LIVE);
        for (int frame = 0; frame < (i < 2 ? 3600 : 300) * FPS; frame++) {
            double source_s = run.now_s * (1 + cases[i].ppm * 1e-6);
            make_until(&run, floor(source_s / cases[i].burst_s) * cases[i].burst_s * RATE_HZ);
            pass_frame(&run, by_clock);
            size_t count = take(&run);
            if (run.now_s > 10) {
                assert_near(count, STEP, cases[i].burst_s < 0.05 ? 1 : STEP / 2);
                assert_below(source_s - (double)run.shown / RATE_HZ, cases[i].burst_s + 0.04);
            }
        }
        assert_int_equal(run.blanks, 0);
        crt_playhead_destroy(&run.playhead);
    }
}

TEST(a_live_backlog_is_caught_up) {
    rig run;
    start(&run, CRT_SOURCE_LIVE);
    while (run.now_s < 2.5) {
        make_until(&run, (run.now_s + 0.4) * RATE_HZ);
        pass_frame(&run, by_clock);
        take(&run);
    }
    assert_below(run.made - run.shown, 0.03 * RATE_HZ);
    crt_playhead_destroy(&run.playhead);
}

TEST(the_picture_follows_jittery_drifting_speakers) {
    rig run;
    start(&run, CRT_SOURCE_FILE);
    uint64_t seed = 5;
    while (run.now_s < 600) {
        read_ahead(&run);
        double heard_s = (run.now_s + 1.0 / FPS) * 1.0005 - 0.15;
        pass_frame(&run, (crt_pace){1, (heard_s + random_between(&seed, -0.005, 0.005)) * RATE_HZ, false});
        size_t count = take(&run);
        assert_near((double)run.shown / RATE_HZ, CRT_MAX(heard_s, 0), run.now_s > 2 ? 0.003 : 0.021);
        if (run.now_s > 2)
            assert_near(count, STEP, 2);
    }
    crt_playhead_destroy(&run.playhead);
}

TEST(a_hidden_window_returns_to_the_present_but_a_pipe_waits) {
    for (crt_source_kind kind = CRT_SOURCE_FILE; kind <= CRT_SOURCE_PIPE; kind++) {
        rig run;
        start(&run, kind);
        for (int frame = 0; frame < 30 * FPS; frame++) {
            read_ahead(&run);
            pass_frame(&run, by_clock);
        }
        assert_below(take(&run), (kind == CRT_SOURCE_PIPE ? 0.26 : 0.03) * RATE_HZ);
        assert_near((double)run.shown / RATE_HZ, kind == CRT_SOURCE_PIPE ? 0.25 : 30, 0.001);
        assert_int_equal(run.cuts, kind == CRT_SOURCE_PIPE ? 0 : 1);
        crt_playhead_destroy(&run.playhead);
    }
}

TEST(time_passes_blank_after_a_stall_or_the_end) {
    for (int finished = 0; finished <= 1; finished++) {
        rig run;
        start(&run, CRT_SOURCE_PIPE);
        make_until(&run, STEP);
        for (int frame = 0; frame <= FPS; frame++) {
            pass_frame(&run, (crt_pace){1, NAN, finished});
            take(&run);
        }
        assert_int_equal(run.shown, STEP);
        assert_near(run.blanks, (finished ? 1 : 0.8) * RATE_HZ, 2 * STEP);
        crt_playhead_destroy(&run.playhead);
    }
}

TEST(slow_motion_keeps_fractions_of_a_frame) {
    rig run;
    start(&run, CRT_SOURCE_FILE);
    read_ahead(&run);
    for (int frame = 0; frame < 100 * FPS; frame++) {
        pass_frame(&run, (crt_pace){1e-4, NAN, false});
        take(&run);
    }
    assert_near(run.shown, 100 * 1e-4 * RATE_HZ, 1);
    crt_playhead_destroy(&run.playhead);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_hour_of_drift_leaves_lag_bounded_and_flow_even),
        cmocka_unit_test(a_live_backlog_is_caught_up),
        cmocka_unit_test(the_picture_follows_jittery_drifting_speakers),
        cmocka_unit_test(a_hidden_window_returns_to_the_present_but_a_pipe_waits),
        cmocka_unit_test(time_passes_blank_after_a_stall_or_the_end),
        cmocka_unit_test(slow_motion_keeps_fractions_of_a_frame),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
