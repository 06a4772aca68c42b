/* An OpenGL context with no window and no display. This is the one file of render/ that is particular to a
 * platform. */
#include "render/gl/gl_renderer.h"

#define EGL_NO_X11
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <string.h>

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
static int list_devices(EGLDeviceEXT devices[MOST_DEVICES]) {
    PFNEGLQUERYDEVICESEXTPROC query = (PFNEGLQUERYDEVICESEXTPROC)eglGetProcAddress("eglQueryDevicesEXT");
    EGLint count = 0;
    return query && query(MOST_DEVICES, devices, &count) ? count : 0;
}

bool crt_gl_has_gpu(void) {
    PFNEGLQUERYDEVICESTRINGEXTPROC query =
        (PFNEGLQUERYDEVICESTRINGEXTPROC)eglGetProcAddress("eglQueryDeviceStringEXT");
    EGLDeviceEXT devices[MOST_DEVICES];
    const char *extensions = query && list_devices(devices) > 0 ? query(devices[0], EGL_EXTENSIONS) : NULL;
    return extensions && !strstr(extensions, "EGL_MESA_device_software");
}

crt_renderer *crt_gl_renderer_create_headless(crt_error *err) {
    EGLDeviceEXT devices[MOST_DEVICES];
    for (int i = 0, count = list_devices(devices); i < count; i++) {
        EGLContext context = enter(eglGetPlatformDisplay(EGL_PLATFORM_DEVICE_EXT, devices[i], NULL));
        if (context != EGL_NO_CONTEXT)
            return crt_gl_renderer_create((crt_gl_context){eglGetProcAddress, release, context}, err);
    }
    crt_error_set(err,
                  "no EGL driver offers OpenGL 3.3 (on Debian, install libegl-mesa0 and libgl1-mesa-dri)");
    return NULL;
}
