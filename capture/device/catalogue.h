/* The sound devices that exist now, and which of them a name means. These calls can hang on a broken sound
 * system, so only a worker makes them. */
#pragma once

#include "platform/sound_system.h"

#include <portaudio.h>

typedef struct crt_catalogue {
    crt_server *server; /* NULL where there is none. */
    crt_server_devices server_devices;
    bool ends_portaudio; /* When it is closed. */
} crt_catalogue;

/* PortAudio is for one thread at a time. Opening and closing a catalogue take this lock themselves. */
void crt_portaudio_lock(void);
void crt_portaudio_unlock(void);

/* Close the catalogue after a failure too. */
bool crt_catalogue_open(crt_catalogue *catalogue, bool needs_server, crt_error *err);
void crt_catalogue_close(crt_catalogue *catalogue);

typedef struct crt_endpoint {
    PaDeviceIndex device;
    bool through_server, through_jack;
    bool is_default;       /* Of the server. */
    char server_name[240]; /* "" leaves the choice to the server. */
    double rate_hz;        /* Its own. */
    int max_channels, usual_channels;
} crt_endpoint;

/* `name` is "device", "device:NAME" or "monitor". The message for a missing one lists the choices. */
bool crt_catalogue_find(const crt_catalogue *catalogue, const char *name, bool is_output,
                        crt_endpoint *endpoint, crt_error *err);
