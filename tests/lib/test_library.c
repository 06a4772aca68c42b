/* The scope of libcrtscope, through its header alone, against the command line. */
#include "crtscope/crtscope.h"
#include "tests/app/fixtures.h"

#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum { COUNT = 4100, PIXELS = SIDE_PX * SIDE_PX, MOST_FRAMES = 40, MOST_ROWS = 3 * COUNT };
enum { BOTH = CRTSCOPE_POSITIONS | CRTSCOPE_FRAMES };

static float spiral[COUNT][2];
static crtscope_error err;

static int set_up(void **state) {
    scratch_enter(state);
    write_spiral("in.wav", (double)COUNT / FIXTURE_RATE_HZ, 2);
    memcpy(spiral, scratch_read("in.wav").data + WAV_HEADER_BYTES, sizeof spiral);
    return 0;
}

/* A whole run. It asserts nothing, so that any thread may make one. */
typedef struct run {
    const char *const *flags; /* "--key", "value", and so on. */
    size_t block;
    bool ok;
    size_t row_count, frame_count;
    crtscope_position rows[MOST_ROWS];
    float light_s[MOST_FRAMES][PIXELS];
    uint8_t rgba[MOST_FRAMES][RAW_FRAME_BYTES];
} run;

static bool drain(crtscope *scope, run *self) {
    ptrdiff_t count =
        crtscope_read_positions(scope, self->rows + self->row_count, MOST_ROWS - self->row_count, NULL);
    self->row_count += (size_t)CRT_MAX(count, 0);
    int exposed = -1;
    for (; self->frame_count < MOST_FRAMES && (exposed = crtscope_next_frame(scope, NULL)) == 1;
         self->frame_count++) {
        memcpy(self->rgba[self->frame_count], crtscope_read_picture(scope, NULL)->rgba, RAW_FRAME_BYTES);
        memcpy(self->light_s[self->frame_count], crtscope_read_light(scope, NULL)->light_s,
               sizeof *self->light_s);
    }
    return count >= 0 && exposed == 0;
}

static void *play(void *argument) {
    run *self = argument;
    crtscope *scope = crtscope_create(NULL, FIXTURE_RATE_HZ, 2, BOTH, NULL);
    self->ok = crtscope_set(scope, "size", "32x32", NULL);
    for (const char *const *flag = self->flags; *flag; flag += 2)
        self->ok &= crtscope_set(scope, flag[0] + 2, flag[1], NULL);
    for (size_t at = 0; at < COUNT; at += self->block)
        self->ok &=
            crtscope_push(scope, spiral[at], CRT_MIN(self->block, COUNT - at), NULL) && drain(scope, self);
    self->ok &= crtscope_finish(scope, NULL) && drain(scope, self);
    crtscope_destroy(scope);
    return NULL;
}

static run *new_run(const char *const flags[], size_t block) {
    run *self = test_calloc(1, sizeof *self);
    self->flags = flags;
    self->block = block;
    return self;
}

static run *played(const char *const flags[], size_t block) {
    run *self = new_run(flags, block);
    play(self);
    assert_true(self->ok);
    return self;
}

static scratch_bytes command(const char *name, const char *output, const char *const flags[]) {
    const char *words[32] = {CRTSCOPE, name, "in.wav", "-o", output, "--size", "32x32", "--renderer", "cpu"};
    size_t count = strcmp(name, "render") == 0 ? 9 : 5;
    while ((words[count++] = *flags++)) {
    }
    return program_succeeded(program_run(words)).out;
}

static void assert_same_light(const float *light_s, const char *name) {
    scratch_bytes file = scratch_read(name);
    double total_s = 0;
    for (int i = 0; i < PIXELS; i++)
        total_s += light_s[i];
    assert_above(total_s, 1e-4);
    assert_memory_equal(light_s, file.data + file.size - PIXELS * sizeof(float), PIXELS * sizeof(float));
}

static const char *const *const cases[] = {
    ARGUMENTS("--noise", "10mV"),
    ARGUMENTS("--start", "0.41", "--channels", "y,x", "--persistence", "2ms", "--phosphor", "p11"),
    ARGUMENTS("--start", "0.2", "--mode", "dual", "--time-div", "2ms", "--phosphor", "p7"),
};

