#include "capture/device/catalogue.h"

#include "base/numeric.h"
#include "base/text.h"
#include "capture/capture.h"
#include "platform/clock.h"
#include "platform/thread.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#define PREFIX "device:"

enum {
    MAX_REAL_CHANNELS = 8, /* ALSA's virtual devices claim 32 or more, and make up what they lack. */
};
static const double LIST_WITHIN_S = 5;

static pthread_mutex_t portaudio_lock = PTHREAD_MUTEX_INITIALIZER;

void crt_portaudio_lock(void) {
    pthread_mutex_lock(&portaudio_lock);
}

void crt_portaudio_unlock(void) {
    pthread_mutex_unlock(&portaudio_lock);
}

bool crt_catalogue_open(crt_catalogue *catalogue, bool needs_server, crt_error *err) {
    bool frozen = false;
    *catalogue = (crt_catalogue){.server = crt_server_connect(&frozen)};
    if (catalogue->server ? !crt_server_list(catalogue->server, &catalogue->server_devices)
                          : frozen || needs_server)
        return crt_fail(err, "the sound server does not answer");
    crt_portaudio_lock();
    PaError failure = Pa_Initialize();
    crt_sound_system_stay_loaded();
    crt_portaudio_unlock();
    /* PortAudio aborts the program if it ends after its JACK server has, and cannot tell whether that is so.
     */
    catalogue->ends_portaudio = !failure && Pa_HostApiTypeIdToHostApiIndex(paJACK) < 0;
    return !failure || crt_fail(err, "PortAudio cannot start: %s", Pa_GetErrorText(failure));
}

void crt_catalogue_close(crt_catalogue *catalogue) {
    if (catalogue->ends_portaudio) {
        crt_portaudio_lock();
        Pa_Terminate();
        crt_portaudio_unlock();
    }
    crt_server_disconnect(catalogue->server);
    free(catalogue->server_devices.items);
    *catalogue = (crt_catalogue){0};
}

/* The server's devices come first, then PortAudio's. */
static size_t entry_count(const crt_catalogue *catalogue) {
    return catalogue->server_devices.count + CRT_MAX(Pa_GetDeviceCount(), 0);
}

static PaDeviceIndex find_gateway(const crt_catalogue *catalogue) {
    for (PaDeviceIndex i = 0; catalogue->server && i < Pa_GetDeviceCount(); i++)
        if (strcmp(Pa_GetDeviceInfo(i)->name, CRT_SERVER_GATEWAY) == 0)
            return i;
    return paNoDevice;
}

static crt_device_info describe(const crt_catalogue *catalogue, size_t entry) {
    crt_device_info info = {0};
    bool server_decides = find_gateway(catalogue) != paNoDevice;
    if (entry < catalogue->server_devices.count) {
        const crt_server_device *device = &catalogue->server_devices.items[entry];
        snprintf(info.source, sizeof info.source, PREFIX "%s", device->name);
        snprintf(info.description, sizeof info.description, "%s", device->description);
        info.rate_hz = device->rate_hz;
        *(device->is_output ? &info.output_channels : &info.input_channels) = device->channel_count;
        *(device->is_output ? &info.is_default_output : &info.is_default_input) =
            server_decides && device->is_default;
        return info;
    }
    PaDeviceIndex index = (PaDeviceIndex)(entry - catalogue->server_devices.count);
    const PaDeviceInfo *device = Pa_GetDeviceInfo(index);
    snprintf(info.source, sizeof info.source, PREFIX "%s", device->name);
    snprintf(info.description, sizeof info.description, "%s device",
             Pa_GetHostApiInfo(device->hostApi)->name);
    info.rate_hz = device->defaultSampleRate;
    info.input_channels = device->maxInputChannels;
    info.output_channels = device->maxOutputChannels;
    info.is_default_input = !server_decides && index == Pa_GetDefaultInputDevice();
    info.is_default_output = !server_decides && index == Pa_GetDefaultOutputDevice();
    return info;
}

static int channels(const crt_device_info *info, bool is_output) {
    return is_output ? info->output_channels : info->input_channels;
}

