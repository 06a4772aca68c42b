#include "capture/soundtrack.h"

#include "base/numeric.h"

enum { BLOCK_FRAMES = 1024 };

static void send(crt_soundtrack *track, const crt_ring *queue) {
    while (track->sent < queue->written) {
        float stereo[BLOCK_FRAMES * 2];
        size_t count = CRT_MIN(queue->written - track->sent, BLOCK_FRAMES);
        for (size_t i = 0; i < count; i++) {
            const float *frame = crt_ring_frame(queue, track->sent + (int64_t)i);
            stereo[2 * i] = frame[track->channels[0]];
            stereo[2 * i + 1] = frame[track->channels[1]];
        }
        size_t accepted = crt_speaker_write(track->speaker, stereo, count);
        track->sent += (int64_t)accepted;
        if (accepted < count)
            return;
    }
}

double crt_soundtrack_play(crt_soundtrack *track, const crt_playhead *playhead, double now_s) {
    if (!track->speaker || crt_stream_get_state(crt_speaker_stream(track->speaker)) != CRT_STREAM_RUNNING) {
        crt_soundtrack_stop(track);
        return NAN;
    }
    if (!track->sounding || track->sent < (int64_t)playhead->head)
        track->sent = (int64_t)playhead->head;
    track->sounding = true;
    send(track, &playhead->queue);
    return (double)track->sent - (crt_speaker_next_heard_s(track->speaker) - now_s) * playhead->rate_hz;
}

void crt_soundtrack_stop(crt_soundtrack *track) {
    if (track->sounding)
        crt_speaker_flush(track->speaker);
    track->sounding = false;
}
