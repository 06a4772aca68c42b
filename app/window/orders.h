/* Carries out what the panel asks of a session. */
#pragma once

#include "app/window/session.h"

/* Takes the panel's order, if it has one. A failure is shown, and the session goes on. */
void crt_session_obey(crt_session *session);

/* On the screen, and on the terminal, where it stays. An empty text says nothing. */
void crt_session_tell(crt_session *session, const char *text);

/* Drops any source that is still being opened. */
bool crt_session_open(crt_session *session, const char *name, const crt_request *request, crt_error *err);

/* Returns whether the recording is complete. */
bool crt_session_stop_recording(crt_session *session, crt_error *outcome);

/* False if no period was found, in which case more samples may do better. */
bool crt_session_autoset(crt_session *session);

/* A projector and a tube need different signals, so a scene is opened again when one replaces the other. */
void crt_session_suit_scene_to_beam(crt_session *session);
