/* The delay from a turn of the wheel to the frame in which most of a solid's light has moved. It runs the
 * window's session on a small headless renderer, so the display's own delay comes on top.
 *
 *     bench_latency gen:cube --spin 0
 */
#include "app/arguments.h"
#include "app/window/session.h"
#include "platform/clock.h"

#include <stdio.h>
#include <stdlib.h>

enum { SIDE_PX = 160, TRIALS = 41, NOTCHES = 6 };
static const double SETTLE_S = 0.3, STAGGER_S = 0.0037;

static crt_session session;
static float light[SIDE_PX][SIDE_PX];

static void check(bool done, const crt_error *err) {
    if (done)
        return;
    fprintf(stderr, "%s\n", err->text);
    exit(EXIT_FAILURE);
}

/* Runs until there is a new picture, and gives its light's mean squared distance from the centre. */
static double next_spread_px2(void) {
    crt_error err;
    for (bool exposed = false; !exposed;) {
        crt_clock_sleep(fmax(crt_session_rest_s(&session), 0));
        check(crt_session_step(&session, (crt_display){{SIDE_PX, SIDE_PX}, 1, 60}, &exposed, &err), &err);
    }
    session.engine.renderer->read_light(session.engine.renderer, light[0]);
    double sum = 0, moment = 0;
    for (int y = 0; y < SIDE_PX; y++)
        for (int x = 0; x < SIDE_PX; x++) {
            sum += light[y][x];
            moment += light[y][x] * (pow(x - SIDE_PX / 2.0, 2) + pow(y - SIDE_PX / 2.0, 2));
        }
    return moment / sum;
}

static double settled_spread_px2(void) {
    for (double end_s = crt_clock_now_s() + SETTLE_S; crt_clock_now_s() < end_s;)
        next_spread_px2();
    return next_spread_px2();
}

static void turn_wheel(float notches) {
    crt_session_handle(&session, (crt_event){CRT_EVENT_SCROLL, .scroll = notches});
}

static int ascending(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

int main(int count, char **words) {
    static crt_invocation invocation;
    crt_error err;
    check(crt_arguments_parse(count - 1, words + 1, &invocation, &err), &err);
    invocation.request.panel = false;
    check(crt_session_start(&session, &invocation.request, &err) &&
              (session.engine.renderer = crt_gl_renderer_create_headless(&err)),
          &err);
    crt_session_handle(&session, (crt_event){CRT_EVENT_MOVE, .at_px = {SIDE_PX / 2.0F, SIDE_PX / 2.0F}});
    double large_px2 = settled_spread_px2(), delay_s[TRIALS];
    turn_wheel(-NOTCHES);
    double halfway_px2 = (large_px2 + settled_spread_px2()) / 2;
    for (int trial = 0; trial < TRIALS; trial++) {
        bool grows = trial % 2 == 0;
        crt_clock_sleep(fmod(trial * STAGGER_S, 1.0 / 60));
        double turned_s = crt_clock_now_s();
        turn_wheel(grows ? NOTCHES : -NOTCHES);
        while ((next_spread_px2() > halfway_px2) != grows)
            continue;
        delay_s[trial] = crt_clock_now_s() - turned_s;
        settled_spread_px2();
    }
    qsort(delay_s, TRIALS, sizeof *delay_s, ascending);
    printf("delay in ms: least %.0f, median %.0f, ninth decile %.0f\n", 1e3 * delay_s[0],
           1e3 * delay_s[TRIALS / 2], 1e3 * delay_s[TRIALS * 9 / 10]);
    crt_session_release(&session);
    session.engine.renderer->destroy(session.engine.renderer);
    return EXIT_SUCCESS;
}
