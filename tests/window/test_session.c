/* The window's work, with a headless renderer in place of the window. */
#include "app/arguments.h"
#include "app/window/session.h"
#include "platform/clock.h"
#include "tests/app/fixtures.h"
#include "tests/doom/plan.h"
#include "tests/support/sound_server.h"

#include <glob.h>
#include <signal.h>
#include <sndfile.h>
#include <stdlib.h>
#include <sys/stat.h>

static const double PATIENCE_S = 30;

static crt_session session;
static crt_display display;

static void step(void) {
    bool exposed;
    crt_error err;
    if (!crt_session_step(&session, display, &exposed, &err))
        fail_msg("%s", err.text);
}

#define step_until(condition)                                                                                \
    for (double limit_s = crt_clock_now_s() + PATIENCE_S; step(), !(condition); crt_clock_sleep(0.005))      \
    assert_below(crt_clock_now_s(), limit_s)

#define start(...)                                                                                           \
    start_with(ARGUMENTS("--preset", "ideal", "--spot-mm", "1.5", "--no-panel", "--mute", __VA_ARGS__))

static void start_with(const char *const words[]) {
    int count = 0;
    while (words[count])
        count++;
    crt_invocation invocation;
    display = (crt_display){{120, 120}, 1, 60};
    assert_true(crt_arguments_parse(count, (char *const *)words, &invocation, NULL));
    assert_true(crt_session_start(&session, &invocation.request, NULL));
    assert_non_null(session.engine.renderer = crt_gl_renderer_create_headless(NULL));
    step_until(session.engine.time_s > 0.2 * session.panel.transport.speed);
}

static int leave(void **state) {
    crt_session_finish(&session, NULL);
    crt_session_release(&session);
    if (session.engine.renderer)
        session.engine.renderer->destroy(session.engine.renderer);
    memset(&session, 0, sizeof session);
    return sound_server_leave(state);
}

static void press(int key) {
    crt_session_handle(&session, (crt_event){CRT_EVENT_KEY, .key = key});
    step();
}

typedef struct light {
    double share;        /* Of a steady beam's. */
    double spread_px[2]; /* RMS distance from the centre along each axis. */
} light;

static light look(void) {
    int width = display.size.width_px, height = display.size.height_px;
    float *pixels = calloc((size_t)width * height, sizeof *pixels);
    session.engine.renderer->read_light(session.engine.renderer, pixels);
    double sum = 0, x2 = 0, y2 = 0;
    for (int row = 0; row < height; row++)
        for (int column = 0; column < width; column++) {
            double value = pixels[row * width + column];
            sum += value;
            x2 += value * pow(column - (width - 1) / 2.0, 2);
            y2 += value * pow(row - (height - 1) / 2.0, 2);
        }
    free(pixels);
    return (light){sum * session.engine.settings.fps, {sqrt(x2 / sum), sqrt(y2 / sum)}};
}

/* Five turns a frame, with a radius of half of full scale. */
static void write_circle(const char *name) {
    SNDFILE *file =
        sf_open(name, SFM_WRITE,
                &(SF_INFO){.samplerate = 48000, .channels = 2, .format = SF_FORMAT_WAV | SF_FORMAT_FLOAT});
    float turn[160][2];
    for (int i = 0; i < 160; i++) {
        turn[i][0] = (float)(cos(CRT_TAU * i / 160) / 2);
        turn[i][1] = (float)(sin(CRT_TAU * i / 160) / 2);
    }
    for (int i = 0; i < 300 * 20; i++)
        sf_writef_float(file, turn[0], 160);
    sf_close(file);
}

static void assert_circle(double radius_px) {
    light seen = look();
    assert_near(seen.share, session.panel.settings.intensity, 0.03);
    for (int axis = CRT_X; axis <= CRT_Y; axis++)
        assert_near(seen.spread_px[axis], radius_px / sqrt(2), 0.02 * radius_px);
}

TEST(a_paused_picture_survives_a_new_scale_and_answers_to_knobs) {
    write_circle("circle.wav");
    start("circle.wav", "--loop");
    press(' ');
    display = (crt_display){{320, 240}, 2, 60};
    step();
    assert_circle(60);
    press('+');
    press('i');
    assert_below(session.panel.settings.intensity, 0.9);
    assert_circle(75);

    step_until(isinf(crt_engine_next_s(&session.engine)));
    assert_circle(75);
    uint64_t revision = session.engine.revision;
    step();
    assert_int_equal(session.engine.revision, revision);
    assert_above(crt_session_rest_s(&session), 0.1);
}

