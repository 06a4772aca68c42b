#include "app/window/session.h"

#include "app/shared/source_name.h"
#include "app/shared/stored.h"
#include "app/window/classroom.h"
#include "app/window/orders.h"
#include "base/numeric.h"
#include "generator/scene.h"
#include "platform/clock.h"
#include "sim/record.h"

#include <stdio.h>
#include <string.h>

static const double READING_INTERVAL_S = 0.25, OPEN_POLL_S = 0.005, FIRST_OPEN_PATIENCE_S = 1;
static const double SLOW_OPEN_S = 0.4, AUTOSET_FROM_S = 0.25, AUTOSET_UNTIL_S = 4;
static const double MEASURED_DIV = 20, LEAST_MEASURED_S = 0.2, MOST_MEASURED_FRAMES = 1 << 17;
enum { LEAST_SCREEN_PX = 16, MOST_SCREEN_PX = 8192 };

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
        (request->record.text[0] && !crt_recording_check(request->record.text, err)))
        return false;
    panel->transport.loop = request->loop;
    panel->transport.volume = request->volume;
    panel->transport.speed = request->speed;
    panel->face_shown = request->panel;
    panel->inside = request->inside;
    crt_looking_in_attach(&session->looking_in, panel, request->orbit);
    panel->fullscreen = request->fullscreen;
    panel->readings.preset_name = request->preset;
    if (!(request->lesson.wanted ? crt_classroom_open(session, err)
                                 : crt_session_open(session, request->source, request, err)))
        return false;
    while (session->opener && crt_clock_now_s() < session->opening_since_s + FIRST_OPEN_PATIENCE_S) {
        crt_clock_sleep(OPEN_POLL_S);
        if (!poll_opener(session, err))
            return false;
    }
    return true;
}

bool crt_session_finish(crt_session *session, crt_error *err) {
    crt_error outcome = {""};
    if (!crt_session_stop_recording(session, &outcome))
        return crt_fail(err, "%s", outcome.text);
    crt_session_tell(session, outcome.text);
    return !session->failure.text[0] || crt_fail(err, "%s", session->failure.text);
}

void crt_session_release(crt_session *session) {
    crt_classroom_close(session->classroom);
    crt_device_search_close(session->search);
    crt_opener_close(session->opener);
    if (session->opened.source)
        session->opened.source->close(session->opened.source);
    crt_wave_tracer_reset(&session->looking_in.tracer);
    crt_engine_release(&session->engine);
    crt_panel_release(&session->panel);
}

static bool check_start(const crt_source *source, double start_s, crt_error *err) {
    double length_s = (double)source->length_frames / source->rate_hz;
    return source->kind != CRT_SOURCE_FILE || length_s <= 0 || start_s < length_s ||
           crt_refuse_past_end(source, "--start", start_s, length_s, err);
}

/* A recording is of one source. That of --record starts before the player, so that it misses nothing. */
static bool hand_over_recording(crt_session *session, const crt_source *source, crt_error *err) {
    const char *name = session->opening_request.record.text;
    crt_error outcome = {""};
    crt_session_stop_recording(session, &outcome);
    crt_session_tell(session, outcome.text);
    if (!name[0])
        return true;
    if (!crt_recording_start(&session->recording, name, source->kind, source->rate_hz, source->channel_count,
                             err))
        return crt_fail_in(err, "--record");
    crt_engine_set_tap(&session->engine, (crt_tap){crt_recorder_take, session->recording.recorder});
    return true;
}

/* A table's settings would suit no other source, so they leave with it. */
static void take_settings(crt_session *session, const crt_wired_source *input, const crt_settings *set_up) {
    crt_settings *settings = &session->panel.settings;
    if (!session->shows_table)
        session->before_table = *settings;
    session->shows_table = input->table != CRT_NOT_TABLE;
    *settings = session->shows_table ? *set_up : session->before_table;
}

static bool lacks_channel_a(const crt_engine *engine) {
    return engine->player && engine->signal.wiring.channel[CRT_ROLE_X] == CRT_UNWIRED;
}

