#include "app/window/orders.h"

#include "app/shared/image_file.h"
#include "app/shared/message.h"
#include "app/shared/preset_file.h"
#include "app/shared/source_name.h"
#include "app/window/maps.h"
#include "app/window/new_file.h"
#include "base/text.h"
#include "platform/clock.h"
#include "sim/autoset.h"
#include "sim/preset.h"
#include "sim/record.h"

#include <string.h>

enum { AUTOSET_DOUBLINGS = 6 };
static const double AUTOSET_FIRST_S = 0.25;

void crt_session_tell(crt_session *session, const char *text) {
    if (!text[0])
        return;
    crt_say("%s", text);
    crt_panel_say(&session->panel, "%s", text);
}

bool crt_session_open(crt_session *session, const char *name, const crt_request *request, crt_error *err) {
    crt_opener_close(session->opener);
    snprintf(session->opening.text, sizeof session->opening.text, "%s", name);
    session->opening_since_s = crt_clock_now_s();
    session->opening_request = *request;
    session->opener = crt_opener_start(name, request, err);
    return session->opener != NULL;
}

/* --raw, --rate, --channels and the span describe the source on the command line, and no other. */
static crt_request request_for(const crt_session *session, const char *name) {
    bool is_first = strcmp(name, session->request.source) == 0;
    crt_request request = is_first ? session->request : (crt_request){.scene = crt_scene_defaults()};
    request.record.text[0] = '\0';
    request.settings.colour_beam = session->panel.settings.colour_beam;
    return request;
}

static void open_another(crt_session *session, const char *name, crt_error *outcome) {
    crt_request request = request_for(session, name);
    crt_session_open(session, name, &request, outcome);
}

/* Opening the file again starts the tour, and leaves the old map playing if the new one is broken. */
static void open_map(crt_session *session, crt_text name, int step, crt_error *outcome) {
    const char *path = session->last_file.text;
    if (step != 0 && !crt_map_step(path, step, &name, outcome))
        return;
    crt_request request = request_for(session, path);
    request.scene = session->scene_controls.options;
    request.scene.map = name;
    if (crt_session_open(session, path, &request, outcome) && step != 0)
        crt_panel_say(&session->panel, "%s", name.text);
}

void crt_session_suit_scene_to_beam(crt_session *session) {
    const crt_panel *panel = &session->panel;
    if (panel->settings.colour_beam == session->opening_request.settings.colour_beam || session->opener ||
        !session->scene_controls.scene ||
        strcmp(session->opening.text, panel->readings.source_name.text) != 0)
        return;
    crt_error outcome = {""};
    crt_text name = session->opening;
    crt_request request = session->opening_request;
    request.settings.colour_beam = panel->settings.colour_beam;
    request.scene = session->scene_controls.options;
    request.scene.tracer = session->opening_request.scene.tracer;
    request.chosen.scene_rows[crt_params_find(crt_scene_table, "spin") - crt_scene_table] = true;
    crt_session_open(session, name.text, &request, &outcome);
    crt_session_tell(session, outcome.text);
}

/* A built-in preset is another tube in the same set-up, so the signal's controls stay where they are. */
static void keep_set_up(crt_settings *loaded, const crt_settings *old) {
    memcpy(loaded->channel, old->channel, sizeof old->channel);
    loaded->mode = old->mode;
    loaded->dual = old->dual;
    loaded->time_per_div_s = old->time_per_div_s;
    loaded->time_fine = old->time_fine;
    loaded->x_position_div = old->x_position_div;
    loaded->magnify = old->magnify;
    loaded->trigger = old->trigger;
    loaded->z_gain = old->z_gain;
    loaded->z_offset = old->z_offset;
}

static void load_preset(crt_panel *panel, const char *name, crt_error *outcome) {
    crt_settings loaded;
    bool built_in = crt_preset_builtin(name, &loaded, NULL);
    if (!built_in && !crt_preset_load(name, &loaded, outcome))
        return;
    panel->defaults = loaded;
    if (built_in)
        keep_set_up(&loaded, &panel->settings);
    loaded.fps = panel->settings.fps;
    panel->settings = loaded;
    snprintf(panel->readings.preset_name.text, sizeof(crt_text), "%s", name);
}

static bool announce_file(const crt_text *name, bool written, crt_error *outcome) {
    if (written)
        crt_error_set(outcome, "saved %s", name->text);
    else
        remove(name->text);
    return written;
}

static void save_preset(crt_panel *panel, crt_error *outcome) {
    crt_text name;
    if (crt_new_file_reserve(".ini", &name, outcome) &&
        announce_file(&name, crt_preset_save(name.text, &panel->settings, outcome), outcome))
        panel->readings.preset_name = name;
}

