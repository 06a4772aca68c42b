#include "app/window/window.h"

#include "app/inside/stage.h"
#include "app/window/events.h"
#include "app/window/painter.h"
#include "base/numeric.h"
#include "base/text.h"
#include "platform/clock.h"
#include "platform/interrupt.h"
#include "render/gl/gl_renderer.h"

#include <locale.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { USUAL_WIDTH = 1280, USUAL_HEIGHT = 800, LEAST_WIDTH = 160, LEAST_HEIGHT = 120, USUAL_REFRESH_HZ = 60 };
static const double MONITOR_CHECK_S = 1, LEAST_TURN_S = 0.002;

typedef struct view {
    crt_session session;
    crt_listener listener;
    GLFWwindow *window;
    crt_painter *painter;
    crt_stage *stage; /* Made when the inside view is first shown. */
    crt_display display;
    double monitor_checked_s, exposed_s;
    int windowed[4]; /* Position and size, to come back to from full screen. */
    crt_text title;
} view;

static bool fail_in_glfw(const char *what, crt_error *err) {
    const char *cause = NULL;
    glfwGetError(&cause);
    return crt_fail(err, "%s (%s); `crtscope render` needs no display", what,
                    cause ? cause : "no cause given");
}

/* The one under the window's centre, or NULL if there is none at all. */
static GLFWmonitor *monitor_of(GLFWwindow *window) {
    int x, y, width, height, count;
    glfwGetWindowPos(window, &x, &y);
    glfwGetWindowSize(window, &width, &height);
    GLFWmonitor **monitors = glfwGetMonitors(&count);
    for (int i = 0; i < count; i++) {
        int left, top;
        glfwGetMonitorPos(monitors[i], &left, &top);
        const GLFWvidmode *mode = glfwGetVideoMode(monitors[i]);
        if (mode && abs(2 * (x - left) + width - mode->width) < mode->width &&
            abs(2 * (y - top) + height - mode->height) < mode->height)
            return monitors[i];
    }
    return glfwGetPrimaryMonitor();
}

static void follow_fullscreen(view *self) {
    int *place = self->windowed;
    if (self->session.panel.fullscreen == (glfwGetWindowMonitor(self->window) != NULL))
        return;
    if (!self->session.panel.fullscreen) {
        glfwSetWindowMonitor(self->window, NULL, place[0], place[1], place[2], place[3], GLFW_DONT_CARE);
        return;
    }
    glfwGetWindowPos(self->window, &place[0], &place[1]);
    glfwGetWindowSize(self->window, &place[2], &place[3]);
    GLFWmonitor *monitor = monitor_of(self->window);
    const GLFWvidmode *mode = monitor ? glfwGetVideoMode(monitor) : NULL;
    if (mode)
        glfwSetWindowMonitor(self->window, monitor, 0, 0, mode->width, mode->height, mode->refreshRate);
    self->session.panel.fullscreen = mode != NULL;
}

static void follow_display(view *self) {
    crt_display *display = &self->display;
    crt_size size;
    glfwGetFramebufferSize(self->window, &size.width_px, &size.height_px);
    if (size.width_px > 0 && size.height_px > 0) /* A minimised window may have none. */
        display->size = size;
    glfwGetWindowContentScale(self->window, &display->density, NULL);
    if (display->refresh_hz > 0 && crt_clock_now_s() < self->monitor_checked_s + MONITOR_CHECK_S)
        return;
    self->monitor_checked_s = crt_clock_now_s();
    GLFWmonitor *monitor = monitor_of(self->window);
    const GLFWvidmode *mode = monitor ? glfwGetVideoMode(monitor) : NULL;
    display->refresh_hz = mode && mode->refreshRate > 0 ? mode->refreshRate : USUAL_REFRESH_HZ;
}

static void follow_title(view *self) {
    const crt_text *name = &self->session.panel.readings.source_name;
    if (strcmp(name->text, self->title.text) == 0)
        return;
    self->title = *name;
    char title[sizeof *name + 16];
    snprintf(title, sizeof title, "%s - crtscope", name->text);
    crt_make_printable(title); /* GLFW takes only UTF-8. */
    glfwSetWindowTitle(self->window, title);
}

static crt_size first_size(const crt_request *request) {
    if (request->size_given)
        return request->settings.size;
    int width = USUAL_WIDTH, height = USUAL_HEIGHT;
    float density = 1;
    GLFWmonitor *monitor = glfwGetPrimaryMonitor();
    if (monitor) {
        glfwGetMonitorWorkarea(monitor, NULL, NULL, &width, &height);
        glfwGetMonitorContentScale(monitor, &density, NULL);
    }
    float share = CRT_MIN((float)width / USUAL_WIDTH, (float)height / USUAL_HEIGHT) / density;
    share = CRT_CLAMP(share, 0.5F, 1);
    return (crt_size){(int)(share * USUAL_WIDTH), (int)(share * USUAL_HEIGHT)};
}

