/* `crtscope gen --play`. */
#include "app/gen/gen.h"

#include "app/shared/message.h"
#include "app/shared/sound_names.h"
#include "base/numeric.h"
#include "capture/device/speaker.h"
#include "platform/clock.h"
#include "platform/interrupt.h"

#include <string.h>
#include <strings.h>

enum { BLOCK_SAMPLES = 8192 };

static const double nap_s = 0.01, patience_s = 3, fade_out_s = 0.05;

typedef struct playback {
    crt_speaker *speaker;
    crt_text device;
    double moved_s; /* When the device last took samples. */
} playback;

double crt_gen_device_rate_hz(const crt_request *request) {
    static crt_device_info devices[CRT_MOST_DEVICES];
    crt_text name = crt_device_name(request->device.text);
    bool is_default = strcmp(name.text, "device") == 0;
    size_t count = crt_devices_list(devices, CRT_MOST_DEVICES);
    for (const crt_device_info *device = devices; device < devices + count; device++)
        if (is_default ? device->is_default_output : strcasecmp(device->source, name.text) == 0)
            return device->rate_hz;
    return 0;
}

static bool nap(const playback *self, crt_error *err) {
    crt_clock_sleep(nap_s);
    return crt_clock_now_s() - self->moved_s < patience_s ||
           crt_fail(err, "%s has stopped playing; is it still connected?", self->device.text);
}

static bool send(playback *self, const float *frames, size_t count, int channel_count, crt_error *err) {
    self->moved_s = crt_clock_now_s();
    for (size_t sent = 0; !crt_interrupted();) {
        sent += crt_speaker_write(self->speaker, frames + sent * channel_count, count - sent);
        if (sent == count)
            break;
        if (!nap(self, err))
            return false;
    }
    return true;
}

static bool drain(const playback *self, crt_error *err) {
    const crt_stream *stream = crt_speaker_stream(self->speaker);
    crt_clock_sleep(crt_speaker_latency_s(self->speaker) +
                    nap_s); /* Until the device has seen the samples. */
    while (!crt_interrupted() && (crt_stream_get_state(stream) != CRT_STREAM_RUNNING ||
                                  !isnan(crt_speaker_next_heard_s(self->speaker))))
        if (!nap(self, err))
            return false;
    if (!crt_interrupted())
        crt_clock_sleep(crt_speaker_latency_s(self->speaker) + fade_out_s);
    return true;
}

bool crt_gen_play(crt_source *source, int64_t frame_count, const crt_request *request, crt_error *err) {
    playback self = {.device = crt_device_name(request->device.text)};
    self.speaker = crt_speaker_open(
        &(crt_speaker_desc){self.device.text, source->rate_hz, source->channel_count, .gentle = true}, err);
    bool going = self.speaker && crt_stream_await_open(crt_speaker_stream(self.speaker), err);
    if (!going)
        crt_error_place(err, "%s", self.device.text);
    crt_interrupt_defer(); /* So that the sound fades out. */
    float block[BLOCK_SAMPLES];
    int64_t block_frames = BLOCK_SAMPLES / source->channel_count;
    for (int64_t done = 0; going && done < frame_count && !crt_interrupted(); done += block_frames) {
        size_t count = (size_t)CRT_MIN(block_frames, frame_count - done);
        going = source->read(source, block, count, err) >= 0 &&
                send(&self, block, count, source->channel_count, err);
        crt_progress_show("playing", (double)done / source->rate_hz,
                          request->endless ? 0 : (double)frame_count / source->rate_hz);
    }
    going = going && drain(&self, err);
    crt_progress_clear();
    crt_speaker_close(self.speaker);
    return going;
}