TEST(a_long_afterglow_survives_a_new_size_and_speed) {
    write_circle("circle.wav");
    start("circle.wav", "--duration", "0.3", "--phosphor", "p7", "--persistence", "0");
    step_until(session.engine.time_s > 1.5);
    for (int change = 0; change < 2; change++) {
        double share = look().share, since_s = session.engine.time_s;
        if (change == 0)
            display.size = (crt_size){320, 240};
        else
            session.panel.transport.speed = 0.01;
        step();
        light seen = look();
        /* By now little is left but the term of 2 s. Behind time, a few frames' decay is left out. */
        assert_in_range(100 * seen.share / share, 90 * exp((since_s - session.engine.time_s) / 2), 101);
        for (int axis = CRT_X; axis <= CRT_Y; axis++)
            assert_near(seen.spread_px[axis], 60 / sqrt(2), 1);
    }
}

TEST(a_seek_while_paused_shows_the_new_place) {
    write_circle("circle.wav");
    start("circle.wav", "--loop");
    press(' ');
    double before_s = session.engine.time_s, position_s = session.panel.readings.player.position_s;
    press(CRT_KEY_RIGHT);
    step_until(session.engine.time_s > before_s + 0.29);
    assert_near(session.panel.readings.player.position_s, position_s + 5, 0.01);
    assert_circle(30);
}

TEST(a_paused_picture_says_why_it_is_dark) {
    write_circle("circle.wav");
    start("circle.wav", "--loop");
    press(' ');
    session.panel.settings.channel[CRT_B].position_div = 10;
    step_until(strstr(session.panel.readings.diagnosis.text, "off the screen"));
    session.panel.settings.channel[CRT_B].position_div = 0;
    step_until(!session.panel.readings.diagnosis.text[0]);
}

TEST(a_paused_single_sweep_stays_where_it_was) {
    write_circle("circle.wav");
    start("circle.wav", "--loop", "--mode", "a", "--time-div", "2s", "--trigger-mode", "single",
          "--trigger-level", "1", "--view-width", "11");
    step_until(session.engine.time_s > 1);
    session.panel.settings.trigger.level_v = 0;
    step_until(look().share > 0.5);
    press(' ');
    double before_px = look().spread_px[CRT_X];
    press('g');
    assert_near(look().spread_px[CRT_X], before_px, 1);
}

/* With a persistence of 10 s. Gives the frames that a late step passed over. */
static int step_late(void) {
    int frames = 0;
    for (double limit_s = crt_clock_now_s() + PATIENCE_S; frames < 4 || frames > 12;) {
        assert_below(crt_clock_now_s(), limit_s);
        double before_s = session.engine.time_s;
        session.engine.renderer->clear(session.engine.renderer);
        crt_clock_sleep(0.12);
        step();
        frames = (int)lround((session.engine.time_s - before_s) * 60);
    }
    return frames;
}

TEST(dropped_frames_leave_no_hole_in_a_slow_sweep) {
    write_circle("circle.wav");
    start("circle.wav", "--loop", "--mode", "a", "--time-div", "2s", "--view-width", "11", "--persistence",
          "10s");
    int frames = step_late();
    /* Each frame's light is spread over 10 s, and the last one's is on average half a frame old. */
    assert_near(look().share * 10 * 60, (frames - 0.5) * exp(-frames / 2.0 / 600), 0.1);
}

TEST(dropped_frames_leave_no_hole_in_a_slow_plot) {
    program_succeeded(program_run(ARGUMENTS("sox", "-n", "-r", "8000", "slow.wav", "synth", "60", "sine", "1",
                                            "sine", "1", "0", "25", "vol", "0.75")));
    start("slow.wav", "--loop", "--persistence", "10s");
    int frames = step_late(), bright_px = 0;
    static float pixels[120 * 120];
    session.engine.renderer->read_light(session.engine.renderer, pixels);
    float peak = 0;
    for (size_t i = 0; i < CRT_COUNT(pixels); i++)
        peak = fmaxf(peak, pixels[i]);
    for (size_t i = 0; i < CRT_COUNT(pixels); i++)
        bright_px += pixels[i] > peak / 2;
    /* A circle of 45 pixels' radius takes 60 frames, and the line is 2.3 pixels wide. */
    assert_near(bright_px / (2.3 * CRT_TAU * 45 / 60), frames, 0.3 * frames);
}

/* Steps as a machine would that manages a tenth of the frames. */
static void crawl_for(double duration_s) {
    for (double end_s = session.engine.time_s + duration_s; session.engine.time_s < end_s; step())
        crt_clock_sleep(0.16);
}

TEST(dropped_frames_neither_dim_a_picture_nor_prolong_its_afterglow) {
    const double persistence_s = 0.3;
    write_circle("circle.wav");
    start("circle.wav", "--loop", "--persistence", "0.3s");
    crawl_for(5 * persistence_s);
    assert_circle(30);
    session.panel.settings.intensity = 0;
    crawl_for(0.1);
    double before = look().share, before_s = session.engine.time_s;
    crawl_for(0.6);
    assert_near(log(before / look().share), (session.engine.time_s - before_s) / persistence_s, 0.15);
}

