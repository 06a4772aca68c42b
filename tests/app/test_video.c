/* Video files, checked by decoding them with the real ffmpeg. */
#include "base/memory.h"
#include "tests/app/fixtures.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#define ffmpeg(...) program_succeeded(program_run(ARGUMENTS("ffmpeg", "-v", "error", __VA_ARGS__))).out

static const char *streams_of(const char *name) {
    return program_succeeded(
               program_run(ARGUMENTS("ffprobe", "-v", "error", "-count_frames", "-show_streams", name)))
        .out.data;
}

static double mean_difference(scratch_bytes a, scratch_bytes b, int *largest) {
    assert_int_equal(a.size, b.size);
    double sum = 0;
    *largest = 0;
    for (size_t i = 0; i < a.size; i++) {
        int difference = abs((uint8_t)a.data[i] - (uint8_t)b.data[i]);
        sum += difference;
        *largest = CRT_MAX(*largest, difference);
    }
    return sum / (double)a.size;
}

TEST(every_format_holds_the_frames_and_the_sound) {
    static const char *const formats[][3] = {{"./a: 5%.MP4", "h264", "aac"},
                                             {"b.mov", "h264", "aac"},
                                             {"c.mkv", "h264", "flac"},
                                             {"d.webm", "vp9", "opus"},
                                             {"e.gif", "gif", NULL}};
    write_spiral("in.wav", 0.4, 2);
    scratch_bytes want = assert_runs("render", "in.wav", "--size", "96x96", "--spot-mm", "8", "--exposure",
                                     "9", "--no-graticule", "--fps", "25", "-o", "-")
                             .out;
    for (size_t i = 0; i < CRT_COUNT(formats); i++) {
        assert_runs("render", "in.wav", "--size", "96x96", "--spot-mm", "8", "--exposure", "9",
                    "--no-graticule", "--fps", "25", "-o", formats[i][0]);
        const char *streams = streams_of(formats[i][0]);
        assert_contains(streams, formats[i][1]);
        assert_contains(streams, "nb_read_frames=10\n");
        if (formats[i][2]) {
            assert_contains(streams, formats[i][2]);
            assert_contains(streams, "sample_rate=48000");
            assert_contains(streams,
                            "color_range=tv\ncolor_space=bt709\ncolor_transfer=bt709\ncolor_primaries=bt709");
        }
        int largest; /* A BT.601 matrix would be out by about four levels. */
        assert_below(
            mean_difference(ffmpeg("-i", formats[i][0], "-vf", "scale=flags=accurate_rnd+full_chroma_int",
                                   "-pix_fmt", "rgba", "-f", "rawvideo", "-"),
                            want, &largest),
            1.5);
    }
}

TEST(sound_and_picture_start_together_and_do_not_drift) {
    enum { RATE_HZ = 44100, JUMP_FRAME = 20 * RATE_HZ };
    static float samples[2 * (JUMP_FRAME + RATE_HZ)];
    for (size_t i = 0; i < CRT_COUNT(samples); i += 2)
        samples[i] = i < (size_t)2 * JUMP_FRAME ? -0.5F : 0.5F;
    scratch_write("in.raw", samples, sizeof samples);
    program_succeeded(crtscope_piped("in.raw", "render", "-", "--raw", "f32le", "--rate", "44100",
                                     "--channels", "x,y", SMALL, "--reconstruction", "hold", "--fps", "24",
                                     "--start", "0.99", "-o", "out.mkv"));
    scratch_bytes sound = ffmpeg("-i", "out.mkv", "-f", "f32le", "-"),
                  frames = ffmpeg("-i", "out.mkv", "-pix_fmt", "gray", "-f", "rawvideo", "-");
    size_t heard = 100, seen = 0;
    while (((const float *)sound.data)[2 * heard] < 0)
        heard++;
    while ((uint8_t)frames.data[(seen * SIDE_PX + SIDE_PX / 2) * SIDE_PX + SIDE_PX * 3 / 4] < 100)
        seen++;
    assert_near((double)heard, 19 * 48000, 2); /* The first frame after 0.99 s starts at 1 s. */
    assert_int_equal(seen, 19 * 24);
    assert_int_equal(frames.size, (size_t)20 * 24 * SIDE_PX * SIDE_PX);
}

