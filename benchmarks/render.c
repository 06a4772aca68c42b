/* Whole `crtscope render` processes, each in turn with FFmpeg's avectorscope on the same file and size. */
#include "benchmarks/timing.h"

#include "base/memory.h"

#include <stdio.h>

enum { DURATION_S = 5, GL_DURATION_S = 2, FPS = 60 };

typedef struct trial {
    signal_kind kind;
    double rate_khz;
    const char *size, *flags;
} trial;

#define SQUARE "1080x1080"

static const trial trials[] = {
    {LISSAJOUS, 44.1, SQUARE, ""},
    {LISSAJOUS, 192, SQUARE, ""},
    {LISSAJOUS, 384, SQUARE, ""},
    {ARTWORK, 48, SQUARE, ""},
    {ARTWORK, 192, SQUARE, ""},
    {MUSIC, 44.1, SQUARE, ""},
    {NOISE, 48, SQUARE, ""},
    {NOISE, 192, SQUARE, ""},
    {LISSAJOUS, 48, SQUARE, "--mode a"},
    {MUSIC, 48, SQUARE, "--mode dual --dual chop"},
    {LISSAJOUS, 48, SQUARE, "--mode a --time-div 1us"},
    {ARTWORK, 96, SQUARE, "--preset vintage"},
    {ARTWORK, 96, SQUARE, "--preset lab"},
    {ARTWORK, 96, SQUARE, "--preset music"},
    {ARTWORK, 96, SQUARE, "--preset radar"},
    {ARTWORK, 96, SQUARE, "--preset vector-monitor"},
    {ARTWORK, 96, SQUARE, "--preset ideal"},
    {ARTWORK, 96, "256x256", ""},
    {ARTWORK, 96, "1920x1080", ""},
    {LISSAJOUS, 96, "3840x2160", ""},
    {ARTWORK, 96, "3840x2160", ""},
};

static void time_renderer(const trial *test, const char *renderer, int duration_s) {
    char words[256];
    snprintf(words, sizeof words, "render in.wav -o - --renderer %s --duration %d --size %s %s", renderer,
             duration_s, test->size, test->flags);
    cost ours = cost_of(CRTSCOPE, words);
    snprintf(words, sizeof words,
             "-t %d -i in.wav -filter_complex avectorscope=s=%s:r=%d:mode=lissajous_xy:draw=line -f null -",
             duration_s, test->size, FPS);
    cost peer = cost_of("ffmpeg", words);
    printf(" %.0f | %.2f | %.2f | %.0f |", duration_s * FPS / ours.wall_s, ours.wall_s / peer.wall_s,
           ours.cpu_s / peer.cpu_s, ours.peak_mb);
}

static void time_job(const char *what, const char *words) {
    cost spent = cost_of(CRTSCOPE, words);
    printf("| %s | %.2f | %.0f |\n", what, spent.wall_s, spent.peak_mb);
}

int main(void) {
    work_in_scratch_folder();
    puts("| Signal | kHz | Size | Flags | CPU: frames/s | Wall | CPU time | MB | GL: frames/s | Wall | CPU "
         "time | MB |\n"
         "|---|---|---|---|---|---|---|---|---|---|---|---|");
    for (const trial *test = trials; test < trials + CRT_COUNT(trials); test++) {
        signal_write("in.wav", test->kind, 1000 * test->rate_khz, DURATION_S);
        printf("| %s | %g | %s | %s |", signal_names[test->kind], test->rate_khz, test->size, test->flags);
        time_renderer(test, "cpu", DURATION_S);
        time_renderer(test, "gl", GL_DURATION_S);
        puts("");
    }
    signal_write("hour.wav", ARTWORK, 48000, 3600);
    puts("\n| From an hour of artwork at 48 kHz | Seconds | MB |\n|---|---|---|");
    time_job("A PNG at 0:01", "render hour.wav -o out.png");
    time_job("A PNG at 59:59", "render hour.wav --at 59:59 -o out.png");
    time_job("A PNG of a sweep at 1:00", "render hour.wav --mode a --at 1:00 -o out.png");
    time_job("A minute of raw frames", "render hour.wav --duration 1:00 -o -");
    time_job("10 s of MP4 (the memory is ffmpeg's)", "render hour.wav --duration 10 -o out.mp4");
    time_job("10 s of trace", "trace hour.wav --duration 10 -o -");
    return 0;
}
