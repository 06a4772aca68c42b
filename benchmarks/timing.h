/* What the benchmarks of whole commands share. They work in the current folder. */
#pragma once

#include "benchmarks/signals.h"

typedef struct cost {
    double wall_s, cpu_s, peak_mb;
} cost;

/* Makes a temporary folder the current one until the program ends. */
void work_in_scratch_folder(void);

/* Runs a program to its end with its output discarded, or ends the benchmark if it fails. The words are
 * separated by spaces. */
cost cost_of(const char *program, const char *words);

/* A float WAV that repeats the signal's first ten seconds for as long as it lasts. */
void signal_write(const char *path, signal_kind kind, double rate_hz, double duration_s);
