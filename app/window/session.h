/* All that happens in the window, short of the window system: it joins the panel to the engine, and carries
 * out the panel's orders. */
#pragma once

#include "app/panel/panel.h"
#include "app/window/diagnosis.h"
#include "app/window/engine.h"
#include "app/window/opener.h"

typedef struct crt_display {
    crt_size size; /* Of the framebuffer. */
    float density; /* Pixels to a point. */
    double refresh_hz;
} crt_display;

/* It must start all zero, and must not move. */
typedef struct crt_session {
    crt_request request;
    crt_panel panel;
    crt_engine engine; /* The owner sets its renderer before the first step. */
    crt_opener *opener;
    crt_text opening; /* The name of the source that it is opening. */
    double opening_since_s;
    crt_wired_source opened; /* Waiting for the next step. */
    crt_diagnosis diagnosis;
    crt_error told; /* The player's last message that the user has seen. */
    double next_reading_s;
    bool screenshot_wanted, finished;
} crt_session;

/* Starts to open the request's source, and fails if that fails soon. Release the session in either case. */
bool crt_session_start(crt_session *session, const crt_request *request, crt_error *err);
void crt_session_release(crt_session *session);

void crt_session_handle(crt_session *session, crt_event event);

/* Opens a dropped file. The present source plays on until that has worked. */
void crt_session_drop(crt_session *session, const char *path);

/* Draws the panel's list and exposes what is due. `exposed` says whether the tube's picture changed. */
bool crt_session_step(crt_session *session, crt_display display, bool *exposed, crt_error *err);

/* How long the window may sleep, unless an event comes. */
double crt_session_rest_s(const crt_session *session);

/* Answers screenshot_wanted, with pixels as crt_png_write takes them. */
void crt_session_save_screenshot(crt_session *session, const uint8_t *rgba, crt_size size);
