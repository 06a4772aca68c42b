/* `crtscope compare`: is this the picture that was meant? */
#include "app/measure/compare.h"

#include "app/measure/compare_picture.h"
#include "app/measure/compare_report.h"
#include "app/measure/measurement.h"
#include "app/shared/destination.h"
#include "app/shared/source_name.h"
#include "base/text.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define LIMIT(...) CRT_LIMIT_OPTION(crt_compare_limits, __VA_ARGS__)

// clang-format off
const crt_option_table crt_compare_limit_options = {(const crt_param[]){
    LIMIT("tolerance", rms, "2%", "The RMS distance allowed between the paths, of full scale", .max = 1000),
    LIMIT("worst-tolerance", worst, "20%", "The distance allowed at any instant", .max = 1000),
    LIMIT("light-tolerance", light, "10%", "The share of the light that may fall elsewhere", .max = 1),
    LIMIT("gain-tolerance", gain_db, "0.5dB", "The gain error allowed on each axis", .max = 100, .unit = "dB"),
    {0}}, offsetof(crt_request, compare)};

const crt_option_table crt_compare_options = {(const crt_param[]){
    {.key = "captured-channels", .offset = offsetof(crt_request, captured_channels), .initial = "", .kind = CRT_TEXT,
     .help = "The capture's channels, where they differ from --channels"},
    {.key = "search", .offset = offsetof(crt_request, search_s), .initial = "", .unit = "s", .min = 0.6, .max = 60,
     .help = "How far apart the two may start, not counting silence; default 5 s"},
    {0}}, 0};
// clang-format on

static const double default_search_s = 5;

/* How long a live capture is given to begin. */
static const double live_wait_s = 10;

static crt_compare_desc describe(const crt_wired_source *reference, const crt_wired_source *captured,
                                 const crt_request *request) {
    bool endless = crt_source_is_endless(captured->source);
    double search_s = request->search_s > 0 ? request->search_s : default_search_s;
    double duration_s = crt_measured_duration_s(request, endless && crt_source_is_endless(reference->source));
    double captured_s = endless ? duration_s + live_wait_s : INFINITY;
    return (crt_compare_desc){{reference->source, reference->signal.wiring, duration_s},
                              {captured->source, captured->signal.wiring, captured_s},
                              .search_s = search_s};
}

bool crt_compare_sources(const crt_wired_source *reference, const crt_wired_source *captured,
                         const crt_request *request, const char *picture, cJSON *json, bool *passed,
                         crt_error *err) {
    crt_compare_desc desc = describe(reference, captured, request);
    crt_exposure exposures[2] = {0};
    desc.pictures = picture ? exposures : NULL;
    crt_comparison result;
    bool done = (!picture || (crt_exposure_create(&exposures[0], CRT_COMPARE_PICTURE_SIDE, err) &&
                              crt_exposure_create(&exposures[1], CRT_COMPARE_PICTURE_SIDE, err))) &&
                crt_compare(&desc, &result, err);
    if (done) {
        crt_compare_report report = crt_compare_report_make(&result, &request->compare, request->start_s);
        *passed = report.failure_count == 0;
        done = !picture || crt_compare_picture_write(picture, exposures, &report, err);
        if (done && json)
            crt_compare_report_add(&report, json);
        else if (done)
            crt_compare_report_print(&report);
    }
    free(exposures[0].cells);
    free(exposures[1].cells);
    return done;
}

/* --raw and --rate go to the sources that can take them. A scene is by default traced at the other's rate. */
static bool open_side(const crt_request *request, bool is_capture, double other_rate_hz,
                      crt_wired_source *input, crt_error *err) {
    const char *name = is_capture ? request->second_source : request->source;
    crt_source_form form = crt_source_form_of(name);
    bool endless = form == CRT_FORM_SCENE || form == CRT_FORM_DEVICE;
    crt_request own = *request;
    if (is_capture && request->captured_channels.text[0])
        own.channels = request->captured_channels;
    if (endless || crt_has_extension(name, ".wav") || crt_has_extension(name, ".flac"))
        own.raw = CRT_NOT_RAW;
    if (own.raw == CRT_NOT_RAW && (form == CRT_FORM_OTHER_FILE || form == CRT_FORM_STANDARD_INPUT))
        own.rate_hz = 0;
    if (form == CRT_FORM_SCENE && own.rate_hz == 0)
        own.rate_hz = other_rate_hz;
    return crt_measured_source_open(name, &own, input, err);
}

static bool check_names(const crt_request *request, crt_error *err) {
    const char *picture = request->output.text;
    if (strcmp(request->source, "-") == 0 && strcmp(request->second_source, "-") == 0)
        return crt_fail(err, "only one of the two sources can be standard input");
    if (picture[0] && !crt_has_extension(picture, ".png"))
        return crt_fail(err, "%s: unknown format; compare writes x.png", picture);
    return !picture[0] || crt_destination_check(picture, request, err);
}

bool crt_compare_judge(const crt_request *request, bool *passed, crt_error *err) {
    crt_wired_source inputs[2];
    bool first = crt_source_form_of(request->source) == CRT_FORM_SCENE;
    if (!check_names(request, err) || !open_side(request, first, 0, &inputs[first], err))
        return false;
    bool done = open_side(request, !first, inputs[first].source->rate_hz, &inputs[!first], err);
    if (done) {
        cJSON *json = request->json ? cJSON_CreateObject() : NULL;
        const char *picture = request->output.text[0] ? request->output.text : NULL;
        done = crt_compare_sources(&inputs[0], &inputs[1], request, picture, json, passed, err);
        if (done && request->json)
            done = crt_json_print(json, err);
        else
            cJSON_Delete(json);
        crt_measured_source_close(&inputs[!first]);
    }
    crt_measured_source_close(&inputs[first]);
    return done;
}
