#include "tests/app/fixtures.h"

#include <fcntl.h>
#include <stdio.h>
#include <unistd.h>

double spiral_volts(double time_s, int channel) {
    return (0.5 + 0.3 * sin(4.1 * time_s)) * sin(CRT_TAU * (100 * time_s + 0.25 * channel));
}

static void put_integer(FILE *file, uint32_t value, int size) {
    for (int i = 0; i < size; i++)
        fputc((int)(value >> 8 * i & 0xFF), file);
}

void write_spiral(const char *name, double duration_s, int channel_count) {
    uint32_t frames = (uint32_t)lround(duration_s * FIXTURE_RATE_HZ), frame_bytes = 4 * channel_count;
    FILE *file = fopen(name, "wb");
    assert_non_null(file);
    fputs("RIFF", file);
    put_integer(file, WAV_HEADER_BYTES - 8 + frames * frame_bytes, 4);
    fputs("WAVEfmt ", file);
    put_integer(file, 16, 4);
    put_integer(file, 3, 2); /* IEEE float. */
    put_integer(file, channel_count, 2);
    put_integer(file, FIXTURE_RATE_HZ, 4);
    put_integer(file, FIXTURE_RATE_HZ * frame_bytes, 4);
    put_integer(file, frame_bytes, 2);
    put_integer(file, 32, 2);
    fputs("data", file);
    put_integer(file, frames * frame_bytes, 4);
    for (uint32_t frame = 0; frame < frames; frame++)
        for (int channel = 0; channel < channel_count; channel++) {
            float volts = channel < 2 ? (float)spiral_volts((double)frame / FIXTURE_RATE_HZ, channel) : 1;
            fwrite(&volts, sizeof volts, 1, file);
        }
    assert_int_equal(fclose(file), 0);
}

void check_refused(program_result result, const char *part) {
    assert_contains(result.said, part);
    assert_int_equal(result.status, 2);
    assert_int_equal(result.out.size, 0);
    assert_ptr_equal(strstr(result.said, "crtscope: "), result.said);
    assert_string_equal(strchr(result.said, '\n'), "\n");
}

void make_pipe(int ends[2]) {
    assert_int_equal(pipe(ends), 0);
    fcntl(ends[0], F_SETFD, FD_CLOEXEC);
    fcntl(ends[1], F_SETFD, FD_CLOEXEC);
}

program_result run_piped(const char *name, const char *const arguments[]) {
    int ends[2];
    make_pipe(ends);
    program writer = program_start(ARGUMENTS("cat", name), -1, ends[1]);
    program reader = program_start(arguments, ends[0], -1);
    close(ends[0]);
    close(ends[1]);
    program_wait(&writer);
    return program_wait(&reader);
}

void assert_same_bytes(scratch_bytes got, scratch_bytes want) {
    assert_int_equal(got.size, want.size);
    assert_true(memcmp(got.data, want.data, want.size) == 0);
}
