/* The real program under Xvfb, worked with xdotool. A panel in this process says where the controls are. */
#include "app/shared/preset_file.h"
#include "platform/clock.h"
#include "tests/app/fixtures.h"
#include "tests/support/x_server.h"
#include "tests/window/hands.h"

#include <glob.h>
#include <png.h>
#include <signal.h>
#include <sndfile.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

enum { WIDTH = 800, HEIGHT = 600 };
static const double PATIENCE_S = 40;

#define wait_until(condition)                                                                                \
    for (double limit_s = crt_clock_now_s() + PATIENCE_S; !(condition); crt_clock_sleep(0.05))               \
    assert_below(crt_clock_now_s(), limit_s)

#define open_view(input, ...)                                                                                \
    open_window(ARGUMENTS(CRTSCOPE, "--size", "800x600", "--mute", __VA_ARGS__), input)

/* The title names the source once the window is running. */
static program open_window(const char *const arguments[], int input) {
    program view = program_start(arguments, input, -1);
    wait_until(program_run(ARGUMENTS("xdotool", "search", "--name", " - crtscope")).status == 0);
    (void)xdotool("mousemove", "2", "2");
    return view;
}

static void move_to(crt_rect area) {
    char x[16], y[16];
    snprintf(x, sizeof x, "%.0f", crt_rect_mid_x(area));
    snprintf(y, sizeof y, "%.0f", crt_rect_mid_y(area));
    (void)xdotool("mousemove", x, y);
}

static bool find_written(const char *pattern, crt_text *name) {
    glob_t found = {0};
    struct stat file;
    bool written =
        glob(pattern, 0, NULL, &found) == 0 && stat(found.gl_pathv[0], &file) == 0 && file.st_size > 0;
    if (written)
        snprintf(name->text, sizeof name->text, "%s", found.gl_pathv[0]);
    globfree(&found);
    return written;
}

/* The width of the green trace in a new screenshot, in divisions of the ideal screen. */
static double trace_width_div(crt_rect screen, const char *screenshot_key) {
    static uint8_t pixels[HEIGHT][WIDTH][3];
    crt_text name;
    (void)xdotool("key", screenshot_key);
    wait_until(find_written("crtscope-*.png", &name));
    png_image image = {.version = PNG_IMAGE_VERSION};
    assert_true(png_image_begin_read_from_file(&image, name.text) && image.width == WIDTH &&
                image.height == HEIGHT);
    assert_true(png_image_finish_read(&image, NULL, pixels, 0, NULL));
    unlink(name.text);
    int left = WIDTH, right = 0;
    for (int y = (int)screen.y; y < (int)crt_rect_bottom(screen); y++)
        for (int x = (int)screen.x; x < (int)crt_rect_right(screen); x++)
            if (pixels[y][x][1] > 60 && pixels[y][x][1] > pixels[y][x][0] + 25) {
                left = CRT_MIN(left, x);
                right = CRT_MAX(right, x);
            }
    return (double)(right - left) / (screen.height / 8);
}

TEST(knobs_change_the_picture_and_the_saved_preset) {
    crt_rect screen = panel_open((crt_size){WIDTH, HEIGHT}, 1)->screen_px;
    program_succeeded(program_run(ARGUMENTS("sox", "-n", "-r", "48000", "tone.wav", "synth", "5", "sine",
                                            "300", "sine", "200", "vol", "0.5")));
    program view = open_view(-1, "tone.wav", "--loop", "--preset", "ideal");
    wait_until(fabs(trace_width_div(screen, "s") - 4) < 0.2);

    move_to(setting_px("a-volts-div", 0));
    (void)xdotool("click", "5");
    wait_until(fabs(trace_width_div(screen, "s") - 2) < 0.2);

    move_to(setting_px("intensity", 0));
    (void)xdotool("mousedown", "1", "mousemove_relative", "20", "0", "mouseup", "1");
    move_to(setting_px("mode", CRT_MODE_DUAL));
    (void)xdotool("click", "1");
    wait_until(trace_width_div(screen, "s") > 8);

    crt_text name;
    crt_settings saved;
    (void)xdotool("key", "w");
    wait_until(find_written("crtscope-*.ini", &name));
    assert_true(crt_preset_load(name.text, &saved, NULL));
    assert_near(saved.channel[CRT_A].volts_per_div, 0.5, 0);
    assert_above(saved.intensity, 2);
    assert_int_equal(saved.mode, CRT_MODE_DUAL);
    (void)xdotool("key", "q");
    assert_contains(program_succeeded(program_wait(&view)).said, name.text);
    panel_close(NULL);
}

