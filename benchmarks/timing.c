#define _DEFAULT_SOURCE /* For wait4, which gives one child's peak memory. */
#include "benchmarks/timing.h"

#include "base/numeric.h"
#include "platform/clock.h"
#include "platform/process.h"

#include <sndfile.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

enum { MOST_WORDS = 48 };
static char folder[] = "/tmp/crtscope-bench-XXXXXX";

static void give_up(const char *what, const char *why) {
    fprintf(stderr, "%s: %s\n", what, why);
    exit(1);
}

static void remove_folder(void) {
    crt_process process;
    if (crt_process_start(&process, (const char *[]){"rm", "-r", folder, NULL}, 0, NULL))
        crt_process_wait(&process);
}

void work_in_scratch_folder(void) {
    if (!mkdtemp(folder) || chdir(folder) != 0 || atexit(remove_folder) != 0)
        give_up(folder, "cannot be made");
}

static double seconds(struct timeval time) {
    return (double)time.tv_sec + 1e-6 * (double)time.tv_usec;
}

cost cost_of(const char *program, const char *words) {
    char line[1024], *rest;
    snprintf(line, sizeof line, "%s", words);
    const char *arguments[MOST_WORDS] = {program};
    for (int i = 1; i < MOST_WORDS - 1 && arguments[i - 1]; i++)
        arguments[i] = strtok_r(i == 1 ? line : NULL, " ", &rest);
    crt_process process;
    crt_error err;
    double began_s = crt_clock_now_s();
    if (!crt_process_start(&process, arguments, 0, &err))
        give_up(program, err.text);
    int status;
    struct rusage usage;
    wait4(process.id, &status, 0, &usage);
    cost result = {crt_clock_now_s() - began_s, seconds(usage.ru_utime) + seconds(usage.ru_stime),
                   (double)usage.ru_maxrss / 1024};
    crt_process_read_log(&process, err.text, sizeof err.text);
    if (status != 0)
        give_up(words, err.text);
    process.id = 0;
    crt_process_close(&process);
    return result;
}

void signal_write(const char *path, signal_kind kind, double rate_hz, double duration_s) {
    sf_count_t left = (sf_count_t)(duration_s * rate_hz), block = CRT_MIN(left, (sf_count_t)(10 * rate_hz));
    float *frames = signal_make(kind, rate_hz, (size_t)block);
    SF_INFO format = {.samplerate = (int)rate_hz, .channels = 2, .format = SF_FORMAT_RF64 | SF_FORMAT_FLOAT};
    SNDFILE *file = sf_open(path, SFM_WRITE, &format);
    for (; left > 0; left -= block)
        if (!file || !frames || sf_writef_float(file, frames, CRT_MIN(left, block)) != CRT_MIN(left, block))
            give_up(path, sf_strerror(file));
    sf_close(file);
    free(frames);
}
