#include "app/shared/input.h"

#include "app/shared/advice.h"
#include "app/shared/profile_file.h"
#include "app/shared/scene_defaults.h"
#include "app/shared/source_name.h"
#include "capture/ilda/ilda.h"
#include "generator/scene.h"
#include "generator/scene_source.h"
#include "loopback/path_filter.h"

#include <string.h>

/* All zero without --channels. */
static bool parse_wiring(const crt_request *request, crt_wiring *wiring, crt_error *err) {
    *wiring = (crt_wiring){0};
    return !request->channels.text[0] || crt_wiring_parse(request->channels.text, wiring, err) ||
           crt_fail_in(err, "--channels");
}

static bool has_colour(const crt_wiring *wiring) {
    const int *channel = wiring->channel;
    return wiring->listed_count > 0 &&
           (channel[CRT_ROLE_RED] >= 0 || channel[CRT_ROLE_GREEN] >= 0 || channel[CRT_ROLE_BLUE] >= 0);
}

static bool compares_ilda(const crt_request *request) {
    return request->second_source && (crt_source_form_of(request->source) == CRT_FORM_ILDA ||
                                      crt_source_form_of(request->second_source) == CRT_FORM_ILDA);
}

/* A projector has no other way to be fed than ILDA's, so a scene on one is what its ILDA file would be. */
static crt_request suited_to_scene(const char *name, const crt_request *request, bool on_projector) {
    crt_request suited = *request;
    const crt_scene *scene = crt_scene_find(name, NULL);
    if (on_projector && !suited.channels.text[0])
        suited.channels = (crt_text){CRT_ILDA_CHANNELS};
    if (on_projector && suited.rate_hz == 0)
        suited.rate_hz = CRT_ILDA_RATE_HZ;
    crt_wiring wiring;
    if (on_projector || (parse_wiring(&suited, &wiring, NULL) && has_colour(&wiring)))
        crt_scene_suit(&suited, CRT_TO_MIRRORS);
    if (scene && crt_scene_takes(scene, crt_params_find(crt_scene_table, "yaw")))
        crt_scene_suit(&suited, CRT_SHOWS_SOLID);
    return suited;
}

/* A scene makes the channels that are listed. A preview has two more, which carry the output's X and Y. */
static crt_source *open_scene(const char *name, const crt_request *request, crt_wiring wiring,
                              bool for_output, crt_error *err) {
    if (wiring.listed_count == 0)
        wiring = crt_wiring_default(2);
    const int *channel = wiring.channel;
    int count = wiring.listed_count, x = channel[CRT_ROLE_X], y = channel[CRT_ROLE_Y],
        z = channel[CRT_ROLE_Z];
    crt_scene_layout output = {count, .channel = {CRT_UNWIRED, CRT_UNWIRED, CRT_UNWIRED, x, y, z}};
    crt_scene_layout preview = {count + 2, .channel = {x, y, z, count, count + 1, CRT_UNWIRED}};
    crt_scene_layout layout = for_output ? output : preview;
    layout.has_colour = has_colour(&wiring);
    memcpy(layout.colour_channel, channel + CRT_ROLE_RED, sizeof layout.colour_channel);
    if (layout.channel_count > CRT_MAX_CHANNELS) {
        crt_error_set(err, "--channels: a scene's preview has at most %d", CRT_MAX_CHANNELS - 2);
        return NULL;
    }
    return crt_scene_open(&(crt_scene_desc){name, request->rate_hz, layout, &request->scene}, err);
}

static crt_source *open_source(const char *name, const crt_request *request, crt_wiring wiring,
                               crt_error *err) {
    if (crt_source_form_of(name) != CRT_FORM_SCENE) {
        crt_capture_options options = {request->raw, request->rate_hz, wiring.listed_count};
        crt_source *source = crt_capture_open(name, &options, err);
        if (!source)
            crt_advise_on_source(name, err);
        return source;
    }
    if (request->raw != CRT_NOT_RAW) {
        crt_error_set(err, "%s: --raw applies to files and standard input, not to a scene", name);
        return NULL;
    }
    return open_scene(name, request, wiring, false, err);
}