TEST(the_mouse_and_keys_move_a_solid) {
    crt_rect screen = panel_open((crt_size){WIDTH, HEIGHT}, 1)->screen_px;
    program view =
        open_view(-1, "gen:cube", "--preset", "ideal", "--spin", "0", "--yaw", "0", "--pitch", "0");
    double face_div;
    wait_until((face_div = trace_width_div(screen, "ctrl+s")) > 3);

    move_to(screen);
    (void)xdotool("click", "--repeat", "6", "5");
    wait_until(fabs(trace_width_div(screen, "ctrl+s") / face_div - pow(1.12, -6)) < 0.04);
    (void)xdotool("key", "Home");
    wait_until(fabs(trace_width_div(screen, "ctrl+s") - face_div) < 0.1);
    (void)xdotool("mousedown", "1", "mousemove_relative", "60", "0", "mouseup", "1");
    wait_until(trace_width_div(screen, "ctrl+s") > 1.1 * face_div);

    (void)xdotool("key", "Home", "keydown", "s", "sleep", "1", "keyup", "s");
    crt_text name;
    assert_false(find_written("crtscope-*.png", &name));
    wait_until(trace_width_div(screen, "ctrl+s") < 0.9 * face_div);
    (void)xdotool("key", "q");
    program_succeeded(program_wait(&view));
    panel_close(NULL);
}

TEST(a_recording_survives_ctrl_c_on_a_stalled_pipe) {
    enum { FRAMES = 3200 };
    static float sent[2 * FRAMES], heard[2 * FRAMES + 2];
    for (int i = 0; i < 2 * FRAMES; i++)
        sent[i] = (float)i / (2 * FRAMES);
    int ends[2];
    make_pipe(ends);
    assert_int_equal(write(ends[1], sent, sizeof sent), sizeof sent);
    program view = open_view(ends[0], "-", RAW_STEREO, "--record", "take.wav");
    struct stat file;
    wait_until(stat("take.wav", &file) == 0 && file.st_size > (off_t)sizeof sent);
    kill(view.id, SIGINT);
    assert_contains(program_succeeded(program_wait(&view)).said, "recorded 0.4 s to take.wav");
    close(ends[0]);
    close(ends[1]);

    SNDFILE *sound = sf_open("take.wav", SFM_READ, &(SF_INFO){0});
    assert_int_equal(sf_readf_float(sound, heard, FRAMES + 1), FRAMES);
    assert_memory_equal(heard, sent, sizeof sent);
    assert_memory_equal(scratch_read("take.wav").data, "RIFF", 4);
    sf_close(sound);
}

TEST(a_name_in_another_encoding_makes_a_utf8_title) {
    write_spiral("caf\xE9.wav", 1, 2);
    program view = open_view(-1, "caf\xE9.wav", "--loop");
    assert_string_equal(xdotool("search", "--name", " - crtscope", "getwindowname"), "caf?.wav - crtscope\n");
    (void)xdotool("key", "q");
    program_succeeded(program_wait(&view));
}

TEST(what_cannot_be_shown_is_refused) {
    write_spiral("old.wav", 1, 2);
    assert_refused("missing.wav", "view", "missing.wav");
    assert_refused("past the end", "view", "old.wav", "--start", "5");
    assert_refused("never replaces", "view", "monitor", "--record", "old.wav");
    assert_refused("can be recorded", "view", "old.wav", "--record", "new.wav");
    assert_int_not_equal(access("new.wav", F_OK), 0);
    unsetenv("DISPLAY");
    assert_refused("no display", "view");
}

int main(void) {
    const struct CMUnitTest tests[] = {x_server_test(knobs_change_the_picture_and_the_saved_preset),
                                       x_server_test(the_mouse_and_keys_move_a_solid),
                                       x_server_test(a_recording_survives_ctrl_c_on_a_stalled_pipe),
                                       x_server_test(a_name_in_another_encoding_makes_a_utf8_title),
                                       x_server_test(what_cannot_be_shown_is_refused)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