TEST(frames_are_the_render_commands_in_blocks_of_any_size) {
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        scratch_bytes raw = command("render", "-", cases[i]);
        command("render", "%d.pfm", cases[i]);
        for (size_t block = 1; block < 2 * COUNT; block *= 67) {
            run *got = played(cases[i], block);
            assert_same_bytes((scratch_bytes){(char *)got->rgba, got->frame_count * RAW_FRAME_BYTES}, raw);
            assert_same_light(got->light_s[0], "0.pfm");
            assert_same_light(got->light_s[4], "4.pfm");
            test_free(got);
        }
    }
}

TEST(a_still_is_the_render_commands) {
    const char *const *const stills[] = {ARGUMENTS("--at", "0.4567"), ARGUMENTS("--at", "0.01"),
                                         ARGUMENTS("--at", "0.5125", "--fps", "1000")};
    for (size_t i = 0; i < sizeof stills / sizeof *stills; i++) {
        command("render", "still.pfm", stills[i]);
        run *got = played(stills[i], 100);
        assert_same_light(got->light_s[0], "still.pfm");
        test_free(got);
    }
}

static void check_positions(const char *const flags[], size_t block) {
    char *text = strchr(command("trace", "-", flags).data, '\n');
    run *got = played(flags, block);
    for (const crtscope_position *row = got->rows; row < got->rows + got->row_count; row++) {
        assert_true(text[1] != '\0');
        assert_near(row->time_s, strtod(text + 1, &text), 1e-9);
        assert_near(row->x_div, strtod(text + 1, &text), 1e-6); /* The CSV has six decimals. */
        assert_near(row->y_div, strtod(text + 1, &text), 1e-6);
        assert_near(row->intensity, strtod(text + 1, &text), 1e-6);
    }
    assert_string_equal(text, "\n");
    test_free(got);
}

TEST(positions_are_the_trace_commands) {
    check_positions(cases[0], 1);
    check_positions(cases[1], 67);
    check_positions(cases[2], COUNT);
    check_positions(ARGUMENTS("--trace-rate", "20001"), 5);
    check_positions(ARGUMENTS("--trace-rate", "7"), 1000);
}

TEST(two_scopes_in_two_threads_do_not_meet) {
    run *together[2];
    pthread_t threads[2];
    const char *const *const flags[] = {cases[0], ARGUMENTS("--mode", "dual", "--threads", "3")};
    for (int i = 0; i < 2; i++)
        assert_int_equal(pthread_create(&threads[i], NULL, play, together[i] = new_run(flags[i], 50)), 0);
    for (int i = 0; i < 2; i++)
        pthread_join(threads[i], NULL);
    for (int i = 0; i < 2; i++) {
        run *alone = played(flags[i], 50);
        assert_true(together[i]->ok);
        for (size_t row = 0; row < COUNT; row++)
            assert_near(together[i]->rows[row].y_div, alone->rows[row].y_div, 0);
        assert_memory_equal(together[i]->rgba, alone->rgba, sizeof alone->rgba);
        test_free(alone);
        test_free(together[i]);
    }
}

static crtscope *filled(const char *preset, int outputs) {
    crtscope *scope = crtscope_create(preset, FIXTURE_RATE_HZ, 2, outputs, &err);
    assert_true(crtscope_set(scope, "size", "32x32", &err) && crtscope_push(scope, spiral[0], COUNT, &err));
    return scope;
}

static double light_total_s(const crtscope_image *image) {
    double total_s = 0;
    for (int i = 0; i < image->width_px * image->height_px; i++)
        total_s += image->light_s[i];
    return total_s;
}

