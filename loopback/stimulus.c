#include "loopback/stimulus.h"

#include "loopback/analysis/score.h"

float *crt_stimulus_make(double rate_hz, size_t *frame_count, crt_error *err) {
    crt_score score;
    crt_stereo sound = {0};
    float *frames = NULL;
    if (crt_score_open(&score, rate_hz, err) &&
        crt_stereo_allocate(&sound, (size_t)(rate_hz * CRT_STIMULUS_S), err))
        frames = crt_allocate(2 * sound.count, sizeof *frames, err);
    if (frames) {
        crt_score_whole(&score, (crt_times){0, 1 / rate_hz, sound.count}, &sound, 0);
        for (size_t i = 0; i < 2 * sound.count; i++)
            frames[i] = sound.channel[i % 2][i / 2];
        *frame_count = sound.count;
    }
    crt_stereo_free(&sound);
    crt_score_close(&score);
    return frames;
}
