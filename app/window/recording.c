#include "app/window/recording.h"

#include "app/window/new_file.h"
#include "base/text.h"
#include "platform/output_file.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

bool crt_recording_check(const char *name, crt_error *err) {
    if (!crt_has_extension(name, ".wav"))
        return crt_fail(err, "--record: %s should end in .wav", name);
    if (access(name, F_OK) == 0)
        return crt_fail(err, "--record: %s exists, and a recording never replaces a file", name);
    return crt_output_check(name, err);
}

bool crt_recording_start(crt_recording *recording, const char *name, crt_source_kind kind, double rate_hz,
                         int channel_count, crt_error *err) {
    if (kind != CRT_SOURCE_LIVE && kind != CRT_SOURCE_PIPE)
        return crt_fail(err, "only a device, the monitor or a pipe can be recorded");
    snprintf(recording->name.text, sizeof recording->name.text, "%s", name);
    if (!name[0] && !crt_new_file_reserve(".wav", &recording->name, err))
        return false;
    FILE *file = fopen(recording->name.text, name[0] ? "wbx" : "wb");
    if (!file)
        return crt_fail(err, "cannot write %s: %s", recording->name.text, strerror(errno));
    recording->recorder = crt_recorder_start(file, rate_hz, channel_count, err);
    if (!recording->recorder)
        remove(recording->name.text);
    return recording->recorder || crt_fail_in(err, "cannot write %s", recording->name.text);
}

bool crt_recording_stop(crt_recording *recording, crt_error *outcome) {
    crt_recorder_status status = crt_recorder_finish(recording->recorder);
    recording->recorder = NULL;
    const char *name = recording->name.text;
    if (status.failure.text[0])
        return crt_fail(outcome, "%s stops after %.1f s: %s", name, status.written_s, status.failure.text);
    if (status.lost_s > 0)
        return crt_fail(outcome, "%s lacks %.3g s, since the disk could not keep up", name, status.lost_s);
    crt_error_set(outcome, "recorded %.1f s to %s", status.written_s, name);
    return true;
}
