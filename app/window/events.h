/* Passes a GLFW window's mouse, keys and dropped files to a session. */
#pragma once

#include "app/window/session.h"

#include <GLFW/glfw3.h>

typedef struct crt_listener {
    crt_session *session;
    crt_key_place typing; /* Of the key that went down last, whose character may follow. */
    bool repeating;       /* That key was down already. */
    bool damaged;         /* The window system has lost the window's contents. */
} crt_listener;

/* The listener must outlive the window. */
void crt_events_listen(GLFWwindow *window, crt_listener *listener);
