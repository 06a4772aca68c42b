/* What PortAudio cannot do on Linux by itself: name the sources of a PulseAudio or PipeWire server, which is
 * the only way to hear what the computer plays, and keep quiet. */
#pragma once

#include "base/memory.h"

/* Stops the sound libraries from printing. Call it before starting a thread that uses them. Afterwards
 * `stderr` still writes to descriptor 2, but fileno() no longer says so. */
void crt_sound_system_hush(void);

/* Call it while PortAudio is initialised, to make the next initialisation cheap. */
void crt_sound_system_stay_loaded(void);

typedef struct crt_server_device {
    char name[240], description[256];
    double rate_hz;
    int channel_count;
    bool is_output, is_default;
    bool is_default_monitor; /* The input that carries whatever the default output plays. */
} crt_server_device;

typedef CRT_ARRAY(crt_server_device) crt_server_devices;

/* A connection to the server, for one thread. No call waits for longer than a few seconds. */
typedef struct crt_server crt_server;

/* NULL if there is no server, or if it is `frozen`: there, but not answering. */
crt_server *crt_server_connect(bool *frozen);
void crt_server_disconnect(crt_server *server); /* Accepts NULL. */

/* Replaces the list's contents. False if the server has gone or does not answer. */
bool crt_server_list(crt_server *server, crt_server_devices *devices);

/* True as soon as a source comes or goes, a default changes or the server ends; false after `duration_s`. */
bool crt_server_await_change(crt_server *server, double duration_s);

/* PortAudio lists this device if it can reach the server. */
#define CRT_SERVER_GATEWAY "pulse"
#define CRT_SERVER_GATEWAY_ADVICE "install ALSA's PulseAudio plug-in (libasound2-plugins)"

struct PaStreamParameters;

typedef struct crt_server_route {
    char address[256];
    void *details[8];
} crt_server_route;

/* Aims a PortAudio stream at the server's device `name`. `route` must last until the stream is open. */
void crt_server_aim(struct PaStreamParameters *parameters, const char *name, crt_server_route *route);
