/* libcrtscope against the command line. This program runs itself as the host, so that both sides are whole
 * processes that read the same file. */
#include "base/numeric.h"
#include "benchmarks/timing.h"
#include "crtscope/crtscope.h"

#include <sndfile.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { RATE_HZ = 192000, LARGE_BLOCK = 1 << 16, SMALL_BLOCK = 16, ROWS = 512, RUNS = 3 };

static crtscope_error err;

static void need(bool succeeded) {
    if (succeeded)
        return;
    fprintf(stderr, "%s\n", err.text);
    exit(1);
}

/* Reads all that is ready. False once the job is done. */
static bool drain(crtscope *scope, const char *job) {
    ptrdiff_t got;
    if (strcmp(job, "trace") == 0) {
        crtscope_position rows[ROWS];
        while ((got = crtscope_read_positions(scope, rows, ROWS, &err)) == ROWS) {
        }
    } else if (strcmp(job, "frames") == 0) {
        while ((got = crtscope_next_frame(scope, &err)) == 1)
            need(crtscope_read_picture(scope, &err));
    } else if ((got = crtscope_next_frame(scope, &err)) == 1) {
        need(crtscope_read_light(scope, &err));
        return false;
    }
    need(got >= 0);
    return true;
}

static void host_scope(const char *job, SNDFILE *file, double length_s, sf_count_t block) {
    static float samples[LARGE_BLOCK][2];
    int output = strcmp(job, "trace") == 0 ? CRTSCOPE_POSITIONS : CRTSCOPE_FRAMES;
    crtscope *scope = crtscope_create(NULL, RATE_HZ, 2, output, &err);
    need(scope && (strcmp(job, "still") != 0 || crtscope_set_number(scope, "at", length_s, &err)));
    bool going = true;
    for (sf_count_t count; going && (count = sf_readf_float(file, samples[0], LARGE_BLOCK)) > 0;)
        for (sf_count_t at = 0; going && at < count; at += block) {
            need(crtscope_push(scope, samples[at], (size_t)CRT_MIN(block, count - at), &err));
            going = drain(scope, job);
        }
    need(crtscope_finish(scope, &err));
    drain(scope, job);
    crtscope_destroy(scope);
}

static int host(const char *job, const char *name, sf_count_t block) {
    SF_INFO info = {0};
    SNDFILE *file = sf_open(name, SFM_READ, &info);
    need(file);
    if (strcmp(job, "analyse") == 0) {
        float *samples = malloc(2 * info.frames * sizeof *samples);
        size_t count = (size_t)sf_readf_float(file, samples, info.frames);
        crtscope_report *report = crtscope_analyse(samples, count, info.samplerate, NULL, &err);
        need(crtscope_report_passed(report));
        crtscope_report_destroy(report);
        free(samples);
    } else {
        host_scope(job, file, (double)info.frames / RATE_HZ, block);
    }
    return sf_close(file);
}

static cost least(cost a, cost b) {
    return (cost){.wall_s = fmin(a.wall_s, b.wall_s), .cpu_s = fmin(a.cpu_s, b.cpu_s)};
}

static void compare(const char *job, const char *name, int block, const char *command_format,
                    double length_s) {
    char host_words[128], words[128];
    snprintf(host_words, sizeof host_words, "%s %s %d", job, name, block);
    snprintf(words, sizeof words, command_format, name, length_s);
    cost library = {.wall_s = INFINITY, .cpu_s = INFINITY}, command = library;
    for (int run = 0; run < RUNS; run++) {
        library = least(library, cost_of("/proc/self/exe", host_words));
        command = least(command, cost_of(CRTSCOPE, words));
    }
    printf("| %s | %s | %d | %.3f | %.2f | %.2f |\n", job, name, block, library.cpu_s,
           library.cpu_s / command.cpu_s, library.wall_s / command.wall_s);
}

static void compare_scopes(const char *name, double length_s) {
    signal_write(name, MUSIC, RATE_HZ, length_s);
    for (int block = SMALL_BLOCK; block <= LARGE_BLOCK; block *= LARGE_BLOCK / SMALL_BLOCK) {
        compare("trace", name, block, "trace %s --duration %g -o -", length_s);
        compare("frames", name, block, "render %s --duration %g --renderer cpu -o -", length_s);
        compare("still", name, block, "render %s --at %g -o still.pfm", length_s);
    }
}

int main(int count, char *arguments[]) {
    if (count == 4)
        return host(arguments[1], arguments[2], strtol(arguments[3], NULL, 10));
    work_in_scratch_folder();
    puts("| Job | Input | Block | CPU s | CPU, of the command's | Wall, of the command's |\n"
         "|---|---|---|---|---|---|");
    compare_scopes("0.1s.wav", 0.1);
    compare_scopes("10s.wav", 10);
    cost_of(CRTSCOPE, "loopback stimulus --rate 8000 -o 8kHz.wav");
    cost_of(CRTSCOPE, "loopback stimulus --rate 192000 -o 192kHz.wav");
    compare("analyse", "8kHz.wav", 0, "loopback analyse %s", 0);
    compare("analyse", "192kHz.wav", 0, "loopback analyse %s", 0);
    return 0;
}
