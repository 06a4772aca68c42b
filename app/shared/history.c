#include "app/shared/history.h"

#include "base/memory.h"
#include "base/numeric.h"

#include <string.h>

static const double KEPT_S = 25, LEAST_FRAMES = 256, MOST_SAMPLES = 1 << 21;

bool crt_history_create(crt_history *history, double rate_hz, int channel_count, crt_error *err) {
    size_t kept = (size_t)CRT_CLAMP(KEPT_S * rate_hz, LEAST_FRAMES, MOST_SAMPLES / channel_count);
    *history = (crt_history){.channel_count = channel_count, .kept_frames = kept};
    history->samples = crt_allocate(2 * kept * channel_count, sizeof(float), err);
    return history->samples != NULL;
}

float *crt_history_room(crt_history *history, size_t *capacity) {
    int64_t kept = (int64_t)history->kept_frames;
    if (history->end - history->first == 2 * kept) {
        memcpy(history->samples, crt_history_at(history, history->end - kept),
               history->kept_frames * history->channel_count * sizeof(float));
        history->first = history->end - kept;
    }
    size_t held = history->end - history->first;
    *capacity = 2 * history->kept_frames - held;
    return history->samples + held * history->channel_count;
}

void crt_history_add(crt_history *history, int64_t first, const float *frames, size_t count) {
    if (first != history->end)
        history->first = history->end = first;
    for (size_t done = 0, room; done < count; done += room) {
        float *place = crt_history_room(history, &room);
        room = CRT_MIN(room, count - done);
        memcpy(place, frames + done * history->channel_count, room * history->channel_count * sizeof(float));
        history->end += (int64_t)room;
    }
}
