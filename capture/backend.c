#include "capture/backend.h"

#include "base/memory.h"
#include "base/numeric.h"
#include "base/quantity.h"

static const double MAX_RATE_HZ = 2e9;

int64_t crt_source_skip(crt_source *source, int64_t position, int64_t frame, crt_error *err) {
    float discarded[8192];
    int64_t block = (int64_t)CRT_COUNT(discarded) / source->channel_count;
    if (frame < position) {
        crt_error_set(err, "can only move forward");
        return crt_source_failed(source, err);
    }
    while (position < frame) {
        int64_t got = source->read(source, discarded, CRT_MIN(block, frame - position), err);
        if (got <= 0)
            return got < 0 ? -1 : position;
        position += got;
    }
    return position;
}

void crt_source_note_truncation(crt_source *source, int64_t end_frame) {
    crt_error_set(&source->notice, "%s: truncated or damaged; its sound ends after %s", source->name,
                  crt_quantity_format((double)end_frame / source->rate_hz, "s", 4).text);
}

int64_t crt_source_found_empty(const crt_source *source, crt_error *err) {
    crt_error_set(err, "holds no samples");
    return crt_source_failed(source, err);
}

bool crt_check_format(double rate_hz, int channel_count, crt_error *err) {
    if (channel_count < 1 || channel_count > CRT_MAX_CHANNELS)
        return crt_fail(err, "has %d channels; expected 1 to %d", channel_count, CRT_MAX_CHANNELS);
    if (!(rate_hz >= 1 && rate_hz <= MAX_RATE_HZ))
        return crt_fail(err, "has a sample rate of %.10g Hz; expected 1 Hz to %s", rate_hz,
                        crt_quantity_format(MAX_RATE_HZ, "Hz", 3).text);
    return true;
}
