#include "generator/outlet.h"

#include "base/numeric.h"

#include <string.h>

static bool has_z(const crt_scene_layout *layout) {
    return layout->channel[CRT_PREVIEW_Z] >= 0 || layout->channel[CRT_OUTPUT_Z] >= 0;
}

bool crt_scene_layout_can_blank(const crt_scene_layout *layout) {
    return has_z(layout) || layout->has_colour;
}

void crt_outlet_set(crt_outlet *outlet, const crt_scene_options *options, int64_t fade_frames) {
    double angle = crt_radians(options->rotation_deg);
    double gain = options->level / (fabs(cos(angle)) + fabs(sin(angle)));
    float cosine = (float)(gain * cos(angle)), sine = (float)(gain * sin(angle)), sign[3];
    for (int axis = 0; axis < 3; axis++)
        sign[axis] = options->invert[axis] ? -1 : 1;
    outlet->old_mix = outlet->mix;
    outlet->mix = (crt_mix){{{cosine, -sine, 0, 0},
                             {sine, cosine, 0, 0},
                             {0, 0, 1, 0},
                             {sign[0] * cosine, -sign[0] * sine, 0, 0},
                             {sign[1] * sine, sign[1] * cosine, 0, 0},
                             {0, 0, sign[2], (1 - sign[2]) / 2}}};
    outlet->fade_frames = outlet->fade_left = fade_frames;
}

static float mixed(const float weights[4], crt_beam_sample sample) {
    float value = weights[0] * sample.x + weights[1] * sample.y + weights[2] * sample.z + weights[3];
    value = CRT_MIN(value, 1.0F);
    return CRT_MAX(value, -1.0F);
}

/* Z multiplies the colours where both are wired, so beside it they only blank, and do not dim. */
static void write_colours(const crt_scene_layout *layout, const crt_beam_sample *samples, float *frames,
                          size_t count) {
    bool dims = !has_z(layout);
    for (size_t i = 0; i < count; i++, frames += layout->channel_count) {
        float power = dims ? samples[i].z : (float)(samples[i].z > 0);
        const float parts[3] = {samples[i].hue.red, samples[i].hue.green, samples[i].hue.blue};
        for (int part = 0; part < 3; part++)
            if (layout->colour_channel[part] >= 0)
                frames[layout->colour_channel[part]] = power * parts[part];
    }
}

void crt_outlet_write(crt_outlet *outlet, const crt_beam_sample *samples, float *frames, size_t count) {
    size_t stride = outlet->layout.channel_count, fading = CRT_MIN(count, (size_t)outlet->fade_left);
    const crt_mix mix = outlet->mix;
    memset(frames, 0, count * stride * sizeof *frames);
    for (int signal = 0; signal < CRT_OUTLET_SIGNALS; signal++) {
        if (outlet->layout.channel[signal] < 0)
            continue;
        float *out = frames + outlet->layout.channel[signal];
        for (size_t i = 0; i < count; i++)
            out[i * stride] = mixed(mix.weights[signal], samples[i]);
        for (size_t i = 0; i < fading; i++)
            out[i * stride] += (mixed(outlet->old_mix.weights[signal], samples[i]) - out[i * stride]) *
                               (float)(outlet->fade_left - (int64_t)i) / (float)outlet->fade_frames;
    }
    if (outlet->layout.has_colour)
        write_colours(&outlet->layout, samples, frames, count);
    outlet->fade_left -= (int64_t)fading;
}
