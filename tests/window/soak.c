/* Two real windows beside a private sound server that keeps failing. One plays a file, and the other shows
 * the monitor. After each failure both must answer the keyboard, resume, and be no larger or later than
 * before. It takes long, so ctest leaves it out:
 *
 *     build-test/tests/window/soak [MINUTES]
 */
#include "base/memory.h"
#include "platform/clock.h"
#include "tests/support/check.h"
#include "tests/support/x_server.h"

#include <X11/Xutil.h>
#include <glob.h>
#include <pulse/simple.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>

enum { WIDTH = 200, HEIGHT = 160, RATE_HZ = 48000, BLOCK_FRAMES = 240, MOST_ROUNDS = 4096 };
enum { PLAYER, MONITOR, WINDOW_COUNT };
static const double PATIENCE_S = 15, LOOK_EVERY_S = 0.005, SETTLE_S = 2.5;

#define wait_until(condition)                                                                                \
    for (double limit_s = crt_clock_now_s() + PATIENCE_S; !(condition); crt_clock_sleep(LOOK_EVERY_S))       \
    assert_below(crt_clock_now_s(), limit_s)

typedef struct fault {
    const char *name;
    int signal;
    double duration_s;
    bool restarts;
} fault;

static const fault faults[] = {{"stopped", SIGTERM, 2, true},
                               {"frozen 1 s", SIGSTOP, 1, false},
                               {"killed", SIGKILL, 0, true},
                               {"frozen 7 s", SIGSTOP, 7, false},
                               {"frozen, killed", SIGSTOP, 5, true}};

typedef enum figure { KEY, RESUME, LAG, SKEW, MEMORY, THREADS, DESCRIPTORS, FIGURE_COUNT } figure;

/* Sizes are the two windows' sum. `growth` is how far the last third's median may exceed the first third's.
 */
static const struct {
    const char *title;
    double growth;
} figures[] = {{"key ms", 50},   {"resume ms", 1000}, {"lag ms", 30},    {"skew ms", 30},
               {"memory MB", 4}, {"threads", 0},      {"descriptors", 0}};

static double minutes = 20, results[FIGURE_COUNT][MOST_ROUNDS];
static Display *display;
static program windows[WINDOW_COUNT];

typedef struct sight {
    double x, y;    /* The trace's centre, from -1 to 1, right and up. NaN where there is none. */
    double grey_px; /* Lit, but no part of the trace. */
} sight;

static sight look_at(int window) {
    XImage *image =
        XGetImage(display, DefaultRootWindow(display), window * WIDTH, 0, WIDTH, HEIGHT, AllPlanes, ZPixmap);
    sight seen = {0};
    double lit = 0;
    for (int y = 0; y < HEIGHT; y++)
        for (int x = 0; x < WIDTH; x++) {
            int pixel = (int)XGetPixel(image, x, y), red = pixel >> 16 & 255, green = pixel >> 8 & 255;
            bool is_trace = green > 100 && green > red + 40;
            lit += is_trace;
            seen.x += is_trace * (2.0 * x / WIDTH - 1);
            seen.y += is_trace * (1 - 2.0 * y / HEIGHT);
            seen.grey_px += !is_trace && red > 16;
        }
    XDestroyImage(image);
    return (sight){seen.x / lit, seen.y / lit, seen.grey_px};
}

static void open_window(int window, const char *source, const char *option) {
    char left[16];
    snprintf(left, sizeof left, "%d", window * WIDTH);
    windows[window] = program_start(ARGUMENTS("setpriv", "--pdeathsig", "KILL", CRTSCOPE, source, "--size",
                                              "200x160", "--no-panel", "--preset", "ideal", option),
                                    -1, -1);
    wait_until(
        program_run(ARGUMENTS("xdotool", "search", "--name", source, "windowmove", left, "0")).status == 0);
}

