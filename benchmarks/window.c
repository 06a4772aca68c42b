/* Runs the real window at 1280x800 with its panel on a 192 kHz file, and reports the frames that it presents
 * and the processor time that it takes. It needs a display:
 *
 *     xvfb-run -s "-screen 0 1280x800x24" build/benchmarks/bench_window
 *
 * The linker sends the window's waits and swaps through here. */
#include "app/window/window.h"
#include "app/arguments.h"
#include "app/window/events.h"
#include "benchmarks/signals.h"
#include "platform/clock.h"

#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

enum { RATE_HZ = 192000, LENGTH_S = 30 };
static const double SETTLE_S = 1, MEASURE_S = 4;

typedef enum phase { PLAYING, TURNING, PAUSED, INSIDE, INSIDE_SLOW, ORBITING, PHASE_COUNT } phase;
static const char *const phase_names[] = {"playing", "turning a knob", "paused",
                                          "inside",  "inside, slow",   "inside, orbiting"};

static struct {
    phase phase;
    bool measuring;
    double began_s, since_s, cpu_s;
    int swaps;
} run;

void __real_glfwSwapBuffers(GLFWwindow *window);
void __real_glfwWaitEventsTimeout(double timeout_s);

static void follow_script(crt_session *session) {
    double now_s = crt_clock_now_s(), cpu_s = (double)clock() / CLOCKS_PER_SEC,
           elapsed_s = now_s - run.since_s;
    if (run.phase == PHASE_COUNT || elapsed_s < (run.measuring ? MEASURE_S : SETTLE_S))
        return;
    if (run.measuring)
        printf("%-16s %5.1f frames/s  %5.1f%% of a core\n", phase_names[run.phase++], run.swaps / elapsed_s,
               100 * (cpu_s - run.cpu_s) / elapsed_s);
    run.measuring = !run.measuring;
    run.since_s = now_s;
    run.cpu_s = cpu_s;
    run.swaps = 0;
    session->panel.transport.paused = run.phase == PAUSED;
    session->panel.inside = run.phase >= INSIDE;
    session->panel.transport.speed = run.phase == INSIDE_SLOW ? 1e-3 : 1;
    session->finished = run.phase == PHASE_COUNT;
}

static crt_session *session_of(GLFWwindow *window) {
    return ((crt_listener *)glfwGetWindowUserPointer(window))->session;
}

static void orbit(crt_session *session) {
    crt_session_handle(session,
                       (crt_event){CRT_EVENT_MOVE, .at_px = {300 + 90 * sinf((float)run.swaps / 40), 200}});
    if (!session->panel.ui.held.owner)
        crt_session_handle(session, (crt_event){.kind = CRT_EVENT_PRESS});
}

void __wrap_glfwSwapBuffers(GLFWwindow *window) {
    __real_glfwSwapBuffers(window);
    if (run.since_s == 0) {
        run.since_s = crt_clock_now_s();
        printf("%-16s %5.2f s\n", "first frame", run.since_s - run.began_s);
    }
    run.swaps++;
    if (run.phase == ORBITING)
        orbit(session_of(window));
    if (run.phase == TURNING)
        crt_session_handle(
            session_of(window),
            (crt_event){CRT_EVENT_KEY, .key = run.swaps % 20 < 10 ? CRT_KEY_UP : CRT_KEY_DOWN, .fine = true});
    follow_script(session_of(window));
}

void __wrap_glfwWaitEventsTimeout(double timeout_s) {
    __real_glfwWaitEventsTimeout(timeout_s);
    if (run.since_s > 0)
        follow_script(session_of(glfwGetCurrentContext()));
}

int main(void) {
    char path[] = "/tmp/crtscope-bench-XXXXXX";
    size_t frame_count = (size_t)RATE_HZ * LENGTH_S, size = frame_count * 2 * sizeof(float);
    float *samples = signal_make(LISSAJOUS, RATE_HZ, frame_count);
    int file = mkstemp(path);
    crt_error err = {"cannot write a temporary file"};
    char *const words[] = {path,         "--raw", "f32le",  "--rate",   "192000",
                           "--channels", "x,y",   "--size", "1280x800", "--mute"};
    crt_invocation invocation;
    bool written = file >= 0 && write(file, samples, size) == (ssize_t)size;
    run.began_s = crt_clock_now_s();
    bool done = written && crt_arguments_parse(CRT_COUNT(words), words, &invocation, &err) &&
                crt_window_run(&invocation.request, &err);
    free(samples);
    unlink(path);
    if (!done)
        fprintf(stderr, "%s\n", err.text);
    return !done;
}
