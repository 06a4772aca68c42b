/* Inputs and checks for tests that run the program. */
#pragma once

#include "tests/support/check.h"
#include "tests/support/program.h"

enum { FIXTURE_RATE_HZ = 8000, WAV_HEADER_BYTES = 44, SIDE_PX = 32, RAW_FRAME_BYTES = 4 * SIDE_PX * SIDE_PX };

/* A small, plain screen of SIDE_PX. */
#define SMALL "--preset", "ideal", "--size", "32x32", "--spot-mm", "3"
#define RAW_STEREO "--raw", "f32le", "--rate", "8000", "--channels", "x,y"

/* A 100 Hz circle whose radius swells and shrinks slowly, so that no two frames are alike. */
double spiral_volts(double time_s, int channel);

/* That signal as a float WAV file. Channels past the second stand at 1 V. */
void write_spiral(const char *name, double duration_s, int channel_count);

/* The program exits with 2, prints nothing, and says one line that holds `part`. */
#define assert_refused(part, ...) check_refused(crtscope(__VA_ARGS__), part)
void check_refused(program_result result, const char *part);

#define assert_runs(...) program_succeeded(crtscope(__VA_ARGS__))

/* Runs the program with a file arriving through a pipe. */
#define crtscope_piped(name, ...) run_piped(name, ARGUMENTS(CRTSCOPE, __VA_ARGS__))
program_result run_piped(const char *name, const char *const arguments[]);

/* A pipe whose ends reach a started program only where they are passed to it. */
void make_pipe(int ends[2]);

void assert_same_bytes(scratch_bytes got, scratch_bytes want);