TEST(with_only_channel_b_the_panel_shows_it_as_the_trigger_source) {
    write_circle("circle.wav");
    start("circle.wav", "--loop", "--channels=-,y");
    assert_int_equal(session.panel.settings.trigger.source, CRT_B);
    crt_session_drop(&session, "gen:circle");
    step_until(session.panel.readings.kind == CRT_SOURCE_SCENE);
    assert_int_equal(session.panel.settings.trigger.source, CRT_A);
}

TEST(a_paused_solid_answers_to_the_wheel_and_keeps_its_time) {
    start("gen:cube", "--spin", "0.1");
    step_until(session.engine.time_s > 0.5);
    press(' ');
    step();
    double position_s = session.panel.readings.player.position_s, before_px = look().spread_px[CRT_X];
    crt_session_handle(&session, (crt_event){CRT_EVENT_MOVE, .at_px = {60, 60}});
    crt_session_handle(&session, (crt_event){CRT_EVENT_SCROLL, .scroll = -6});
    step_until(look().spread_px[CRT_X] < 0.7 * before_px);
    assert_near(look().spread_px[CRT_X] / before_px, session.scene_controls.options.pose.zoom, 0.05);
    assert_near(session.panel.readings.player.position_s, position_s, 1e-4);
    press(CRT_KEY_HOME);
    step_until(look().spread_px[CRT_X] > 0.8 * before_px);
}

static void tap(crt_key_place place) {
    crt_session_handle(&session, (crt_event){CRT_EVENT_KEY, .place = place});
    crt_session_handle(&session, (crt_event){CRT_EVENT_KEY_UP, .place = place});
}

/* Over half a second of the scene. */
static bool picture_moves(void) {
    double before_px = look().spread_px[CRT_X], until_s = session.engine.time_s + 0.5;
    step_until(session.engine.time_s > until_s);
    return fabs(look().spread_px[CRT_X] - before_px) > 0.05;
}

TEST(a_key_ends_the_tour_and_the_page_keys_change_the_map) {
    const char *hall = "############/#..........#/#S.........#/#..........#/############/";
    const test_wad *wad = wad_of((const char *const[]){hall, hall, hall, NULL});
    scratch_write("halls.wad", wad->bytes, wad->size);
    start("halls.wad", "--refresh", "60");
    step_until(picture_moves());
    tap(CRT_PLACE_S);
    step_until(!picture_moves() && !picture_moves());
    crt_session_handle(&session, (crt_event){CRT_EVENT_KEY, .place = CRT_PLACE_RIGHT});
    step_until(picture_moves());
    tap(CRT_PLACE_RIGHT);
    step_until(!picture_moves());
    press(CRT_KEY_HOME);
    step_until(!session.opener && picture_moves());

    const char *map = session.scene_controls.options.map.text;
    tap(CRT_PLACE_PAGE_UP);
    step_until(strcmp(map, "E1M3") == 0);
    tap(CRT_PLACE_PAGE_DOWN);
    step_until(strcmp(map, "E1M1") == 0);
}

TEST(slow_motion_shows_a_spot) {
    write_circle("circle.wav");
    start("circle.wav", "--speed", "0.001", "--phosphor", "none", "--persistence", "10ms");
    assert_near(session.engine.settings.fps, 60000, 1e-6);
    assert_near(session.engine.settings.persistence_s, 1e-5, 1e-12);
    step_until(session.engine.time_s > 5e-4 && look().spread_px[CRT_X] < 8);
    assert_near(look().spread_px[CRT_Y], 30, 2);
}

TEST(a_bad_or_slow_drop_leaves_the_old_source_playing) {
    write_circle("circle.wav");
    scratch_write("notes.txt", "no sound here", 13);
    assert_int_equal(mkfifo("stalled.wav", 0600), 0);
    start("gen:clock");
    crt_session_drop(&session, "notes.txt");
    step_until(strstr(session.panel.message.text, "notes.txt"));
    crt_session_drop(&session, "stalled.wav");
    double before_s = session.engine.time_s;
    step_until(session.engine.time_s > before_s + 0.2);
    assert_int_equal(session.panel.readings.kind, CRT_SOURCE_SCENE);
    crt_session_drop(&session, "circle.wav");
    step_until(session.panel.readings.kind == CRT_SOURCE_FILE && fabs(look().spread_px[CRT_X] - 21.2) < 0.5);
}