static void point_at(int window) {
    XSetInputFocus(display, PointerRoot, RevertToPointerRoot, CurrentTime);
    XWarpPointer(display, None, DefaultRootWindow(display), 0, 0, 0, 0, window * WIDTH + 2, 2);
    XSync(display, False);
}

/* The longest that a window takes to put its graticule out or to light it. It includes starting xdotool. */
static double key_delay_s(void) {
    double longest_s = 0;
    for (int window = 0; window < WINDOW_COUNT; window++) {
        point_at(window);
        double before = look_at(window).grey_px, began_s = crt_clock_now_s();
        (void)xdotool("key", "--delay", "0", "g");
        wait_until(fabs(look_at(window).grey_px - before) > 5 * WIDTH);
        longest_s = fmax(longest_s, crt_clock_now_s() - began_s);
    }
    return longest_s;
}

/* From the moment when the server plays a step in X to the moment when the monitor's window shows it. */
static double marker_lag_s(void) {
    float block[BLOCK_FRAMES][2] = {0};
    pa_buffer_attr buffer = {-1, .tlength = 8 * sizeof block, -1, -1, -1};
    pa_simple *marker =
        pa_simple_new(NULL, "soak", PA_STREAM_PLAYBACK, NULL, "marker",
                      &(pa_sample_spec){PA_SAMPLE_FLOAT32NE, RATE_HZ, 2}, NULL, &buffer, NULL);
    assert_non_null(marker);
    for (int i = 0; i < RATE_HZ / BLOCK_FRAMES / 2; i++)
        assert_int_equal(pa_simple_write(marker, block, sizeof block, NULL), 0);
    double played_s = (double)pa_simple_get_latency(marker, NULL) * 1e-6;
    played_s += crt_clock_now_s();
    for (int i = 0; i < BLOCK_FRAMES; i++)
        block[i][0] = 0.5F;
    while (!(look_at(MONITOR).x > 0.1)) {
        assert_below(crt_clock_now_s(), played_s + PATIENCE_S);
        assert_int_equal(pa_simple_write(marker, block, sizeof block, NULL), 0);
    }
    double lag_s = crt_clock_now_s() - played_s;
    pa_simple_free(marker);
    return lag_s;
}

/* From a step of the file in the player's window to that step in the monitor's. While the player's picture
 * keeps time with its sound, this is the marker's lag less the time that a frame takes to reach the display.
 */
static double skew_s(void) {
    const double low = -0.2; /* Not 0, where the centre rests until the old line's afterglow has gone. */
    double rose_s[WINDOW_COUNT] = {0};
    wait_until(look_at(PLAYER).y < low && look_at(MONITOR).y < low);
    for (double end_s = crt_clock_now_s() + PATIENCE_S; rose_s[PLAYER] == 0 || rose_s[MONITOR] == 0;) {
        for (int window = 0; window < WINDOW_COUNT; window++)
            if (rose_s[window] == 0 && look_at(window).y > low)
                rose_s[window] = crt_clock_now_s();
        assert_below(crt_clock_now_s(), end_s);
        crt_clock_sleep(LOOK_EVERY_S);
    }
    return rose_s[MONITOR] - rose_s[PLAYER];
}

static double count_entries(const char *folder) {
    glob_t found = {0};
    for (int window = 0; window < WINDOW_COUNT; window++) {
        char pattern[64];
        snprintf(pattern, sizeof pattern, "/proc/%d/%s/*", windows[window].id, folder);
        assert_int_equal(glob(pattern, GLOB_APPEND, NULL, &found), 0);
    }
    double count = (double)found.gl_pathc;
    globfree(&found);
    return count;
}

static double resident_mb(void) {
    char ids[32], *rest;
    snprintf(ids, sizeof ids, "%d,%d", windows[PLAYER].id, windows[MONITOR].id);
    double first_kib = strtod(program_run(ARGUMENTS("ps", "-o", "rss=", "-p", ids)).out.data, &rest);
    return (first_kib + strtod(rest, NULL)) * 1024 / 1e6;
}

