#include "app/shared/sound_names.h"

#include "app/shared/destination.h"
#include "base/text.h"
#include "platform/output_file.h"

#include <string.h>

static bool choose_format(const crt_request *request, const char *files, crt_sound_format *format,
                          crt_error *err) {
    const char *name = request->output.text;
    bool is_wav = crt_has_extension(name, ".wav"), is_flac = crt_has_extension(name, ".flac");
    *format = is_flac ? CRT_SOUND_FLAC : CRT_SOUND_WAV;
    if (request->raw == CRT_NOT_RAW)
        return is_wav || is_flac || crt_output_is_stream(name) ||
               crt_fail(err, "%s: unknown format; expected %s, - for standard output, or --raw samples", name,
                        files);
    *format = request->raw == CRT_RAW_F32LE ? CRT_SOUND_F32LE : CRT_SOUND_S16LE;
    return !(is_wav || is_flac) ||
           crt_fail(err, "%s: --raw writes no header, so it needs another name", name);
}

bool crt_sound_output_check(const crt_request *request, const char *files, crt_sound_format *format,
                            crt_error *err) {
    const char *name = request->output.text;
    if (strcmp(name, "-") == 0 && crt_is_terminal(stdout))
        return crt_fail(err, "standard output is a terminal; pipe it to a program, or name a file with -o");
    return choose_format(request, files, format, err) && crt_destination_check(name, request, err);
}

crt_text crt_device_name(const char *typed) {
    crt_text full;
    bool is_whole = crt_names_device(typed);
    snprintf(full.text, sizeof full.text, "%s%s", is_whole ? "" : *typed ? "device:" : "device", typed);
    return full;
}