TEST(a_preset_file_loads_without_complaint) {
    scratch_write("mine.ini", "version = 1\nfocus = 0.5\n", 24);
    start("gen:clock");
    crt_session_drop(&session, "mine.ini");
    assert_near(session.panel.settings.focus, 0.5, 0);
    assert_string_equal(session.panel.message.text, "");
}

TEST(screenshots_in_one_second_keep_apart) {
    static const uint8_t pixel[4];
    start("gen:clock");
    for (int i = 0; i < 3; i++)
        crt_session_save_screenshot(&session, pixel, (crt_size){1, 1});
    glob_t found;
    assert_int_equal(glob("crtscope-*.png", 0, NULL, &found), 0);
    assert_int_equal(found.gl_pathc, 3);
    globfree(&found);
}

TEST(a_hidden_or_paused_window_leaves_no_gap_in_a_recording) {
    write_circle("circle.wav");
    program playing = program_start(ARGUMENTS("paplay", "circle.wav"), -1, -1);
    start("monitor", "--record", "take.wav");
    step_until(fabs(look().spread_px[CRT_X] - 21.2) < 0.5);
    double before_s = session.engine.time_s;
    crt_clock_sleep(2); /* A swap that blocks, for longer than the player's queue lasts. */
    step();
    assert_below(session.engine.time_s - before_s, 0.3);
    step_until(session.engine.time_s > before_s + 0.4);
    press(' ');
    double paused_at_s = session.panel.readings.recorded_s;
    step_until(session.panel.readings.recorded_s > paused_at_s + 0.5);
    assert_true(crt_session_finish(&session, NULL));
    kill(playing.id, SIGKILL);
    program_wait(&playing);

    SF_INFO info = {0};
    SNDFILE *file = sf_open("take.wav", SFM_READ, &info);
    float now[2], last[2] = {0};
    int64_t turning = 0, jumps = 0;
    for (; sf_readf_float(file, now, 1) == 1; memcpy(last, now, sizeof now)) {
        double turn = atan2f(last[0] * now[1] - last[1] * now[0], last[0] * now[0] + last[1] * now[1]);
        bool follows = fabs(turn - CRT_TAU / 160) < 1e-3;
        jumps += turning > 0 && !follows;
        turning += follows;
    }
    sf_close(file);
    assert_above((double)turning / info.samplerate, 2.5);
    assert_int_equal(jumps, 0);
}

#define session_test(name) cmocka_unit_test_setup_teardown(name, sound_server_enter, leave)

TEST(a_dropped_show_brings_the_laser_and_a_scene_follows_the_beam) {
    assert_runs("gen", "gen:star", "--duration", "0.1", "-o", "star.ild");
    start_with(ARGUMENTS("gen:circle", "--no-panel"));
    const int *channel = session.engine.signal.wiring.channel;
    session.panel.settings.colour_beam = true;
    step_until(channel[CRT_ROLE_BLUE] == 4);
    assert_above(session.scene_controls.options.tracer.dwell_s, 100e-6);
    session.panel.settings.colour_beam = false;
    step_until(channel[CRT_ROLE_BLUE] == CRT_UNWIRED);
    assert_near(session.scene_controls.options.tracer.dwell_s, crt_scene_defaults().tracer.dwell_s, 0);

    crt_session_drop(&session, "star.ild");
    step_until(session.panel.readings.kind == CRT_SOURCE_FILE);
    assert_true(session.panel.settings.colour_beam && session.panel.transport.loop);
    assert_false(session.panel.transport.audible);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        session_test(a_paused_picture_survives_a_new_scale_and_answers_to_knobs),
        session_test(a_long_afterglow_survives_a_new_size_and_speed),
        session_test(a_seek_while_paused_shows_the_new_place),
        session_test(a_paused_picture_says_why_it_is_dark),
        session_test(a_paused_single_sweep_stays_where_it_was),
        session_test(dropped_frames_leave_no_hole_in_a_slow_sweep),
        session_test(dropped_frames_leave_no_hole_in_a_slow_plot),
        session_test(dropped_frames_neither_dim_a_picture_nor_prolong_its_afterglow),
        session_test(with_only_channel_b_the_panel_shows_it_as_the_trigger_source),
        session_test(a_paused_solid_answers_to_the_wheel_and_keeps_its_time),
        session_test(a_key_ends_the_tour_and_the_page_keys_change_the_map),
        session_test(slow_motion_shows_a_spot),
        session_test(a_dropped_show_brings_the_laser_and_a_scene_follows_the_beam),
        session_test(a_bad_or_slow_drop_leaves_the_old_source_playing),
        session_test(a_preset_file_loads_without_complaint),
        session_test(screenshots_in_one_second_keep_apart),
        session_test(a_hidden_or_paused_window_leaves_no_gap_in_a_recording)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
