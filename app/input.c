#include "app/input.h"

#include "generator/scene.h"

#include <string.h>

static crt_source *open_source(const char *name, const crt_request *request, int channel_count,
                               crt_error *err) {
    if (strncmp(name, CRT_SCENE_PREFIX, strlen(CRT_SCENE_PREFIX)) != 0) {
        crt_capture_options options = {request->raw, request->rate_hz, channel_count};
        return crt_capture_open(name, &options, err);
    }
    if (request->raw != CRT_NOT_RAW) {
        crt_error_set(err, "%s: --raw applies to files and standard input, not to a scene", name);
        return NULL;
    }
    return crt_scene_open(name + strlen(CRT_SCENE_PREFIX), request->rate_hz, err);
}

bool crt_wired_source_open(const char *name, const crt_request *request, crt_wired_source *input,
                           crt_error *err) {
    *input = (crt_wired_source){0};
    crt_wiring wiring = {0};
    bool listed = request->channels.text[0] != '\0';
    if (listed && !crt_wiring_parse(request->channels.text, &wiring, err))
        return crt_fail_in(err, "--channels");
    crt_source *source = open_source(name, request, wiring.listed_count, err);
    if (!source)
        return false;
    if (request->rate_hz > 0 && request->rate_hz != source->rate_hz && !crt_source_is_endless(source)) {
        crt_error_set(err, "%s has its own rate, %g Hz; --rate is for raw input, devices and scenes",
                      source->name, source->rate_hz);
        source->close(source);
        return false;
    }
    if (!listed)
        wiring = crt_wiring_default(source->channel_count);
    if (!listed && source->channel_count > 3)
        crt_error_set(&input->remark, "%s: showing the first two of its %d channels; --channels picks others",
                      source->name, source->channel_count);
    input->source = source;
    input->signal = (crt_signal){source->rate_hz, source->channel_count, wiring};
    return true;
}
