/* All that happens in the window, short of the window system: it joins the panel to the engine, and carries
 * out the panel's orders. */
#pragma once

#include "app/panel/panel.h"
#include "app/window/diagnosis.h"
#include "app/window/engine.h"
#include "app/window/looking_in.h"
#include "app/window/menus.h"
#include "app/window/opener.h"
#include "app/window/pilot.h"
#include "app/window/recording.h"
#include "app/window/scene_controls.h"

typedef struct crt_display {
    crt_size size; /* Of the framebuffer. */
    float density; /* Pixels to a point. */
    double refresh_hz;
} crt_display;

typedef struct crt_classroom crt_classroom;

/* It must start all zero, and must not move. */
typedef struct crt_session {
    crt_request request;
    crt_panel panel;
    crt_engine engine; /* The owner sets its renderer before the first step. */
    crt_looking_in looking_in;
    bool shows_inside; /* As the panel was last drawn. */
    crt_opener *opener;
    crt_text opening; /* The name of the source that it is opening. */
    crt_request opening_request;
    double opening_since_s;
    crt_wired_source opened; /* Waiting for the next step. */
    crt_text last_file;
    crt_device_search *search;
    crt_recording recording;
    crt_scene_controls scene_controls;
    crt_pilot pilot;
    crt_classroom *classroom; /* NULL unless a lesson was asked for. */
    bool shows_table;
    crt_settings before_table; /* What the next source that is no table goes back to. */
    bool autoset_wanted;       /* By --autoset, once enough has been heard. */
    crt_diagnosis diagnosis;
    crt_error told;    /* The player's last message that the user has seen. */
    crt_error failure; /* Of a recording that stopped by itself. It decides the exit status. */
    double next_reading_s;
    uint64_t measured_revision;
    bool screenshot_wanted, finished;
} crt_session;

/* Starts to open the request's source, and fails if that fails soon. Release the session in either case. */
bool crt_session_start(crt_session *session, const crt_request *request, crt_error *err);
void crt_session_release(crt_session *session);

/* Completes a recording, before the session is released. */
bool crt_session_finish(crt_session *session, crt_error *err);

void crt_session_handle(crt_session *session, crt_event event);

/* Opens a dropped file or preset. The present source plays on until that has worked. */
void crt_session_drop(crt_session *session, const char *path);

/* Draws the panel's list and exposes what is due. `exposed` says whether the tube's picture changed. */
bool crt_session_step(crt_session *session, crt_display display, bool *exposed, crt_error *err);

/* How long the window may sleep, unless an event comes. */
double crt_session_rest_s(const crt_session *session);

/* Answers screenshot_wanted, with pixels as crt_png_write takes them. */
void crt_session_save_screenshot(crt_session *session, const uint8_t *rgba, crt_size size);
