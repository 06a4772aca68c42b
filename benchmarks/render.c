/* Whole `crtscope render` processes, each in turn with FFmpeg's avectorscope on the same file and size. */
#include "benchmarks/timing.h"

#include <stdio.h>

enum { DURATION_S = 5, FPS = 60 };

static void compare(signal_kind kind, double rate_hz) {
    signal_write("in.wav", kind, rate_hz, DURATION_S);
    cost ours = cost_of(CRTSCOPE, "render in.wav -o -");
    cost peer = cost_of(
        "ffmpeg",
        "-i in.wav -filter_complex avectorscope=s=1080x1080:r=60:mode=lissajous_xy:draw=line -f null -");
    printf("| %s | %g kHz | %.0f | %.2f | %.2f | %.0f |\n", signal_names[kind], rate_hz / 1000,
           DURATION_S * FPS / ours.wall_s, ours.wall_s / peer.wall_s, ours.cpu_s / peer.cpu_s, ours.peak_mb);
}

int main(void) {
    work_in_scratch_folder();
    puts("| Signal | Rate | Frames/s | Wall ratio | CPU ratio | MB |\n|---|---|---|---|---|---|");
    for (signal_kind kind = 0; kind < SIGNAL_KIND_COUNT; kind++) {
        compare(kind, 48000);
        compare(kind, 192000);
    }
    return 0;
}
