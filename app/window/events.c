#include "app/window/events.h"

#include <ctype.h>

static crt_listener *listener_of(GLFWwindow *window) {
    return glfwGetWindowUserPointer(window);
}

static void deliver(GLFWwindow *window, crt_event event) {
    event.fine = glfwGetKey(window, GLFW_KEY_LEFT_SHIFT) || glfwGetKey(window, GLFW_KEY_RIGHT_SHIFT);
    crt_session_handle(listener_of(window)->session, event);
}

/* The pointer comes in the window's coordinates, which need not be the framebuffer's. */
static void on_move(GLFWwindow *window, double x, double y) {
    crt_size points, pixels;
    glfwGetWindowSize(window, &points.width_px, &points.height_px);
    glfwGetFramebufferSize(window, &pixels.width_px, &pixels.height_px);
    if (points.width_px > 0 && points.height_px > 0)
        deliver(window,
                (crt_event){CRT_EVENT_MOVE, .at_px = {(float)(x * pixels.width_px / points.width_px),
                                                      (float)(y * pixels.height_px / points.height_px)}});
}

static void on_enter(GLFWwindow *window, int entered) {
    if (!entered && !glfwGetMouseButton(window, GLFW_MOUSE_BUTTON_LEFT))
        deliver(window, (crt_event){CRT_EVENT_MOVE, .at_px = {-1, -1}});
}

static void on_button(GLFWwindow *window, int button, int action, int modifiers) {
    (void)modifiers;
    if (button == GLFW_MOUSE_BUTTON_LEFT)
        deliver(window, (crt_event){.kind = action == GLFW_PRESS ? CRT_EVENT_PRESS : CRT_EVENT_RELEASE});
}

/* Some systems turn the wheel sideways while Shift is held. */
static void on_scroll(GLFWwindow *window, double right, double up) {
    deliver(window, (crt_event){CRT_EVENT_SCROLL, .scroll = (float)(up != 0 ? up : right)});
}

static const int key_at[] = {[CRT_PLACE_W] = GLFW_KEY_W,
                             [CRT_PLACE_A] = GLFW_KEY_A,
                             [CRT_PLACE_S] = GLFW_KEY_S,
                             [CRT_PLACE_D] = GLFW_KEY_D,
                             [CRT_PLACE_UP] = GLFW_KEY_UP,
                             [CRT_PLACE_LEFT] = GLFW_KEY_LEFT,
                             [CRT_PLACE_DOWN] = GLFW_KEY_DOWN,
                             [CRT_PLACE_RIGHT] = GLFW_KEY_RIGHT,
                             [CRT_PLACE_PAGE_UP] = GLFW_KEY_PAGE_UP,
                             [CRT_PLACE_PAGE_DOWN] = GLFW_KEY_PAGE_DOWN};

static crt_key_place place_of(int key) {
    for (size_t place = CRT_PLACE_W; place < CRT_COUNT(key_at); place++)
        if (key_at[place] == key)
            return (crt_key_place)place;
    return CRT_PLACE_OTHER;
}

/* What a letter's place types. Keyboards for other scripts carry the US letter too. */
static int letter_at(crt_key_place place) {
    const char *name = glfwGetKeyName(key_at[place], 0);
    return tolower(name && name[0] && !name[1] ? name[0] : key_at[place]);
}

/* Letters arrive as characters, so that they follow the keyboard's layout. GLFW does not say which repeat. */
static void on_character(GLFWwindow *window, unsigned character) {
    const crt_listener *listener = listener_of(window);
    deliver(window, (crt_event){CRT_EVENT_KEY, .key = (int)character, .place = listener->typing,
                                .repeated = listener->repeating});
}

/* 0 for a key that the panel does not know, or that arrives as a character. */
static int named_key(int key) {
    static const struct {
        int glfw, key;
    } keys[] = {{GLFW_KEY_ESCAPE, CRT_KEY_ESCAPE},
                {GLFW_KEY_TAB, CRT_KEY_TAB},
                {GLFW_KEY_ENTER, CRT_KEY_ENTER},
                {GLFW_KEY_KP_ENTER, CRT_KEY_ENTER},
                {GLFW_KEY_BACKSPACE, CRT_KEY_BACKSPACE},
                {GLFW_KEY_HOME, CRT_KEY_HOME},
                {GLFW_KEY_F11, CRT_KEY_F11},
                {GLFW_KEY_LEFT, CRT_KEY_LEFT},
                {GLFW_KEY_RIGHT, CRT_KEY_RIGHT},
                {GLFW_KEY_UP, CRT_KEY_UP},
                {GLFW_KEY_DOWN, CRT_KEY_DOWN}};
    for (size_t i = 0; i < CRT_COUNT(keys); i++)
        if (key == keys[i].glfw)
            return keys[i].key;
    return 0;
}

/* GLFW releases every key when the window loses the focus. */
static void on_key(GLFWwindow *window, int key, int scancode, int action, int modifiers) {
    (void)scancode;
    crt_event event = {CRT_EVENT_KEY, .key = named_key(key), .place = place_of(key),
                       .control = modifiers & GLFW_MOD_CONTROL, .repeated = action == GLFW_REPEAT};
    listener_of(window)->repeating = event.repeated;
    listener_of(window)->typing = action == GLFW_RELEASE ? CRT_PLACE_OTHER : event.place;
    if (action == GLFW_RELEASE)
        event = (crt_event){CRT_EVENT_KEY_UP, .place = event.place};
    else if (modifiers & (GLFW_MOD_ALT | GLFW_MOD_SUPER))
        return;
    else if (event.control && action == GLFW_PRESS && event.place >= CRT_PLACE_W &&
             event.place <= CRT_PLACE_D)
        event.key = (modifiers & GLFW_MOD_SHIFT ? toupper
                                                : tolower)(letter_at(event.place)); /* Ctrl types nothing. */
    if (event.key || event.place != CRT_PLACE_OTHER)
        deliver(window, event);
}

static void on_drop(GLFWwindow *window, int count, const char **paths) {
    if (count > 0)
        crt_session_drop(listener_of(window)->session, paths[0]);
}

static void on_refresh(GLFWwindow *window) {
    listener_of(window)->damaged = true;
}

void crt_events_listen(GLFWwindow *window, crt_listener *listener) {
    for (int i = 0; i < CRT_LETTER_PLACES; i++)
        listener->session->panel.helm.letters[i] = (char)letter_at(CRT_PLACE_W + i);
    glfwSetWindowUserPointer(window, listener);
    glfwSetCursorPosCallback(window, on_move);
    glfwSetCursorEnterCallback(window, on_enter);
    glfwSetMouseButtonCallback(window, on_button);
    glfwSetScrollCallback(window, on_scroll);
    glfwSetCharCallback(window, on_character);
    glfwSetKeyCallback(window, on_key);
    glfwSetDropCallback(window, on_drop);
    glfwSetWindowRefreshCallback(window, on_refresh);
}