TEST(a_knob_turns_at_the_next_read_though_the_samples_came_before) {
    crtscope *scope = filled("ideal", BOTH);
    assert_true(crtscope_set(scope, "phosphor", "none", &err));
    crtscope_position rows[100];
    assert_int_equal(crtscope_read_positions(scope, rows, 100, &err), 100);
    assert_int_equal(crtscope_next_frame(scope, &err), 1);
    assert_true(crtscope_set_number(scope, "volts-div", 0.5, &err) &&
                crtscope_set(scope, "size", "48x48", &err));
    const crtscope_image *image = crtscope_read_light(scope, &err);
    assert_int_equal(image->width_px, 32);
    assert_near(light_total_s(image), 1.0 / 60, 1e-4);
    assert_string_equal(image->why_dark, "");

    assert_int_equal(crtscope_read_positions(scope, rows, 100, &err), 100);
    assert_near(rows[10].x_div, spiral_volts(110.0 / FIXTURE_RATE_HZ, 0) / 0.5, 1e-4);
    assert_true(crtscope_set(scope, "intensity", "0", &err));
    assert_int_equal(crtscope_next_frame(scope, &err), 1);
    image = crtscope_read_light(scope, &err);
    assert_int_equal(image->height_px, 48);
    assert_near(image->start_s, 1.0 / 60, 1e-12);
    assert_near(image->end_s, 2.0 / 60, 1e-12);
    assert_near(light_total_s(image), 0, 0);
    assert_contains(image->why_dark, "intensity control");
    crtscope_destroy(scope);
}

/* With a second thread the beam runs a frame ahead, which a knob must undo. */
TEST(threads_change_nothing_while_knobs_turn) {
    crtscope *scopes[2] = {filled(NULL, CRTSCOPE_FRAMES), filled(NULL, CRTSCOPE_FRAMES)};
    uint64_t seed = 1;
    for (int i = 0; i < 2; i++)
        assert_true(crtscope_set_number(scopes[i], "threads", i + 1, &err) &&
                    crtscope_finish(scopes[i], &err));
    for (int frame = 0; frame < 31; frame++) {
        double luck = random_between(&seed, 0, 1);
        for (int i = 0; i < 2; i++) {
            assert_true(luck > 0.3 || (crtscope_set_number(scopes[i], "noise", luck / 10, &err) &&
                                       crtscope_set(scopes[i], "mode", frame % 2 ? "dual" : "xy", &err)));
            assert_int_equal(crtscope_next_frame(scopes[i], &err), 1);
        }
        if (luck < 0.8)
            assert_memory_equal(crtscope_read_light(scopes[0], &err)->light_s,
                                crtscope_read_light(scopes[1], &err)->light_s, PIXELS * sizeof(float));
    }
    for (int i = 0; i < 2; i++) {
        assert_int_equal(crtscope_next_frame(scopes[i], &err), 0);
        crtscope_destroy(scopes[i]);
    }
}

TEST(a_preset_files_text_is_loaded) {
    crtscope *scope = filled(NULL, CRTSCOPE_POSITIONS);
    assert_true(crtscope_load_preset(scope,
                                     "\xEF\xBB\xBF"
                                     "base = ideal\r\nvolts-div = 2V\r\n",
                                     &err));
    crtscope_position row;
    assert_int_equal(crtscope_read_positions(scope, &row, 1, &err), 1);
    assert_near(row.y_div, 0.25, 1e-4);
    crtscope_destroy(scope);
}

#define assert_fails(failed, part) (err.text[0] = '\0', assert_true(failed), assert_contains(err.text, part))