static bool open_window(view *self, const crt_request *request, crt_error *err) {
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    glfwWindowHint(GLFW_OPENGL_FORWARD_COMPAT, GLFW_TRUE);
    glfwWindowHint(GLFW_DEPTH_BITS, 0);
    glfwWindowHint(GLFW_STENCIL_BITS, 0);
    glfwWindowHint(GLFW_SCALE_TO_MONITOR, !request->size_given);
    glfwWindowHint(GLFW_AUTO_ICONIFY, GLFW_FALSE); /* A projector keeps its picture while the user types. */
    glfwWindowHintString(GLFW_X11_CLASS_NAME, "crtscope");
    self->display.size = first_size(request);
    self->window =
        glfwCreateWindow(self->display.size.width_px, self->display.size.height_px, "crtscope", NULL, NULL);
    if (!self->window)
        return fail_in_glfw("cannot open a window with OpenGL 3.3", err);
    glfwSetWindowSizeLimits(self->window, LEAST_WIDTH, LEAST_HEIGHT, GLFW_DONT_CARE, GLFW_DONT_CARE);
    glfwMakeContextCurrent(self->window);
    glfwSwapInterval(1);
    self->listener.session = &self->session;
    crt_events_listen(self->window, &self->listener);
    self->session.engine.renderer = crt_gl_renderer_create((crt_gl_context){.load = glfwGetProcAddress}, err);
    return self->session.engine.renderer && (self->painter = crt_painter_create(err));
}

static bool take_screenshot(view *self, crt_error *err) {
    crt_size size = self->display.size;
    size_t row_bytes = (size_t)size.width_px * 4;
    uint8_t *rgba = crt_allocate(size.height_px, row_bytes, err);
    if (!rgba)
        return false;
    crt_painter_read(size, rgba);
    crt_session_save_screenshot(&self->session, rgba, size);
    free(rgba);
    return true;
}

static bool present_tube(view *self, crt_error *err) {
    const crt_session *session = &self->session;
    crt_size size = self->display.size;
    if (session->shows_inside)
        return (self->stage || (self->stage = crt_stage_create(err))) &&
               crt_stage_present(self->stage, &session->looking_in.view, session->engine.renderer, 0, size,
                                 err);
    crt_rect screen = session->panel.screen_px;
    crt_gl_renderer_present(session->engine.renderer, 0, (int)screen.x,
                            size.height_px - (int)crt_rect_bottom(screen));
    return true;
}

static bool present(view *self, crt_error *err) {
    if (!present_tube(self, err))
        return false;
    crt_painter_present(self->painter, 0);
    if (self->session.screenshot_wanted && !take_screenshot(self, err))
        return false;
    glfwSwapBuffers(self->window);
    self->listener.damaged = false;
    return true;
}

static bool take_turn(view *self, crt_error *err) {
    crt_session *session = &self->session;
    follow_fullscreen(self);
    follow_display(self);
    bool exposed, painted;
    if (!crt_session_step(session, self->display, &exposed, err) ||
        !crt_painter_update(self->painter, &session->panel.ui.canvas, &painted, err))
        return false;
    follow_title(self);
    self->listener.damaged |= exposed || painted || session->screenshot_wanted;
    /* While frames flow the panel waits for the next, since each swap may take a whole refresh. */
    double now_s = crt_clock_now_s();
    self->exposed_s = exposed ? now_s : self->exposed_s;
    bool flowing = now_s < self->exposed_s + 2 / self->display.refresh_hz;
    return !self->listener.damaged || (flowing && !exposed) || present(self, err);
}

static bool run(view *self, crt_error *err) {
    crt_interrupt_defer();
    while (!glfwWindowShouldClose(self->window) && !self->session.finished && !crt_interrupted()) {
        double began_s = crt_clock_now_s();
        if (!take_turn(self, err))
            return false;
        double rest_s = crt_session_rest_s(&self->session),
               spare_s = began_s + LEAST_TURN_S - crt_clock_now_s();
        if (rest_s > 0)
            glfwWaitEventsTimeout(rest_s);
        else
            glfwPollEvents();
        if (spare_s > 0 && crt_clock_now_s() < began_s + LEAST_TURN_S) /* Events may come in a flood. */
            crt_clock_sleep(spare_s);
    }
    return true;
}

bool crt_window_run(const crt_request *request, crt_error *err) {
    view *self = crt_allocate(1, sizeof *self, err);
    if (!self)
        return false;
    /* GLFW adopts the user's locale for letters, where the capital of i need not be I. Changing the locale is
     * safe only before the session has threads. */
    bool has_display = glfwInit();
    setlocale(LC_CTYPE, "C");
    bool done = crt_session_start(&self->session, request, err) &&
                (has_display || fail_in_glfw("there is no display for a window", err)) &&
                open_window(self, request, err) && run(self, err);
    done = crt_session_finish(&self->session, done ? err : NULL) && done;
    crt_session_release(&self->session);
    crt_stage_destroy(self->stage);
    crt_painter_destroy(self->painter);
    if (self->session.engine.renderer)
        self->session.engine.renderer->destroy(self->session.engine.renderer);
    glfwTerminate();
    free(self);
    return done;
}