void crt_session_save_screenshot(crt_session *session, const uint8_t *rgba, crt_size size) {
    crt_text name;
    crt_error outcome;
    session->screenshot_wanted = false;
    if (crt_new_file_reserve(".png", &name, &outcome))
        announce_file(&name, crt_png_write(name.text, rgba, size, &outcome), &outcome);
    crt_session_tell(session, outcome.text);
}

void crt_session_drop(crt_session *session, const char *path) {
    crt_error outcome = {""};
    bool is_default = !session->request.chosen.base &&
                      strcmp(session->panel.readings.preset_name.text, CRT_DEFAULT_PRESET) == 0;
    if (is_default && crt_source_form_of(path) == CRT_FORM_ILDA)
        load_preset(&session->panel, CRT_ILDA_PRESET, &outcome);
    if (crt_has_extension(path, ".ini"))
        load_preset(&session->panel, path, &outcome);
    else
        open_another(session, path, &outcome);
    crt_session_tell(session, outcome.text);
}

bool crt_session_stop_recording(crt_session *session, crt_error *outcome) {
    if (!session->recording.recorder)
        return true;
    crt_engine_set_tap(&session->engine, (crt_tap){0});
    return crt_recording_stop(&session->recording, outcome);
}

static void record_or_stop(crt_session *session, crt_error *outcome) {
    crt_engine *engine = &session->engine;
    crt_recording *recording = &session->recording;
    if (recording->recorder) {
        crt_session_stop_recording(session, outcome);
    } else if (crt_recording_start(recording, "", engine->kind, engine->signal.rate_hz,
                                   engine->signal.channel_count, outcome)) {
        crt_engine_set_tap(engine, (crt_tap){crt_recorder_take, recording->recorder});
        crt_error_set(outcome, "recording to %s", recording->name.text);
    }
}

bool crt_session_autoset(crt_session *session) {
    const crt_engine *engine = &session->engine;
    if (engine->record) {
        crt_record_autoset(engine->record, &session->panel.settings);
        return true;
    }
    for (int doubling = 0; engine->player && doubling < AUTOSET_DOUBLINGS; doubling++) {
        size_t count;
        const float *frames = crt_engine_recent(engine, ldexp(AUTOSET_FIRST_S, doubling), &count);
        if (count > 0 && crt_autoset(frames, count, &engine->signal, &session->panel.settings))
            return true;
    }
    return false;
}

void crt_session_obey(crt_session *session) {
    crt_panel *panel = &session->panel;
    const crt_text *map = &session->scene_controls.options.map;
    crt_error outcome = {""};
    switch (panel->order) {
    case CRT_ORDER_NONE:
        break;
    case CRT_ORDER_QUIT:
        session->finished = true;
        break;
    case CRT_ORDER_SCREENSHOT:
        session->screenshot_wanted = true;
        panel->message_until_s = panel->helm.legend_until_s = 0;
        break;
    case CRT_ORDER_LIST_SOURCES:
        crt_device_search_close(session->search);
        session->search = crt_menu_list_sources(&panel->menu, session->last_file.text);
        break;
    case CRT_ORDER_OPEN_SOURCE:
        open_another(session, panel->argument.text, &outcome);
        break;
    case CRT_ORDER_LIST_PRESETS:
        crt_menu_list_presets(&panel->menu);
        break;
    case CRT_ORDER_LOAD_PRESET:
        load_preset(panel, panel->argument.text, &outcome);
        break;
    case CRT_ORDER_SAVE_PRESET:
        save_preset(panel, &outcome);
        break;
    case CRT_ORDER_LIST_MAPS:
        crt_menu_list_maps(&panel->menu, session->last_file.text, map->text, &outcome);
        break;
    case CRT_ORDER_OPEN_MAP:
        open_map(session, panel->argument, 0, &outcome);
        break;
    case CRT_ORDER_PREVIOUS_MAP:
    case CRT_ORDER_RESTART_MAP:
    case CRT_ORDER_NEXT_MAP:
        open_map(session, *map, (int)panel->order - CRT_ORDER_RESTART_MAP, &outcome);
        break;
    case CRT_ORDER_SEEK:
        crt_engine_seek(&session->engine, panel->seek_s);
        break;
    case CRT_ORDER_REARM:
        if (session->engine.scope)
            crt_scope_rearm(session->engine.scope);
        break;
    case CRT_ORDER_AUTOSET:
        crt_panel_say(panel, crt_session_autoset(session) ? "Auto set" : "Auto set found no steady period");
        break;
    case CRT_ORDER_RECORD:
        record_or_stop(session, &outcome);
        break;
    }
    panel->order = CRT_ORDER_NONE;
    crt_session_tell(session, outcome.text);
}
