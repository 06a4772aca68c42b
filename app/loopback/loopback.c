#include "app/loopback/loopback.h"

#include "app/loopback/action.h"
#include "app/loopback/devices.h"
#include "app/loopback/own_source.h"
#include "app/loopback/report.h"
#include "app/measure/measurement.h"
#include "app/shared/message.h"
#include "app/shared/profile_file.h"
#include "app/shared/sound_names.h"
#include "loopback/stimulus.h"

#include <math.h>
#include <stdlib.h>

static const double usual_rate_hz = 48000;

static bool write_stimulus(const crt_request *request, crt_error *err) {
    crt_sound_desc desc = {.name = request->output.text,
                           .rate_hz = request->rate_hz > 0 ? request->rate_hz : usual_rate_hz,
                           .channel_count = 2};
    if (!desc.name[0])
        return crt_fail(err, "loopback stimulus needs -o with x.wav, x.flac or - for standard output");
    if (!crt_sound_output_check(request, "x.wav, x.flac", &desc.format, err))
        return false;
    size_t count = 0;
    float *frames = crt_stimulus_make(desc.rate_hz, &count, err);
    desc.length_frames = (int64_t)count;
    crt_sound_writer *writer = frames ? crt_sound_writer_open(&desc, err) : NULL;
    bool written =
        writer && crt_sound_writer_close(writer, crt_sound_writer_write(writer, frames, count, err), err);
    free(frames);
    return written;
}

static bool record_stimulus(const crt_request *request, crt_clip *heard, crt_text *subject, crt_error *err) {
    crt_loopback_devices devices;
    size_t count = 0;
    float *frames =
        crt_loopback_devices_open(&devices, &request->loopback, request->rate_hz, request->channels.text, err)
            ? crt_stimulus_make(devices.rate_hz, &count, err)
            : NULL;
    bool recorded = frames && crt_loopback_devices_play(&devices, "the stimulus", frames, count, heard, err);
    const char *output = request->loopback.output_device.text, *input = request->loopback.input_device.text;
    snprintf(subject->text, sizeof subject->text, "%s → %s", *output ? output : "default output",
             *input ? input : "default input");
    crt_loopback_devices_close(&devices);
    free(frames);
    return recorded;
}

/* The results are printed first, so that a file that cannot be written does not cost the measurement. */
static bool publish(const crt_path_report *report, const crt_request *request, crt_error *err) {
    const crt_loopback_options *options = &request->loopback;
    const char *junit = options->junit.text, *page = options->report.text,
               *profile = options->save_profile.text;
    if (!request->json)
        crt_report_print(report);
    else if (!crt_report_print_json(report, err))
        return false;
    bool printed = crt_results_flush(err);
    return (!junit[0] || crt_junit_save(junit, report->subject.text, &report->verdict, err)) &&
           (!page[0] || crt_report_save_html(page, report, err)) &&
           (!profile[0] || crt_profile_save(profile, &report->path, err)) && printed;
}

static bool analyse(const crt_clip *heard, crt_path_report *report, crt_error *err) {
    free(report->path.dropouts.items);
    return crt_loopback_analyse(heard->samples.items, crt_clip_frames(heard), heard->rate_hz, &report->path,
                                &report->card, err) ||
           crt_fail_in(err, "%s", report->subject.text);
}

/* A file is searched to its end. Anything else may never end, and gets one stretch. */
static bool search(const crt_wired_source *input, const crt_request *request, crt_clip *heard,
                   crt_path_report *report, crt_error *err) {
    crt_source *source = input->source;
    crt_path *path = &report->path;
    double span_s = crt_measured_duration_s(request, crt_source_is_endless(source));
    for (double passed_s = 0;;) {
        if (!crt_clip_fill(heard, input, fmin(span_s - passed_s, CRT_LONGEST_RECORDING_S), err) ||
            !analyse(heard, report, err))
            return false;
        if (source->kind != CRT_SOURCE_FILE ||
            crt_search_is_over(path, crt_clip_frames(heard), source->rate_hz)) {
            crt_path_delay(path, passed_s);
            return true;
        }
        passed_s += CRT_SEARCH_STRIDE_S;
        crt_progress_show("searching", passed_s,
                          fmin(span_s, (double)source->length_frames / source->rate_hz - request->start_s));
        if (source->seek(source, llround((request->start_s + passed_s) * source->rate_hz), err) < 0)
            return false;
    }
}

static bool analyse_source(const crt_request *request, crt_clip *heard, crt_path_report *report,
                           crt_error *err) {
    crt_wired_source input;
    snprintf(report->subject.text, sizeof report->subject.text, "%s", request->second_source);
    if (!crt_measured_source_open(request->second_source, request, &input, err))
        return false;
    bool done = search(&input, request, heard, report, err);
    crt_progress_clear();
    crt_measured_source_close(&input);
    return done;
}

static bool measure(const crt_request *request, bool *passed, crt_error *err) {
    crt_path_report report = {0};
    crt_clip heard = {0};
    bool done = request->second_source
                    ? analyse_source(request, &heard, &report, err)
                    : record_stimulus(request, &heard, &report.subject, err) && analyse(&heard, &report, err);
    free(heard.samples.items);
    if (done) {
        report.verdict = crt_verdict_reach(&report.path, &request->loopback.limits);
        *passed = crt_verdict_count(&report.verdict, CRT_FAILED) == 0;
        done = publish(&report, request, err);
    }
    free(report.path.dropouts.items);
    return done;
}

bool crt_loopback_judge(const crt_request *request, bool *passed, crt_error *err) {
    crt_loopback_action action;
    if (!crt_loopback_action_choose(request, &action, err))
        return false;
    if (action == CRT_WRITE_STIMULUS)
        return write_stimulus(request, err);
    return action == CRT_RUN_SOURCE ? crt_loopback_run_source(request, passed, err)
                                    : measure(request, passed, err);
}