static bool play_opened(crt_session *session, crt_error *err) {
    const crt_request *request = &session->opening_request;
    crt_panel *panel = &session->panel;
    crt_wired_source input = session->opened;
    if (!input.source)
        return true;
    session->opened.source = NULL;
    if (lacks_channel_a(&session->engine))
        panel->settings.trigger.source = panel->defaults.trigger.source;
    crt_settings set_up = panel->settings;
    if (!check_start(input.source, request->start_s, err) ||
        !crt_input_set_up(&input, request, &set_up, err) ||
        !hand_over_recording(session, input.source, err)) {
        input.source->close(input.source);
        return false;
    }
    crt_readings readings = {.preset_name = panel->readings.preset_name,
                             .kind = input.source->kind,
                             .stored = input.record != NULL,
                             .rate_hz = (input.record ? input.record->signal : input.signal).rate_hz};
    snprintf(readings.source_name.text, sizeof readings.source_name.text, "%s", input.source->name);
    if (!crt_engine_play(&session->engine, &input, (crt_player_span){request->start_s, request->duration_s},
                         err))
        return false;
    take_settings(session, &input, &set_up);
    crt_wave_tracer_reset(&session->looking_in.tracer);
    crt_scene_controls_attach(&session->scene_controls, panel, input.source, session->opening.text,
                              &input.scene);
    crt_pilot_attach(&session->pilot, panel, &session->scene_controls);
    readings.scope = crt_scope_take_status(session->engine.scope);
    panel->readings = readings;
    panel->transport.paused = false;
    bool is_loud = readings.kind == CRT_SOURCE_SCENE || input.is_ilda;
    panel->transport.audible =
        !session->request.mute && !session->shows_table && (!is_loud || session->request.play);
    bool is_later_show = input.is_ilda && strcmp(session->opening.text, session->request.source) != 0;
    panel->transport.loop |= input.table == CRT_TABLE_TRACE || is_later_show;
    if (readings.kind == CRT_SOURCE_FILE || input.is_ilda ||
        crt_source_form_of(session->opening.text) == CRT_FORM_TABLE ||
        crt_scene_is_file(crt_scene_find(session->opening.text, NULL)))
        session->last_file = session->opening;
    session->autoset_wanted = session->request.autoset && !session->shows_table;
    session->diagnosis = (crt_diagnosis){0};
    crt_session_tell(session, input.remark.text);
    return true;
}

void crt_session_handle(crt_session *session, crt_event event) {
    crt_panel_handle(&session->panel, event, crt_clock_now_s());
    crt_session_obey(session);
}

static void follow_search(crt_session *session) {
    crt_panel *panel = &session->panel;
    bool wanted = panel->menu.owner == &panel->readings.source_name;
    if (session->search && (!wanted || crt_menu_add_devices(&panel->menu, session->search))) {
        crt_device_search_close(session->search);
        session->search = NULL;
    }
}

static void follow_recording(crt_session *session) {
    crt_readings *readings = &session->panel.readings;
    readings->recording = session->recording.recorder != NULL;
    if (!readings->recording)
        return;
    crt_recorder_status status = crt_recorder_get_status(session->recording.recorder);
    readings->recorded_s = status.written_s;
    if (status.failure.text[0] && !crt_session_stop_recording(session, &session->failure))
        crt_panel_say(&session->panel, "%s", session->failure.text);
}

static void follow_player(crt_session *session) {
    crt_player_status *status = &session->panel.readings.player;
    *status = crt_player_get_status(session->engine.player);
    if (strcmp(status->message.text, session->told.text) != 0) {
        session->told = status->message;
        crt_session_tell(session, session->told.text);
    }
}

static void measure(crt_session *session) {
    const crt_engine *engine = &session->engine;
    if (engine->record) {
        session->panel.readings.measures = crt_record_measure(engine->record, &engine->settings);
        return;
    }
    double duration_s = fmax(MEASURED_DIV * engine->settings.time_per_div_s, LEAST_MEASURED_S);
    size_t count;
    const float *frames =
        crt_engine_recent(engine, fmin(duration_s, MOST_MEASURED_FRAMES / engine->signal.rate_hz), &count);
    session->panel.readings.measures = crt_measure(frames, count, &engine->signal, &engine->settings);
}

