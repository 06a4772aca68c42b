/* An OpenGL context with no window and no display. This is the one file of render/ that is particular to a
 * platform. */
#include "render/gl/gl_renderer.h"

#include "base/memory.h"

#define EGL_NO_X11
#include <EGL/egl.h>
#include <EGL/eglext.h>

enum { MOST_DEVICES = 16 };

/* The display is shared by the whole process and is not counted, so it is never terminated. */
static void release(void *context) {
    EGLDisplay display = eglGetCurrentDisplay();
    eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    eglDestroyContext(display, context);
}

static EGLContext enter(EGLDisplay display) {
    static const EGLint core_3_3[] = {EGL_CONTEXT_MAJOR_VERSION,
                                      3,
                                      EGL_CONTEXT_MINOR_VERSION,
                                      3,
                                      EGL_CONTEXT_OPENGL_PROFILE_MASK,
                                      EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT,
                                      EGL_NONE};
    if (display == EGL_NO_DISPLAY || !eglInitialize(display, NULL, NULL) || !eglBindAPI(EGL_OPENGL_API))
        return EGL_NO_CONTEXT;
    EGLContext context = eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, core_3_3);
    if (context == EGL_NO_CONTEXT || eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context))
        return context;
    eglDestroyContext(display, context);
    return EGL_NO_CONTEXT;
}

/* Devices reach every maker's driver, and Mesa lists its software renderer as the last of them. */
crt_renderer *crt_gl_renderer_create_headless(crt_error *err) {
    PFNEGLQUERYDEVICESEXTPROC query_devices =
        (PFNEGLQUERYDEVICESEXTPROC)eglGetProcAddress("eglQueryDevicesEXT");
    EGLDeviceEXT devices[MOST_DEVICES];
    EGLint count = 0;
    if (query_devices && query_devices(MOST_DEVICES, devices, &count))
        for (EGLint i = 0; i < count; i++) {
            EGLContext context = enter(eglGetPlatformDisplay(EGL_PLATFORM_DEVICE_EXT, devices[i], NULL));
            if (context != EGL_NO_CONTEXT)
                return crt_gl_renderer_create((crt_gl_context){eglGetProcAddress, release, context}, err);
        }
    crt_error_set(err,
                  "no EGL driver offers OpenGL 3.3 (on Debian, install libegl-mesa0 and libgl1-mesa-dri)");
    return NULL;
}
