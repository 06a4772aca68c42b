#define _GNU_SOURCE /* For fopencookie. */
#include "platform/sound_system.h"

#include "platform/clock.h"

#include <dlfcn.h>
#include <pa_linux_alsa.h>
#include <pthread.h>
#include <pulse/pulseaudio.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const double ANSWER_WITHIN_S = 2;

static void say_nothing(void) {
}

/* Each part of a message comes as a write of its own, and PortAudio's have one part. */
static ssize_t write_unless_chatter(void *cookie, const char *bytes, size_t size) {
    (void)cookie;
    static const char chatter[] = "Expression '";
    if (size >= strlen(chatter) && memcmp(bytes, chatter, strlen(chatter)) == 0)
        return (ssize_t)size;
    return write(STDERR_FILENO, bytes, size);
}

/* Pointing descriptor 2 elsewhere round each call would swallow other threads' messages, for good if the call
 * hangs, and would miss what is printed when a device dies. */
static void hush(void) {
    static const char *const setters[] = {"snd_lib_error_set_handler", "jack_set_error_function",
                                          "jack_set_info_function"};
    for (size_t i = 0; i < CRT_COUNT(setters); i++) {
        void (*set_handler)(void (*)(void)) = NULL;
        *(void **)&set_handler = dlsym(RTLD_DEFAULT, setters[i]); /* Present if PortAudio uses it. */
        if (set_handler)
            set_handler(say_nothing);
    }
    /* PortAudio itself exports no such hook. */
    FILE *filtered = fopencookie(NULL, "w", (cookie_io_functions_t){.write = write_unless_chatter});
    if (filtered) {
        setvbuf(filtered, NULL, _IONBF, 0);
        stderr = filtered;
    }
}

void crt_sound_system_hush(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, hush);
}

/* ALSA loads this plug-in for every search for devices. It brings all of libavcodec, which is slow to load,
 * and leaks each time that it is unloaded. */
void crt_sound_system_stay_loaded(void) {
    void *plug_in = dlopen("libasound_module_pcm_a52.so", RTLD_LAZY | RTLD_NOLOAD | RTLD_NODELETE);
    if (plug_in)
        dlclose(plug_in);
}

struct crt_server {
    pa_mainloop *loop;
    pa_context *context;
    bool changed;
    char default_source[256], default_sink[256];
    crt_server_devices *listing;
};

static bool is_alive(const crt_server *server) {
    return PA_CONTEXT_IS_GOOD(pa_context_get_state(server->context));
}

/* Handles what the server says next. False once it is too late, or the server has gone. */
static bool listen_until(crt_server *server, double deadline_s) {
    double left_s = deadline_s - crt_clock_now_s();
    return left_s > 0 && is_alive(server) && pa_mainloop_prepare(server->loop, (int)(left_s * 1e6)) >= 0 &&
           pa_mainloop_poll(server->loop) >= 0 && pa_mainloop_dispatch(server->loop) >= 0;
}

static bool complete(crt_server *server, pa_operation *request) {
    if (!request)
        return false;
    double deadline_s = crt_clock_now_s() + ANSWER_WITHIN_S;
    while (pa_operation_get_state(request) == PA_OPERATION_RUNNING)
        if (!listen_until(server, deadline_s))
            pa_operation_cancel(request);
    bool done = pa_operation_get_state(request) == PA_OPERATION_DONE;
    pa_operation_unref(request);
    return done;
}

static void on_event(pa_context *context, pa_subscription_event_type_t event, uint32_t index, void *self) {
    (void)context, (void)index;
    bool is_volume_or_such = event == (PA_SUBSCRIPTION_EVENT_SOURCE | PA_SUBSCRIPTION_EVENT_CHANGE);
    ((crt_server *)self)->changed |= !is_volume_or_such;
}