static void read_scope(crt_session *session, double now_s) {
    crt_readings *readings = &session->panel.readings;
    const crt_engine *engine = &session->engine;
    crt_scope_status status = crt_scope_take_status(engine->scope);
    if (!engine->transport.paused)
        readings->scope = status;
    else if (engine->shows_replay)
        readings->scope = engine->replayed;
    crt_diagnosis_update(&session->diagnosis, now_s, readings->kind, &readings->player, &readings->scope);
    if (session->autoset_wanted && engine->time_s > AUTOSET_FROM_S)
        session->autoset_wanted = !crt_session_autoset(session) && engine->time_s < AUTOSET_UNTIL_S;
    if (session->panel.face_shown && engine->revision != session->measured_revision)
        measure(session);
    session->measured_revision = session->panel.face_shown ? engine->revision : 0;
}

static void take_readings(crt_session *session, double now_s) {
    follow_search(session);
    follow_recording(session);
    if (session->engine.player)
        follow_player(session);
    if (now_s < session->next_reading_s)
        return;
    session->next_reading_s = now_s + READING_INTERVAL_S;
    if (session->engine.player)
        read_scope(session, now_s);
    crt_error *diagnosis = &session->panel.readings.diagnosis;
    *diagnosis = session->diagnosis.shown;
    if (session->opener && now_s > session->opening_since_s + SLOW_OPEN_S)
        crt_error_set(diagnosis, "opening %s", session->opening.text);
}

static bool configure(crt_session *session, crt_display display, crt_error *err) {
    const crt_panel *panel = &session->panel;
    crt_settings settings = panel->settings;
    settings.size = (crt_size){CRT_CLAMP((int)panel->screen_px.width, LEAST_SCREEN_PX, MOST_SCREEN_PX),
                               CRT_CLAMP((int)panel->screen_px.height, LEAST_SCREEN_PX, MOST_SCREEN_PX)};
    if (session->shows_inside)
        settings.size = crt_inside_picture_size(&session->looking_in.view);
    if (!session->request.fps_given)
        settings.fps = display.refresh_hz;
    return crt_engine_configure(&session->engine, &settings, &panel->transport, display.refresh_hz, err);
}

static void follow_scene(crt_session *session) {
    crt_pilot_drive(&session->pilot, &session->panel, &session->scene_controls);
    crt_scene_controls_follow(&session->scene_controls, &session->panel);
    crt_session_suit_scene_to_beam(session);
    crt_pilot_refresh(&session->pilot, &session->panel, &session->engine);
}

bool crt_session_step(crt_session *session, crt_display display, bool *exposed, crt_error *err) {
    double now_s = crt_clock_now_s();
    take_readings(session, now_s);
    if (session->classroom)
        crt_classroom_follow(session->classroom);
    if (lacks_channel_a(&session->engine)) /* The panel shows what the scope then triggers on. */
        session->panel.settings.trigger.source = CRT_B;
    session->shows_inside = session->panel.inside;
    crt_panel_draw(&session->panel, display.size, display.density, now_s);
    crt_session_obey(session);
    follow_scene(session);
    if (!configure(session, display, err))
        return false;
    if (!poll_opener(session, err) || !play_opened(session, err)) {
        if (!session->engine.player)
            return false;
        crt_session_tell(session, err->text);
    }
    return configure(session, display, err) && crt_engine_advance(&session->engine, now_s, exposed, err) &&
           crt_looking_in_follow(&session->looking_in, &session->panel, &session->engine, err);
}

double crt_session_rest_s(const crt_session *session) {
    double most_s = session->pilot.is_driven ? 1 / session->engine.pacer.tick_hz
                    : session->opener        ? 10 * OPEN_POLL_S
                                             : READING_INTERVAL_S / 2;
    return fmin(crt_engine_next_s(&session->engine) - crt_clock_now_s(), most_s);
}