static void run_round(int round, const fault *trouble) {
    sound_server_signal(trouble->signal);
    double end_s = crt_clock_now_s() + trouble->duration_s;
    wait_until(isnan(look_at(MONITOR).y));
    crt_clock_sleep(fmax(end_s - crt_clock_now_s(), 0));
    results[KEY][round] = 1e3 * key_delay_s();
    if (trouble->restarts) {
        sound_server_kill();
        sound_server_start();
    } else {
        sound_server_signal(SIGCONT);
    }
    /* The monitor's trace leaves the middle only if playback and capture both work. */
    double back_s = crt_clock_now_s();
    wait_until(fabs(look_at(MONITOR).y) > 0.2);
    results[RESUME][round] = 1e3 * (crt_clock_now_s() - back_s);
    crt_clock_sleep(SETTLE_S);
    results[SKEW][round] = 1e3 * skew_s();
    results[LAG][round] = 1e3 * marker_lag_s();
    results[MEMORY][round] = resident_mb();
    results[THREADS][round] = count_entries("task");
    results[DESCRIPTORS][round] = count_entries("fd");
}

static int ascending(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static double median(double *values, int count) {
    qsort(values, count, sizeof *values, ascending);
    return values[count / 2];
}

static void judge(int round_count) {
    int third = round_count / 3, grown = 0;
    printf("\n%d rounds    first third   last third        worst\n", round_count);
    for (figure f = 0; f < FIGURE_COUNT; f++) {
        double early = median(results[f], third), late = median(results[f] + round_count - third, third);
        qsort(results[f], round_count, sizeof(double), ascending);
        printf("%-12s %12.1f %12.1f %12.1f\n", figures[f].title, early, late, results[f][round_count - 1]);
        grown += late > early + figures[f].growth;
    }
    assert_int_equal(grown, 0);
}

TEST(the_windows_outlast_a_failing_sound_server) {
    assert_non_null(display = XOpenDisplay(NULL));
    /* A short level line that steps up and down once a second. */
    program_succeeded(program_run(ARGUMENTS("sox", "-n", "-r", "48000", "steps.wav", "synth", "30", "sine",
                                            "300", "square", "0.5", "remix", "1v0.1", "2v0.5")));
    open_window(MONITOR, "monitor", NULL);
    open_window(PLAYER, "steps.wav", "--loop");
    wait_until(fabs(look_at(MONITOR).y) > 0.2);
    printf("%6s %-15s", "s", "the server was");
    for (figure f = 0; f < FIGURE_COUNT; f++)
        printf(" %11s", figures[f].title);
    int round = 0;
    for (double began_s = crt_clock_now_s();
         round < 3 || (round < MOST_ROUNDS && crt_clock_now_s() < began_s + 60 * minutes); round++) {
        const fault *trouble = &faults[round % CRT_COUNT(faults)];
        run_round(round, trouble);
        printf("\n%6.0f %-15s", crt_clock_now_s() - began_s, trouble->name);
        for (figure f = 0; f < FIGURE_COUNT; f++)
            printf(" %11.1f", results[f][round]);
        fflush(stdout);
    }
    sound_server_signal(SIGSTOP); /* Quitting must not wait for the server either. */
    for (int window = 0; window < WINDOW_COUNT; window++) {
        double began_s = crt_clock_now_s();
        point_at(window);
        (void)xdotool("key", "q");
        const char *said = program_succeeded(program_wait(&windows[window])).said;
        printf("\nquit in %.0f ms\n%s", 1e3 * (crt_clock_now_s() - began_s), said);
    }
    XCloseDisplay(display);
    judge(round);
}

int main(int count, char **words) {
    if (count > 1)
        minutes = strtod(words[1], NULL);
    const struct CMUnitTest tests[] = {x_server_test(the_windows_outlast_a_failing_sound_server)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
