#include "app/window/classroom.h"

#include "app/window/orders.h"

#include <stdlib.h>
#include <string.h>

/* What plays while a lesson is chosen. */
static crt_step foyer(void) {
    crt_step step = {.bench = crt_bench_defaults()};
    step.bench.source = (crt_text){CRT_DEFAULT_SOURCE};
    crt_bench_set(&step.bench, "volts-div", 0.28);
    return step;
}

static void give_panel(const crt_bench *bench, crt_panel *panel) {
    double fps = panel->settings.fps;
    panel->settings = bench->settings;
    panel->settings.fps = fps;
    panel->transport.speed = bench->speed;
}

static bool begin_step(crt_classroom *room, crt_error *err) {
    crt_panel *panel = &room->session->panel;
    room->has_wish = false;
    room->chosen = room->wished_lesson;
    room->step_index = room->wished_step;
    room->step = room->chosen == CRT_CHOOSING ? foyer() : room->shelf[room->chosen]->steps[room->step_index];
    room->results = crt_results_unknown();
    room->trouble.text[0] = '\0';
    crt_observer_forget(room->observer);

    const crt_bench *bench = &room->step.bench;
    give_panel(bench, panel);
    room->session->before_table = panel->settings; /* In case a table was dropped on the window. */
    panel->defaults = panel->settings;
    panel->inside = bench->inside;
    panel->cursors.shown = bench->cursors;
    panel->readings.preset_name = (crt_text){CRT_LESSON_PRESET};
    panel->message_until_s = 0;
    crt_request request = {.rate_hz = bench->rate_hz, .scene = bench->scene};
    return crt_session_open(room->session, bench->source.text, &request, err);
}

static bool stock_shelf(crt_classroom *room, const crt_request *request, crt_error *err) {
    crt_caption name;
    for (; room->shelved_count < CRT_MOST_SHELVED - 1 && crt_lesson_name_at(room->shelved_count, &name);
         room->shelved_count++)
        if (!(room->shelf[room->shelved_count] = crt_lesson_load(name.text, request->lesson.seed, err)))
            return false;
    room->wished_lesson = CRT_CHOOSING;
    if (!request->source[0])
        return true;
    room->wished_lesson = crt_lesson_index(request->source);
    if (room->wished_lesson != CRT_NOT_BUILT_IN)
        return true;
    room->wished_lesson = room->shelved_count++;
    return (room->shelf[room->wished_lesson] = crt_lesson_load(request->source, request->lesson.seed, err));
}

bool crt_classroom_open(crt_session *session, crt_error *err) {
    crt_classroom *room = session->classroom = crt_allocate(1, sizeof *room, err);
    if (!room)
        return false;
    room->session = session;
    session->panel.card = (crt_exhibit){crt_draw_lesson_card, room};
    return stock_shelf(room, &session->request, err) && (room->observer = crt_observer_start(err)) &&
           begin_step(room, err);
}

void crt_classroom_close(crt_classroom *room) {
    if (!room)
        return;
    crt_observer_close(room->observer);
    for (int i = 0; i < room->shelved_count; i++)
        free(room->shelf[i]);
    free(room);
}

static bool is_opening(const crt_session *session) {
    return session->opener || session->opened.source;
}

/* The student may have chosen another input since. */
static bool plays_own_source(const crt_classroom *room) {
    const crt_session *session = room->session;
    return !is_opening(session) && session->panel.readings.rate_hz == room->step.bench.rate_hz &&
           session->opening_request.rate_hz > 0 && session->scene_controls.scene &&
           strcmp(session->panel.readings.source_name.text, room->step.bench.source.text) == 0;
}

static void read_panel(crt_classroom *room) {
    const crt_session *session = room->session;
    crt_bench *bench = &room->step.bench;
    bench->settings = session->panel.settings;
    bench->speed = session->panel.transport.speed;
    if (plays_own_source(room))
        bench->scene = session->scene_controls.options;
}

void crt_classroom_turn(crt_classroom *room, const crt_turn *turn) {
    crt_bench *bench = &room->step.bench;
    double value = crt_bench_get(bench, turn->row);
    read_panel(room);
    crt_bench_set(bench, turn->key.text, value);
    give_panel(bench, &room->session->panel);
    if (plays_own_source(room))
        room->session->scene_controls.options = bench->scene;
}

void crt_classroom_follow(crt_classroom *room) {
    crt_session *session = room->session;
    crt_panel *panel = &session->panel;
    crt_error failure;
    if (room->has_wish && !begin_step(room, &failure))
        crt_session_tell(session, failure.text);
    double rate_hz = fmax(panel->readings.rate_hz, is_opening(session) ? room->step.bench.rate_hz : 0);
    panel->transport.speed = fmin(panel->transport.speed, crt_fluid_speed(rate_hz));
    read_panel(room);
    /* An unknown signal stays hidden until the next source has taken its place. */
    panel->readouts_hidden = room->step.secret || (panel->readouts_hidden && is_opening(session));
    crt_scene_controls_show(&session->scene_controls, panel, !panel->readouts_hidden);
    if (room->step.secret || room->step.figure_count == 0 || is_opening(session))
        return;
    if (plays_own_source(room)) {
        crt_observer_exchange(room->observer, &room->step, &room->results, &room->trouble);
    } else {
        room->results = crt_results_unknown();
        crt_error_set(&room->trouble, "This is not the lesson’s input. RESTART brings it back.");
    }
}