TEST(bad_arguments_are_refused) {
    assert_fails(!crtscope_create("vintag", 8000, 2, BOTH, &err), "did you mean vintage");
    assert_fails(!crtscope_create(NULL, NAN, 2, BOTH, &err), "sample rate");
    assert_fails(!crtscope_create(NULL, 8000, 65, BOTH, &err), "channels, not 65");
    assert_fails(!crtscope_create(NULL, 8000, 2, 4, &err), "outputs");
    assert_fails(!crtscope_push(NULL, spiral[0], 1, &err), "crtscope_push: scope is NULL");
    assert_fails(crtscope_next_frame(NULL, &err) < 0, "scope is NULL");
    crtscope *scope = filled(NULL, CRTSCOPE_FRAMES);
    assert_fails(!crtscope_set(scope, "strat", "1", &err), "strat: no such setting (did you mean start?)");
    assert_fails(!crtscope_set(scope, "\u00B5s \xB5s\n", "1", &err), "\u00B5s ?s?: no such setting");
    assert_fails(!crtscope_set(scope, "focus", NULL, &err), "value is NULL");
    assert_fails(!crtscope_set(scope, "channels", "x,y,z", &err), "has only 2");
    assert_fails(!crtscope_set_number(scope, "time-div", INFINITY, &err), "time-div: expected");
    assert_fails(!crtscope_load_preset(scope, "\nfocus = sharp", &err), "line 2: focus");
    assert_fails(!crtscope_push(scope, NULL, 1, &err), "samples is NULL");
    assert_fails(!crtscope_push(scope, spiral[0], SIZE_MAX, &err), "more than memory");
    assert_true(crtscope_push(scope, NULL, 0, &err));
    assert_int_equal(crtscope_next_frame(scope, &err), 1);
    crtscope_destroy(scope);
    crtscope_destroy(NULL);
}

TEST(calls_out_of_order_are_refused) {
    crtscope *scope = filled(NULL, CRTSCOPE_FRAMES);
    assert_fails(!crtscope_read_picture(scope, &err), "no frame");
    assert_fails(crtscope_read_positions(scope, &(crtscope_position){0}, 1, &err) < 0, "CRTSCOPE_POSITIONS");
    assert_true(crtscope_finish(scope, &err) && crtscope_set(scope, "at", "1", &err));
    assert_fails(!crtscope_push(scope, spiral[0], 1, &err), "crtscope_finish");
    assert_fails(crtscope_next_frame(scope, &err) < 0,
                 "at: 1 s is past the end of the samples, which last 0.5125 s");
    assert_true(crtscope_set(scope, "at", "0.5125", &err));
    assert_int_equal(crtscope_next_frame(scope, &err), 1);
    assert_fails(!crtscope_set(scope, "fps", "30", &err), "before the first read");
    assert_fails(!crtscope_load_preset(scope, "base = lab", &err), "before the first read");
    assert_int_equal(crtscope_next_frame(scope, &err), 0);
    assert_fails(!crtscope_read_light(scope, &err), "no frame");
    crtscope_destroy(scope);

    scope = crtscope_create(NULL, 8000, 1, BOTH, &err);
    assert_true(crtscope_finish(scope, &err));
    assert_int_equal(crtscope_next_frame(scope, &err), 0);
    assert_int_equal(crtscope_read_positions(scope, &(crtscope_position){0}, 1, &err), 0);
    crtscope_destroy(scope);
}

/* A thread of the library's that took this signal would end the test. */
TEST(a_signal_waits_for_the_hosts_own_thread) {
    crtscope *scope = filled(NULL, CRTSCOPE_FRAMES);
    assert_true(crtscope_set(scope, "threads", "2", &err));
    assert_int_equal(crtscope_next_frame(scope, &err), 1);
    sigset_t one;
    sigemptyset(&one);
    sigaddset(&one, SIGUSR1);
    pthread_sigmask(SIG_BLOCK, &one, NULL);
    kill(getpid(), SIGUSR1);
    crtscope_destroy(scope);
    int taken;
    assert_int_equal(sigwait(&one, &taken), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(frames_are_the_render_commands_in_blocks_of_any_size),
        cmocka_unit_test(a_still_is_the_render_commands),
        cmocka_unit_test(positions_are_the_trace_commands),
        cmocka_unit_test(two_scopes_in_two_threads_do_not_meet),
        cmocka_unit_test(a_knob_turns_at_the_next_read_though_the_samples_came_before),
        cmocka_unit_test(threads_change_nothing_while_knobs_turn),
        cmocka_unit_test(a_preset_files_text_is_loaded),
        cmocka_unit_test(bad_arguments_are_refused),
        cmocka_unit_test(calls_out_of_order_are_refused),
        cmocka_unit_test(a_signal_waits_for_the_hosts_own_thread),
    };
    return cmocka_run_group_tests(tests, set_up, scratch_leave);
}
