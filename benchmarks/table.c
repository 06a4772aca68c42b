/* Whole `crtscope render` processes on a million rows: a noisy ring-down and a step, at 1 GS/s. */
#include "base/numeric.h"
#include "benchmarks/timing.h"

#include <stdio.h>

enum { ROWS = 1000000 };

static void report(const char *words) {
    cost spent = cost_of(CRTSCOPE, words);
    printf("| %s | %.2f | %.2f | %.0f |\n", words, spent.wall_s, spent.cpu_s, spent.peak_mb);
}

int main(void) {
    work_in_scratch_folder();
    FILE *file = fopen("million.csv", "w");
    if (!file)
        return 1;
    fputs("TIME,CH1,CH2\n", file);
    for (int row = 0; row < ROWS; row++) {
        double since = fmax(row - 0.4 * ROWS, 0) / ROWS;
        fprintf(file, "%.8e,%.5e,%.5e\n", row * 1e-9,
                exp(-12 * since) * sin(200 * since) + 0.01 * crt_noise(row),
                3.3 * (since > 0) + 0.02 * crt_noise(row + ROWS));
    }
    if (fclose(file) != 0)
        return 1;
    puts("| Command | Seconds | CPU seconds | MB |\n|---|---|---|---|");
    report("render million.csv --size 64x64 -o open.png");
    report("render million.csv -o still.png");
    report("render million.csv --duration 5 -o -");
    return 0;
}