TEST(a_start_gives_the_frames_of_a_whole_run) {
    static const char *const set_ups[][2] = {
        {"--phosphor", "p31"}, {"--phosphor", "p39"}, {"--coupling", "ac"}, {"--mode", "dual"}};
    write_spiral("in.wav", 3, 2);
    for (size_t i = 0; i < CRT_COUNT(set_ups); i++) {
        scratch_bytes whole = assert_runs("render", "in.wav", "--size", "64x64", "--fps", "20", set_ups[i][0],
                                          set_ups[i][1], "-o", "-")
                                  .out;
        scratch_bytes part = assert_runs("render", "in.wav", "--size", "64x64", "--fps", "20", set_ups[i][0],
                                         set_ups[i][1], "--start", "2.5", "-o", "-")
                                 .out;
        int largest;
        mean_difference(part, (scratch_bytes){whole.data + whole.size / 6 * 5, whole.size / 6}, &largest);
        assert_in_range(largest, 0, 1);
    }
}

TEST(a_start_keeps_the_last_glimmer_of_a_parked_spot) {
    enum { PARKED_FRAMES = FIXTURE_RATE_HZ / 2 };
    static float samples[2 * FIXTURE_RATE_HZ];
    for (size_t i = (size_t)2 * PARKED_FRAMES; i < CRT_COUNT(samples); i++)
        samples[i] = 5; /* Off screen. */
    scratch_write("in.raw", samples, sizeof samples);
#define FROM(start)                                                                                          \
    assert_runs("render", "in.raw", RAW_STEREO, "--preset", "music", "--size", "64x64", "--view-width", "1", \
                "--view-height", "1", "--fps", "50", "--start", start, "-o", "-")                            \
        .out
    scratch_bytes whole = FROM("0"), part = FROM("0.8");
    int largest;
    mean_difference(part, (scratch_bytes){whole.data + whole.size / 5 * 4, whole.size / 5}, &largest);
    assert_in_range(largest, 0, 1);
}

TEST(a_start_in_slow_motion_has_the_afterglow_of_every_earlier_frame) {
    write_spiral("in.wav", 0.1, 2);
#define SLOWLY_FROM(start)                                                                                   \
    assert_runs("render", "in.wav", "--size", "64x64", "--phosphor", "p7", "--speed", "0.01", "--fps", "20", \
                "--start", start, "-o", "-")                                                                 \
        .out
    scratch_bytes whole = SLOWLY_FROM("0"), part = SLOWLY_FROM("0.09");
    int largest;
    mean_difference(part, (scratch_bytes){whole.data + whole.size / 10 * 9, whole.size / 10}, &largest);
    assert_in_range(largest, 0, 1);
}

TEST(parts_join_into_one_film) {
    write_spiral("in.wav", 2, 2);
    assert_runs("render", "in.wav", SMALL, "--fps", "30000/1001", "--mute", "--duration", "1", "-o", "0.mp4");
    assert_runs("render", "in.wav", SMALL, "--fps", "30000/1001", "--mute", "--start", "1", "-o", "1.mp4");
    const char list[] = "file 0.mp4\nfile 1.mp4\n";
    scratch_write("parts.txt", list, strlen(list));
    ffmpeg("-f", "concat", "-i", "parts.txt", "-i", "in.wav", "-c:v", "copy", "whole.mp4");
    assert_contains(streams_of("whole.mp4"), "nb_read_frames=60\n");
    assert_contains(streams_of("whole.mp4"), "r_frame_rate=30000/1001");
    assert_null(strstr(streams_of("0.mp4"), "audio"));
}