bool crt_wired_source_open(const char *name, const crt_request *request, crt_wired_source *input,
                           crt_error *err) {
    bool is_scene = crt_source_form_of(name) == CRT_FORM_SCENE;
    const crt_request suited =
        is_scene ? suited_to_scene(name, request, request->settings.colour_beam || compares_ilda(request))
                 : *request;
    request = &suited;
    *input = (crt_wired_source){.scene = request->scene};
    crt_wiring wiring;
    if (!parse_wiring(request, &wiring, err))
        return false;
    crt_profile profile;
    if (request->profile.text[0] && !crt_profile_load(request->profile.text, &profile, err))
        return crt_fail_in(err, "--profile");
    bool listed = wiring.listed_count > 0;
    crt_source *source = open_source(name, request, wiring, err);
    if (!source)
        return false;
    if (request->rate_hz > 0 && request->rate_hz != source->rate_hz && !crt_source_is_endless(source)) {
        crt_error_set(err,
                      "%s has its own rate, %g Hz; --rate is for raw input, devices, scenes, ILDA and tables "
                      "with no times",
                      source->name, source->rate_hz);
        source->close(source);
        return false;
    }
    input->is_ilda = crt_source_is_ilda(source);
    if (input->is_ilda && !listed)
        listed = crt_wiring_parse(CRT_ILDA_CHANNELS, &wiring, NULL);
    int own_count = source->channel_count - (is_scene ? 2 : 0);
    input->table = crt_table_kind_of(source);
    int most_wired = input->table == CRT_TABLE_WAVES ? 2 : 3; /* A scope's third channel is no Z. */
    if (!listed)
        wiring = crt_wiring_default(own_count > most_wired ? 2 : own_count);
    for (int side = 0; side < 2; side++) {
        int axis = wiring.channel[side] == CRT_UNWIRED ? !side : side;
        input->heard[side] = is_scene ? own_count + axis : wiring.channel[axis];
    }
    if (!listed && own_count > most_wired)
        crt_error_set(&input->remark, "%s: showing the first two of its %d channels; --channels picks others",
                      source->name, source->channel_count);
    input->signal =
        (crt_signal){.rate_hz = source->rate_hz, .channel_count = source->channel_count, .wiring = wiring};
    input->source =
        request->profile.text[0] ? crt_path_preview(source, wiring.channel, &profile, err) : source;
    return input->source != NULL;
}

crt_source *crt_scene_output_open(const crt_request *request, double *scale, crt_error *err) {
    const crt_request suited =
        suited_to_scene(request->source, request, crt_names_ilda(request->output.text));
    request = &suited;
    crt_wiring wiring;
    crt_profile profile;
    bool compensated = request->compensate.text[0] != '\0';
    *scale = 1;
    if (compensated && !crt_profile_load(request->compensate.text, &profile, err)) {
        crt_error_place(err, "--compensate");
        return NULL;
    }
    crt_source *source =
        parse_wiring(request, &wiring, err) ? open_scene(request->source, request, wiring, true, err) : NULL;
    if (!source || !compensated)
        return source;
    return crt_path_compensate(source, (wiring.listed_count ? wiring : crt_wiring_default(2)).channel,
                               &profile, scale, err);
}

bool crt_note_scene_flag(crt_request *request, const char *key, crt_error *err) {
    const crt_param *row = crt_params_find(crt_scene_table, key);
    crt_scene_options *options = &request->scene;
    request->chosen.scene_rows[row - crt_scene_table] = true;
    options->frozen |= strcmp(row->key, "hold") == 0;
    const char *name = request->second_source && crt_source_form_of(request->source) != CRT_FORM_SCENE
                           ? request->second_source
                           : request->source;
    if (crt_source_form_of(name) != CRT_FORM_SCENE)
        return crt_fail(err, "--%s applies to scenes, and '%s' is not one; see crtscope list scenes", key,
                        name);
    const crt_scene *scene = crt_scene_find(name, err);
    if (!scene)
        return false;
    if (!crt_scene_takes(scene, row))
        return crt_fail(err, "--%s does not apply to %s; see crtscope list scenes", key, name);
    return options->tracer.refresh_hz == 0 || options->tracer.speed == 0 ||
           crt_fail(err, "--refresh and --beam-speed cannot both apply: each follows from the other");
}

bool crt_refuse_past_end(const crt_source *source, const char *flag, double time_s, double length_s,
                         crt_error *err) {
    if (length_s == 0)
        return crt_fail(err, "%s holds no samples", source->name);
    return crt_fail(err, "%s %.10g s is past the end of %s, which lasts %.10g s", flag, time_s, source->name,
                    length_s);
}
