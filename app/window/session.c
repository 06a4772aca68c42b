#include "app/window/session.h"

#include "app/image_file.h"
#include "app/message.h"
#include "app/window/new_file.h"
#include "base/numeric.h"
#include "platform/clock.h"

#include <stdio.h>
#include <string.h>

static const double READING_INTERVAL_S = 0.25, OPEN_POLL_S = 0.005, FIRST_OPEN_PATIENCE_S = 1;
static const double SLOW_OPEN_S = 0.4;
enum { LEAST_SCREEN_PX = 16, MOST_SCREEN_PX = 8192 };

/* On the screen, and on the terminal, where it stays. */
static void tell(crt_session *session, const char *text) {
    if (!text[0])
        return;
    crt_say("%s", text);
    crt_panel_say(&session->panel, "%s", text);
}

static bool start_opening(crt_session *session, const char *name, const crt_request *request,
                          crt_error *err) {
    crt_opener_close(session->opener);
    snprintf(session->opening.text, sizeof session->opening.text, "%s", name);
    session->opening_since_s = crt_clock_now_s();
    session->opener = crt_opener_start(name, request, err);
    return session->opener != NULL;
}

static bool poll_opener(crt_session *session, crt_error *err) {
    crt_opening state =
        session->opener ? crt_opener_poll(session->opener, &session->opened, err) : CRT_OPENING;
    if (state != CRT_OPENING) {
        crt_opener_close(session->opener);
        session->opener = NULL;
    }
    return state != CRT_OPEN_FAILED;
}

bool crt_session_start(crt_session *session, const crt_request *request, crt_error *err) {
    session->request = *request;
    crt_panel *panel = &session->panel;
    if (!crt_panel_init(panel, &request->settings, err) ||
        !start_opening(session, request->source, request, err))
        return false;
    panel->transport = (crt_transport){.loop = request->loop, .volume = request->volume, .speed = 1};
    panel->fullscreen = request->fullscreen;
    panel->readings.preset_name = request->preset;
    while (session->opener && crt_clock_now_s() < session->opening_since_s + FIRST_OPEN_PATIENCE_S) {
        crt_clock_sleep(OPEN_POLL_S);
        if (!poll_opener(session, err))
            return false;
    }
    return true;
}

void crt_session_release(crt_session *session) {
    crt_opener_close(session->opener);
    if (session->opened.source)
        session->opened.source->close(session->opened.source);
    crt_engine_release(&session->engine);
    crt_panel_release(&session->panel);
}

/* --raw, --rate, --channels and the span describe the source on the command line, and no other. */
static void open_another(crt_session *session, const char *name) {
    crt_error err;
    session->request.start_s = session->request.duration_s = 0;
    if (!start_opening(session, name, &(crt_request){0}, &err))
        tell(session, err.text);
}

void crt_session_drop(crt_session *session, const char *path) {
    open_another(session, path);
}

static bool check_start(const crt_source *source, double start_s, crt_error *err) {
    double length_s = (double)source->length_frames / source->rate_hz;
    return source->kind != CRT_SOURCE_FILE || length_s <= 0 || start_s < length_s ||
           crt_fail(err, "--start %.10g s is past the end of %s, which lasts %.10g s", start_s, source->name,
                    length_s);
}

static bool play_opened(crt_session *session, crt_error *err) {
    const crt_request *request = &session->request;
    crt_wired_source input = session->opened;
    if (!input.source)
        return true;
    if (!check_start(input.source, request->start_s, err))
        return false;
    session->opened.source = NULL;
    crt_readings readings = {.preset_name = session->panel.readings.preset_name,
                             .kind = input.source->kind,
                             .rate_hz = input.source->rate_hz};
    snprintf(readings.source_name.text, sizeof readings.source_name.text, "%s", input.source->name);
    if (!crt_engine_play(&session->engine, &input, (crt_player_span){request->start_s, request->duration_s},
                         err))
        return false;
    session->panel.readings = readings;
    session->panel.transport.paused = false;
    session->panel.transport.audible = !request->mute && (readings.kind != CRT_SOURCE_SCENE || request->play);
    session->diagnosis = (crt_diagnosis){0};
    session->next_reading_s = 0;
    tell(session, input.remark.text);
    return true;
}

static void obey(crt_session *session) {
    crt_panel *panel = &session->panel;
    crt_order order = panel->order;
    panel->order = CRT_ORDER_NONE;
    session->finished |= order == CRT_ORDER_QUIT;
    session->screenshot_wanted |= order == CRT_ORDER_SCREENSHOT;
    if (order == CRT_ORDER_SEEK)
        crt_engine_seek(&session->engine, panel->seek_s);
}

void crt_session_handle(crt_session *session, crt_event event) {
    crt_panel_handle(&session->panel, event, crt_clock_now_s());
    obey(session);
}

static void take_readings(crt_session *session, double now_s) {
    crt_readings *readings = &session->panel.readings;
    crt_engine *engine = &session->engine;
    if (engine->player)
        readings->player = crt_player_get_status(engine->player);
    if (strcmp(readings->player.message.text, session->told.text) != 0) {
        session->told = readings->player.message;
        tell(session, session->told.text);
    }
    if (now_s < session->next_reading_s)
        return;
    session->next_reading_s = now_s + READING_INTERVAL_S;
    if (engine->player && !engine->transport.paused) {
        readings->scope = crt_scope_take_status(engine->scope);
        crt_diagnosis_update(&session->diagnosis, now_s, readings->kind, &readings->player, &readings->scope);
    }
    readings->diagnosis = session->diagnosis.shown;
    if (session->opener && now_s > session->opening_since_s + SLOW_OPEN_S)
        crt_error_set(&readings->diagnosis, "opening %s", session->opening.text);
}

static bool configure(crt_session *session, crt_display display, crt_error *err) {
    const crt_panel *panel = &session->panel;
    crt_settings settings = panel->settings;
    settings.size = (crt_size){CRT_CLAMP((int)panel->screen_px.width, LEAST_SCREEN_PX, MOST_SCREEN_PX),
                               CRT_CLAMP((int)panel->screen_px.height, LEAST_SCREEN_PX, MOST_SCREEN_PX)};
    if (!session->request.fps_given)
        settings.fps = display.refresh_hz;
    return crt_engine_configure(&session->engine, &settings, &panel->transport, display.refresh_hz, err);
}

bool crt_session_step(crt_session *session, crt_display display, bool *exposed, crt_error *err) {
    double now_s = crt_clock_now_s();
    take_readings(session, now_s);
    crt_panel_draw(&session->panel, display.size, display.density, now_s);
    obey(session);
    if (!configure(session, display, err))
        return false;
    if (!poll_opener(session, err) || !play_opened(session, err)) {
        if (!session->engine.player)
            return false;
        tell(session, err->text);
    }
    return configure(session, display, err) && crt_engine_advance(&session->engine, now_s, exposed, err);
}

double crt_session_rest_s(const crt_session *session) {
    return fmin(crt_engine_next_s(&session->engine) - crt_clock_now_s(),
                session->opener ? 10 * OPEN_POLL_S : READING_INTERVAL_S / 2);
}

void crt_session_save_screenshot(crt_session *session, const uint8_t *rgba, crt_size size) {
    crt_text name;
    crt_error outcome;
    session->screenshot_wanted = false;
    if (crt_new_file_reserve(".png", &name, &outcome)) {
        if (crt_png_write(name.text, rgba, size, &outcome))
            crt_error_set(&outcome, "saved %s", name.text);
        else
            remove(name.text);
    }
    tell(session, outcome.text);
}