TEST(what_a_format_cannot_hold_is_settled_before_the_work) {
    assert_contains(
        assert_runs("render", "gen:circle", "--size", "33x21", "--duration", "0.1", "-o", "odd.mp4").said,
        "34x22");
    assert_contains(streams_of("odd.mp4"), "width=34\nheight=22");
    assert_refused("at most 50", "render", "gen:circle", "--fps", "60", "-o", "fast.gif");
}

TEST(a_gif_holds_a_colour_beams_colours) {
    write_spiral("in.wav", 0.2, 3);
    assert_runs("render", "in.wav", SMALL, "--colour-beam", "--channels", "x,y,red", "-o", "red.gif");
    scratch_bytes frames = program_succeeded(program_run(ARGUMENTS("ffmpeg", "-i", "red.gif", "-f",
                                                                   "rawvideo", "-pix_fmt", "rgba", "-")))
                               .out;
    assert_int_equal(frames.size, 10 * RAW_FRAME_BYTES);
    double red = 0, green = 0;
    for (size_t i = 0; i < frames.size; i += 4) {
        red += (uint8_t)frames.data[i];
        green += (uint8_t)frames.data[i + 1];
    }
    assert_above(red, 5 * green);
}

static void assert_old_file_is_alone(int file_count) {
    assert_string_equal(scratch_read("old.mp4").data, "precious");
    assert_int_equal(scratch_count(), file_count);
}

TEST(a_missing_or_dying_encoder_or_a_full_disk_keeps_the_old_file) {
    scratch_write("old.mp4", "precious", 8);
#define RENDER CRTSCOPE, "render", "gen:star", "--size", "128x128", "--duration", "2", "-o", "old.mp4"
    check_refused(program_run(ARGUMENTS("env", "PATH=/nowhere", RENDER)), "ffmpeg program is not installed");
    check_refused(program_run(ARGUMENTS("prlimit", "--fsize=20000", RENDER)),
                  "cannot write old.mp4: ffmpeg says");
    const char script[] = "#!/bin/sh\necho 'Unknown encoder' >&2\nexit 1\n";
    scratch_write("ffmpeg", script, strlen(script));
    chmod("ffmpeg", 0700);
    check_refused(program_run(ARGUMENTS("env", "PATH=.", RENDER)), "ffmpeg says: Unknown encoder");
    assert_old_file_is_alone(2);
}

TEST(an_interrupt_says_so_and_keeps_the_old_file) {
    scratch_write("old.mp4", "precious", 8);
    program running = program_start(
        ARGUMENTS(CRTSCOPE, "render", "gen:star", SMALL, "--duration", "1h", "-o", "old.mp4"), -1, -1);
    for (int seen_count = 0; seen_count < 30; nanosleep(&(struct timespec){.tv_nsec = 10000000}, NULL))
        seen_count += scratch_count() > 1;
    kill(running.id, SIGTERM);
    program_result result = program_wait(&running);
    assert_int_equal(result.status, 128 + SIGTERM);
    assert_contains(result.said, "interrupted");
    assert_old_file_is_alone(1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(every_format_holds_the_frames_and_the_sound),
        scratch_test(sound_and_picture_start_together_and_do_not_drift),
        scratch_test(a_start_gives_the_frames_of_a_whole_run),
        scratch_test(a_start_keeps_the_last_glimmer_of_a_parked_spot),
        scratch_test(a_start_in_slow_motion_has_the_afterglow_of_every_earlier_frame),
        scratch_test(parts_join_into_one_film),
        scratch_test(what_a_format_cannot_hold_is_settled_before_the_work),
        scratch_test(a_gif_holds_a_colour_beams_colours),
        scratch_test(a_missing_or_dying_encoder_or_a_full_disk_keeps_the_old_file),
        scratch_test(an_interrupt_says_so_and_keeps_the_old_file),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