crt_server *crt_server_connect(bool *frozen) {
    *frozen = false;
    crt_server *server = crt_allocate(1, sizeof *server, NULL);
    if (!server)
        return NULL;
    server->loop = pa_mainloop_new();
    server->context = server->loop ? pa_context_new(pa_mainloop_get_api(server->loop), "crtscope") : NULL;
    if (server->context && pa_context_connect(server->context, NULL, PA_CONTEXT_NOAUTOSPAWN, NULL) >= 0) {
        double deadline_s = crt_clock_now_s() + ANSWER_WITHIN_S;
        while (pa_context_get_state(server->context) != PA_CONTEXT_READY &&
               listen_until(server, deadline_s)) {
        }
        pa_context_set_subscribe_callback(server->context, on_event, server);
        pa_subscription_mask_t events = PA_SUBSCRIPTION_MASK_SOURCE | PA_SUBSCRIPTION_MASK_SERVER;
        if (complete(server, pa_context_subscribe(server->context, events, NULL, NULL)))
            return server;
        *frozen = is_alive(server);
    }
    crt_server_disconnect(server);
    return NULL;
}

void crt_server_disconnect(crt_server *server) {
    if (!server)
        return;
    if (server->context) {
        pa_context_disconnect(server->context);
        pa_context_unref(server->context);
    }
    if (server->loop)
        pa_mainloop_free(server->loop);
    free(server);
}

/* A client's environment overrides the server's default. */
static void keep_default(char kept[256], const char *variable, const char *servers_choice) {
    const char *name = getenv(variable);
    if (!name || !name[0] || name[0] == '@')
        name = servers_choice ? servers_choice : "";
    snprintf(kept, 256, "%s", name);
}

static void on_defaults(pa_context *context, const pa_server_info *info, void *self) {
    (void)context;
    crt_server *server = self;
    keep_default(server->default_source, "PULSE_SOURCE", info ? info->default_source_name : NULL);
    keep_default(server->default_sink, "PULSE_SINK", info ? info->default_sink_name : NULL);
}

static crt_server_device describe(const char *name, const char *description, const pa_sample_spec *format) {
    crt_server_device device = {.rate_hz = format->rate, .channel_count = format->channels};
    snprintf(device.name, sizeof device.name, "%s", name);
    snprintf(device.description, sizeof device.description, "%s", description ? description : "");
    return device;
}

static void on_source(pa_context *context, const pa_source_info *info, int at_end, void *self) {
    (void)context;
    crt_server *server = self;
    if (at_end)
        return;
    crt_server_device device = describe(info->name, info->description, &info->sample_spec);
    device.is_default = strcmp(info->name, server->default_source) == 0;
    device.is_default_monitor =
        info->monitor_of_sink_name && strcmp(info->monitor_of_sink_name, server->default_sink) == 0;
    (void)crt_array_push(server->listing, device);
}

static void on_sink(pa_context *context, const pa_sink_info *info, int at_end, void *self) {
    (void)context;
    crt_server *server = self;
    if (at_end)
        return;
    crt_server_device device = describe(info->name, info->description, &info->sample_spec);
    device.is_output = true;
    device.is_default = strcmp(info->name, server->default_sink) == 0;
    (void)crt_array_push(server->listing, device);
}

bool crt_server_list(crt_server *server, crt_server_devices *devices) {
    devices->count = 0;
    server->listing = devices;
    server->changed = false;
    return complete(server, pa_context_get_server_info(server->context, on_defaults, server)) &&
           complete(server, pa_context_get_source_info_list(server->context, on_source, server)) &&
           complete(server, pa_context_get_sink_info_list(server->context, on_sink, server));
}

bool crt_server_await_change(crt_server *server, double duration_s) {
    double deadline_s = crt_clock_now_s() + duration_s;
    while (!server->changed && listen_until(server, deadline_s)) {
    }
    return server->changed || !is_alive(server);
}

void crt_server_aim(PaStreamParameters *parameters, const char *name, crt_server_route *route) {
    _Static_assert(sizeof(PaAlsaStreamInfo) <= sizeof route->details,
                   "the route has room for ALSA's details");
    snprintf(route->address, sizeof route->address, CRT_SERVER_GATEWAY ":\"%s\"", name);
    PaAlsaStreamInfo details;
    PaAlsa_InitializeStreamInfo(&details);
    details.deviceString = route->address;
    memcpy((void *)route->details, &details, sizeof details);
    parameters->device = paUseHostApiSpecificDeviceSpecification;
    parameters->hostApiSpecificStreamInfo = (void *)route->details;
}
