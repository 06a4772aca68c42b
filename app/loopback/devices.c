#include "app/loopback/devices.h"

#include "app/shared/message.h"
#include "app/shared/sound_names.h"
#include "base/text.h"
#include "platform/clock.h"
#include "platform/output_file.h"

/* Long enough to ride out a busy computer's pauses, which would otherwise be blamed on the path. */
static const double usual_buffer_s = 0.2;
static const double longest_delay_s = 1; /* Of the path itself, such as a wireless link. */
static const double time_to_react_s = 2;

static void note_rate(const char *role, const char *name, double wish_hz, crt_stream_format format) {
    crt_text remark = crt_stream_rate_remark(&format, wish_hz);
    if (remark.text[0])
        crt_say("%s %s %s", role, name, remark.text);
}

static bool choose_channels(const char *list, int channel[2], crt_error *err) {
    crt_wiring wiring = crt_wiring_default(2);
    if (list[0] && !crt_wiring_parse(list, &wiring, err))
        return crt_fail_in(err, "--channels");
    channel[0] = wiring.channel[CRT_ROLE_X];
    channel[1] = wiring.channel[CRT_ROLE_Y];
    return (channel[0] != CRT_UNWIRED && channel[1] != CRT_UNWIRED) ||
           crt_fail(err, "--channels: a loopback needs both x and y");
}

bool crt_loopback_devices_open(crt_loopback_devices *devices, const crt_loopback_options *options,
                               double rate_hz, const char *channels, crt_error *err) {
    *devices = (crt_loopback_devices){.output_name = crt_device_name(options->output_device.text),
                                      .input_name = crt_device_name(options->input_device.text),
                                      .buffer_s = options->buffer_s > 0 ? options->buffer_s : usual_buffer_s};
    crt_duplex_desc desc = {
        devices->output_name.text, devices->input_name.text, rate_hz, devices->buffer_s, {0}};
    if (!choose_channels(channels, desc.input_channel, err))
        return false;
    devices->duplex = crt_duplex_open(&desc, err);
    if (!devices->duplex)
        return false;
    crt_stream_format output = crt_duplex_output_format(devices->duplex);
    devices->rate_hz = output.rate_hz;
    note_rate("output", desc.output_name, rate_hz, output);
    note_rate("input", desc.input_name, output.rate_hz, crt_duplex_input_format(devices->duplex));
    return true;
}

void crt_loopback_devices_close(crt_loopback_devices *devices) {
    crt_duplex_close(devices->duplex);
}

bool crt_loopback_devices_play(crt_loopback_devices *devices, const char *what, const float *frames,
                               size_t frame_count, crt_clip *heard, crt_error *err) {
    crt_say("%s is LOUD: turn down speakers and take off headphones. Ctrl-C stops it", what);
    if (crt_is_terminal(stderr))
        crt_clock_sleep(time_to_react_s);
    crt_round_trip trip = {.sent = frames,
                           .sent_frames = frame_count,
                           .tail_s = 2 * devices->buffer_s + longest_delay_s,
                           .show_progress = crt_progress_show};
    bool played = crt_duplex_run(devices->duplex, &trip, err);
    crt_progress_clear();
    *heard = (crt_clip){crt_duplex_input_format(devices->duplex).rate_hz, trip.heard};
    if (played && trip.missed_buffers > 0)
        crt_say("this computer fell behind the devices %lld time%s; a longer --buffer may cure its dropouts",
                (long long)trip.missed_buffers, crt_plural(trip.missed_buffers));
    return played;
}
