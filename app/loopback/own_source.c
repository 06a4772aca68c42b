#include "app/loopback/own_source.h"

#include "app/loopback/devices.h"
#include "app/loopback/report.h"
#include "app/measure/compare.h"
#include "app/measure/measurement.h"
#include "app/shared/scene_defaults.h"
#include "app/shared/source_name.h"

#include <stdlib.h>

static const double longest_s = 120; /* What is sent and what returns are both held in memory. */

static bool read_source(const crt_request *request, crt_clip *sent, crt_error *err) {
    const char *name = request->second_source;
    return crt_clip_read(name, request, longest_s + 1, sent, err) &&
           ((double)crt_clip_frames(sent) <= longest_s * sent->rate_hz ||
            crt_fail(err, "%s: a loopback plays %g s at most; choose a span with --start and --duration",
                     name, longest_s));
}

/* A scene is made at the rate that the output takes. Anything else has its own, which the output must take.
 */
static bool prepare(const crt_request *request, crt_loopback_devices *devices, crt_clip *sent,
                    crt_error *err) {
    if (crt_source_form_of(request->second_source) == CRT_FORM_SCENE) {
        crt_request scene = *request;
        crt_scene_suit(&scene, CRT_TO_SOUND_CARD);
        if (!crt_loopback_devices_open(devices, &request->loopback, request->rate_hz, "", err))
            return false;
        scene.rate_hz = devices->rate_hz;
        return read_source(&scene, sent, err);
    }
    return read_source(request, sent, err) &&
           crt_loopback_devices_open(devices, &request->loopback, sent->rate_hz, "", err) &&
           (devices->rate_hz == sent->rate_hz ||
            crt_fail(err, "%s cannot be played unchanged; resample it to %g Hz", request->second_source,
                     devices->rate_hz));
}

static bool compare(const crt_request *request, const crt_clip *sent, const crt_clip *heard,
                    const char *input_name, bool *passed, crt_error *err) {
    crt_memory_source reference, captured;
    crt_wired_source wired[2] = {crt_clip_source_start(&reference, sent, request->second_source),
                                 crt_clip_source_start(&captured, heard, input_name)};
    const char *picture = request->output.text[0] ? request->output.text : NULL;
    cJSON *json = request->json ? cJSON_CreateObject() : NULL;
    if (!crt_compare_sources(&wired[0], &wired[1], request, picture, json, passed, err)) {
        cJSON_Delete(json);
        return false;
    }
    if (!request->json) {
        crt_report_print_cover();
        return true;
    }
    cJSON_AddStringToObject(json, "covers", CRT_COMBINED_PATH);
    return crt_json_print(json, err);
}

static bool save_junit(const crt_request *request, bool passed, crt_error *err) {
    crt_verdict verdict = {
        .checks = {{.name = "Picture",
                    .outcome = passed ? CRT_PASSED : CRT_FAILED,
                    .finding = "What returned is not what was sent",
                    .effect = "The two beam paths differ by more than the limits.",
                    .remedy = "Run crtscope loopback run without a SOURCE, to find the cause."}},
        .count = 1};
    return crt_junit_save(request->loopback.junit.text, request->second_source, &verdict, err);
}

bool crt_loopback_run_source(const crt_request *request, bool *passed, crt_error *err) {
    crt_loopback_devices devices = {0};
    crt_clip sent = {0}, heard = {0};
    bool done = prepare(request, &devices, &sent, err) &&
                crt_loopback_devices_play(&devices, request->second_source, sent.samples.items,
                                          crt_clip_frames(&sent), &heard, err);
    crt_loopback_devices_close(&devices);
    done = done && compare(request, &sent, &heard, devices.input_name.text, passed, err) &&
           (!request->loopback.junit.text[0] || save_junit(request, *passed, err));
    free(sent.samples.items);
    free(heard.samples.items);
    return done;
}