static bool is_meant(const crt_catalogue *catalogue, size_t entry, const char *name, bool is_output) {
    crt_device_info info = describe(catalogue, entry);
    bool is_servers = entry < catalogue->server_devices.count;
    if (channels(&info, is_output) < 1)
        return false;
    if (strcmp(name, "monitor") == 0)
        return is_servers && catalogue->server_devices.items[entry].is_default_monitor;
    if (strcmp(name, "device") == 0)
        return is_output ? info.is_default_output : info.is_default_input;
    return strcasecmp(name, info.source) == 0;
}

static bool fail_with_choices(const crt_catalogue *catalogue, const char *name, bool is_output,
                              crt_error *err) {
    char choices[sizeof err->text] = "";
    for (size_t entry = 0; entry < entry_count(catalogue); entry++) {
        crt_device_info info = describe(catalogue, entry);
        if (channels(&info, is_output) > 0)
            crt_append(choices, "%s\"%s\"", choices[0] ? ", " : "", info.source);
    }
    const char *direction = is_output ? "output" : "input", *cause = "no such device";
    if (strcmp(name, "device") == 0)
        cause = "no default device";
    if (strcmp(name, "monitor") == 0)
        cause = "hearing what the computer plays needs a PulseAudio or PipeWire server with an output";
    if (!choices[0])
        return crt_fail(err, "%s; this machine has no sound %s", cause, direction);
    return crt_fail(err, "%s; the %ss are %s", cause, direction, choices);
}

bool crt_catalogue_find(const crt_catalogue *catalogue, const char *name, bool is_output,
                        crt_endpoint *endpoint, crt_error *err) {
    size_t entry = 0;
    while (entry < entry_count(catalogue) && !is_meant(catalogue, entry, name, is_output))
        entry++;
    if (entry == entry_count(catalogue))
        return fail_with_choices(catalogue, name, is_output, err);
    crt_device_info info = describe(catalogue, entry);
    int count = CRT_MIN(channels(&info, is_output), CRT_MAX_CHANNELS);
    *endpoint = (crt_endpoint){.rate_hz = info.rate_hz, .max_channels = count, .usual_channels = count};
    if (entry >= catalogue->server_devices.count) {
        endpoint->device = (PaDeviceIndex)(entry - catalogue->server_devices.count);
        endpoint->usual_channels = count > MAX_REAL_CHANNELS ? 2 : count;
        endpoint->through_jack =
            Pa_GetHostApiInfo(Pa_GetDeviceInfo(endpoint->device)->hostApi)->type == paJACK;
        return true;
    }
    endpoint->through_server = true;
    endpoint->is_default = catalogue->server_devices.items[entry].is_default;
    endpoint->device = find_gateway(catalogue);
    if (strcmp(name, "device") != 0)
        memcpy(endpoint->server_name, catalogue->server_devices.items[entry].name,
               sizeof endpoint->server_name);
    return endpoint->device != paNoDevice ||
           crt_fail(err, "PortAudio cannot reach the sound server: " CRT_SERVER_GATEWAY_ADVICE);
}

typedef struct listing {
    crt_device_info devices[CRT_MOST_DEVICES];
    size_t count;
    atomic_bool done;
} listing;

static void list(crt_worker *worker, void *state) {
    (void)worker;
    listing *result = state;
    crt_catalogue catalogue;
    if (crt_catalogue_open(&catalogue, false, NULL))
        for (; result->count < CRT_MIN(entry_count(&catalogue), CRT_MOST_DEVICES); result->count++)
            result->devices[result->count] = describe(&catalogue, result->count);
    result->done = true;
    crt_catalogue_close(&catalogue);
}

size_t crt_devices_list(crt_device_info *devices, size_t capacity) {
    crt_sound_system_hush();
    listing *result = crt_allocate(1, sizeof *result, NULL);
    crt_worker *worker = result ? crt_worker_start((crt_worker_desc){list, free, result}, NULL) : NULL;
    if (!worker)
        return 0;
    for (double end_s = crt_clock_now_s() + LIST_WITHIN_S; !result->done && crt_clock_now_s() < end_s;)
        crt_clock_sleep(0.002);
    size_t count = result->done ? CRT_MIN(result->count, capacity) : 0;
    memcpy(devices, result->devices, count * sizeof *devices);
    crt_worker_dismiss(worker, 0.3);
    return count;
}
