/* Times the loopback analysis: of a clean recording, of one with dropouts, and of the longest one of noise.
 */
#include "base/numeric.h"
#include "loopback/analyse.h"
#include "loopback/stimulus.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

static bool time_analysis(const char *name, const float *frames, size_t count, double rate_hz,
                          crt_error *err) {
    static crt_card card;
    crt_path path;
    clock_t start = clock();
    bool done = crt_loopback_analyse(frames, count, rate_hz, &path, &card, err);
    if (done)
        printf("%6.0f Hz  %-14s %.2f s  (%s, %zu dropouts)\n", rate_hz, name,
               (double)(clock() - start) / CLOCKS_PER_SEC, path.found ? "found" : "not found",
               path.dropouts.count);
    free(path.dropouts.items);
    return done;
}

static bool time_stimulus(double rate_hz, crt_error *err) {
    enum { DROPOUT_FRAMES = 256 };
    size_t count = 0;
    float *frames = crt_stimulus_make(rate_hz, &count, err);
    bool done = frames && time_analysis("clean", frames, count, rate_hz, err);
    if (done) {
        size_t at = count / 2;
        memset(frames + 2 * (count / 3), 0, sizeof(float[DROPOUT_FRAMES][2]));
        count -= DROPOUT_FRAMES;
        memmove(frames + 2 * at, frames + 2 * (at + DROPOUT_FRAMES), (count - at) * sizeof(float[2]));
        done = time_analysis("with dropouts", frames, count, rate_hz, err);
    }
    free(frames);
    return done;
}

static bool time_noise(double rate_hz, crt_error *err) {
    size_t count = (size_t)(CRT_LONGEST_RECORDING_S * rate_hz);
    float *frames = crt_allocate(2 * count, sizeof *frames, err);
    for (size_t i = 0; frames && i < 2 * count; i++)
        frames[i] = 0.1F * crt_noise(i);
    bool done = frames && time_analysis("30 s of noise", frames, count, rate_hz, err);
    free(frames);
    return done;
}

int main(void) {
    static const double rates_hz[] = {48000, 192000, 384000};
    crt_error err;
    for (size_t i = 0; i < CRT_COUNT(rates_hz); i++)
        if (!time_stimulus(rates_hz[i], &err) || !time_noise(rates_hz[i], &err)) {
            fprintf(stderr, "%s\n", err.text);
            return 1;
        }
    return 0;
}
