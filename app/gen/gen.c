/* `crtscope gen`: a scene as sound, in a file, a pipe or a sound card, or as a laser show. */
#include "app/gen/gen.h"

#include "app/shared/advice.h"
#include "app/shared/destination.h"
#include "app/shared/input.h"
#include "app/shared/message.h"
#include "app/shared/scene_defaults.h"
#include "app/shared/sound_names.h"
#include "app/shared/source_name.h"
#include "base/numeric.h"
#include "base/text.h"
#include "capture/ilda/ilda.h"
#include "capture/sound_writer.h"
#include "generator/scene_source.h"
#include "platform/output_file.h"

#include <errno.h>

enum { BLOCK_SAMPLES = 32768 };

static bool check_ilda_output(const crt_request *request, crt_error *err) {
    const char *name = request->output.text;
    const char *unsuited = request->endless              ? "--endless"
                           : request->raw != CRT_NOT_RAW ? "--raw"
                           : request->channels.text[0]   ? "--channels"
                           : request->compensate.text[0] ? "--compensate"
                                                         : NULL;
    return unsuited ? crt_fail(err, "%s: %s applies to sound, not to an ILDA file", name, unsuited)
                    : crt_destination_check(name, request, err);
}

static bool check_destination(const crt_request *request, crt_sound_format *format, crt_error *err) {
    const char *name = request->output.text;
    if (request->play == (name[0] != '\0'))
        return crt_fail(err,
                        "gen needs either --play, or -o with x.wav, x.flac, x.ild or - for standard output");
    if (request->endless && request->duration_s > 0)
        return crt_fail(err, "--endless and --duration cannot both apply");
    if (request->play)
        return request->raw == CRT_NOT_RAW || crt_fail(err, "--raw applies to -o, not to --play");
    if (request->device.text[0])
        return crt_fail(err, "--device applies to --play, not to -o");
    if (crt_names_ilda(name))
        return check_ilda_output(request, err);
    if (request->endless && !crt_output_is_stream(name))
        return crt_fail(err, "%s: --endless would fill the disk; it is for --play and pipes", name);
    return crt_sound_output_check(request, "x.wav, x.flac, x.ild", format, err);
}

static bool write_sound(crt_source *source, int64_t frame_count, const crt_request *request,
                        crt_sound_format format, crt_error *err) {
    crt_sound_desc desc = {request->output.text, format, source->rate_hz, source->channel_count,
                           request->endless ? CRT_UNKNOWN_LENGTH : frame_count};
    crt_sound_writer *writer = crt_sound_writer_open(&desc, err);
    if (!writer)
        return false;
    float block[BLOCK_SAMPLES];
    int64_t block_frames = BLOCK_SAMPLES / source->channel_count;
    bool going = true, reader_left = false;
    for (int64_t done = 0; going && done < frame_count; done += block_frames) {
        size_t count = (size_t)CRT_MIN(block_frames, frame_count - done);
        going = source->read(source, block, count, err) >= 0;
        if (going && !crt_sound_writer_write(writer, block, count, err)) {
            reader_left = errno == EPIPE;
            going = false;
        }
        crt_progress_show("writing", (double)done / source->rate_hz,
                          request->endless ? 0 : (double)frame_count / source->rate_hz);
    }
    crt_progress_clear();
    /* An endless stream has no other way to end. */
    return crt_sound_writer_close(writer, going, err) || (request->endless && reader_left);
}

static void report_refresh(crt_source *source) {
    crt_tracer_report report = crt_scene_get_report(source);
    crt_short_text fastest = {""};
    if (report.fastest_hz > 1.01 * report.slowest_hz)
        snprintf(fastest.text, sizeof fastest.text, " to %.4g", report.fastest_hz);
    if (report.slowest_hz > 0)
        crt_say("%s: %.4g%s redraws a second; %zu stroke%s, drawn in %.0f%% of the time", source->name,
                report.slowest_hz, fastest.text, report.most_strokes, crt_plural(report.most_strokes),
                100 * report.drawing_share);
    crt_say("%s", source->notice.text);
}

static bool generate(crt_source *source, const crt_request *request, crt_sound_format format,
                     crt_error *err) {
    double duration_s = request->duration_s > 0 ? request->duration_s : CRT_ENDLESS_DURATION_S;
    int64_t first = llround(request->start_s * source->rate_hz);
    int64_t count =
        request->endless ? INT64_MAX / 2 : llround((request->start_s + duration_s) * source->rate_hz) - first;
    if (count == 0)
        return crt_fail(err, "no sample falls in so short a span; raise --duration or --rate");
    if (source->seek(source, first, err) < 0)
        return false;
    if (request->play) {
        report_refresh(source);
        return crt_gen_play(source, count, request, err);
    }
    bool written = crt_names_ilda(request->output.text)
                       ? crt_gen_write_ilda(source, first, count, request, err)
                       : write_sound(source, count, request, format, err);
    if (written)
        report_refresh(source);
    return written;
}

bool crt_gen_run(const crt_request *request, crt_error *err) {
    crt_sound_format format = CRT_SOUND_WAV;
    if (crt_source_form_of(request->source) != CRT_FORM_SCENE)
        return crt_refuse_as_scene(request->source, err);
    if (!check_destination(request, &format, err))
        return false;
    crt_request adjusted = *request;
    if (request->play)
        crt_scene_suit(&adjusted, CRT_TO_SOUND_CARD);
    if (request->play && request->rate_hz == 0)
        adjusted.rate_hz = crt_gen_device_rate_hz(request);
    double scale;
    crt_source *source = crt_scene_output_open(&adjusted, &scale, err);
    if (!source)
        return false;
    if (scale < 1)
        crt_say(
            "the picture is %.1f%% of its size, to leave the corrections room; a lower --level avoids that",
            100 * scale);
    bool done = generate(source, request, format, err);
    source->close(source);
    return done;
}
