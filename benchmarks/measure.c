/* Whole `crtscope compare` and `inspect` processes at 192 kHz. The hour is a scene, which needs no disk. */
#include "benchmarks/timing.h"

#include <stdio.h>

enum { FILE_S = 60, HOUR_S = 3600 };

/* Limits so wide that every signal passes, which changes none of the work. */
#define ANY_FLAW " --dc-limit 9 --nyquist-limit 9 --flicker-limit 0"

static void report(const char *words, double duration_s) {
    cost spent = cost_of(CRTSCOPE, words);
    printf("| %s | %.0f | %.0f | %.0f |\n", words, duration_s / spent.wall_s, duration_s / spent.cpu_s,
           spent.peak_mb);
}

int main(void) {
    work_in_scratch_folder();
    puts("| Command | Times real time | By CPU time | MB |\n|---|---|---|---|");
    signal_write("fast.wav", LISSAJOUS, 192000, FILE_S);
    cost_of("sox", "fast.wav drifting.wav speed 1.0001 pad 2");
    report("compare fast.wav drifting.wav --worst-tolerance 9", FILE_S);
    report("inspect fast.wav" ANY_FLAW, FILE_S);
    report("compare gen:test-card gen:test-card --duration 3600", HOUR_S);
    report("inspect gen:test-card --duration 3600", HOUR_S);
    return 0;
}
