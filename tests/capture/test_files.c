#include "tests/capture/signals.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

enum { SHORT_FRAMES = 3 * RATE_HZ, LONG_FRAMES = 30 * RATE_HZ };
static const crt_capture_options plain = {0};
static const double LOSSY = 0.06;

typedef struct encoding {
    const char *name, *codec;
    double tolerance;
} encoding;

static const encoding encodings[] = {
    {"s24.wav", "pcm_s24le", 0},   {"f64.wav", "pcm_f64le", 0},  {"a.flac", "flac", 0},
    {"a.aiff", "pcm_s16be", 0},    {"a.caf", "pcm_f32le", 0},    {"s16.w64", "pcm_s16le", 0},
    {"f32.w64", "pcm_f32le", 0},   {"a.au", "pcm_s16be", 0},     {"alac.m4a", "alac", 0},
    {"a.wv", "wavpack", 0},        {"a.ogg", "libvorbis", 0.06}, {"a.opus", "libopus", 0.06},
    {"a.mp3", "libmp3lame", 0.06}, {"aac.mp4", "aac", 0.06},     {"a.webm", "libopus", 0.06},
};

static int make_files(void **state) {
    int failure = scratch_enter(state);
    write_chirp_wav("chirp.wav", SHORT_FRAMES);
    const char *command[128] = {"ffmpeg", "-v", "error", "-i", "chirp.wav"}, **word = command + 5;
    for (size_t i = 0; i < CRT_COUNT(encodings); i++) {
        const char *output[] = {"-c:a",      encodings[i].codec, "-b:a",           "256k",
                                "-movflags", "faststart",        encodings[i].name};
        memcpy((void *)word, (const void *)output, sizeof output);
        word += CRT_COUNT(output);
    }
    program_succeeded(program_run(command));
    return failure;
}

static void copy_start(const char *from, const char *to, double share) {
    scratch_bytes whole = scratch_read(from);
    scratch_write(to, whole.data, (size_t)((double)whole.size * share));
}

TEST(every_encoding_gives_the_same_samples) {
    for (size_t i = 0; i < CRT_COUNT(encodings); i++) {
        crt_source *source = open_source(encodings[i].name, plain);
        double tolerance = encodings[i].tolerance;
        int edge = tolerance > 0 ? 2000 : 0; /* Lossy encoders smear the abrupt start and end. */
        assert_int_equal(source->kind, CRT_SOURCE_FILE);
        assert_near(source->length_frames, SHORT_FRAMES, edge);
        assert_int_equal(source->seek(source, edge, NULL), edge);
        assert_int_equal(read_chirp(source, edge, SHORT_FRAMES - 2 * edge, tolerance),
                         SHORT_FRAMES - 2 * edge);
        assert_near(source->seek(source, 2 * SHORT_FRAMES, NULL), SHORT_FRAMES, edge);
        assert_string_equal(source->notice.text, "");
        source->close(source);
    }
}

TEST(seeks_land_on_the_frame) {
    write_chirp_wav("long.wav", LONG_FRAMES);
    ffmpeg("-i", "long.wav", "long.flac", "-c:a", "alac", "long.m4a", "-b:a", "256k", "long.mp3", "-q:a", "8",
           "long.ogg");
    const encoding files[] = {{"long.wav", "", 0},
                              {"long.flac", "", 0},
                              {"long.m4a", "", 0},
                              {"long.mp3", "", LOSSY / 2},
                              {"long.ogg", "", LOSSY / 2}};
    const int64_t frames[] = {600001, 250007, 300011, LONG_FRAMES - 9001};
    for (size_t i = 0; i < CRT_COUNT(files); i++) {
        crt_source *source = open_source(files[i].name, plain);
        for (size_t k = 0; k < CRT_COUNT(frames); k++) {
            assert_int_equal(source->seek(source, frames[k], NULL), frames[k]);
            assert_int_equal(read_chirp(source, frames[k], 3000, files[i].tolerance), 3000);
        }
        assert_int_equal(source->seek(source, 1000 * (int64_t)LONG_FRAMES, NULL), LONG_FRAMES);
        assert_int_equal(read_chirp(source, 0, 10, 0), 0);
        assert_string_equal(source->notice.text, "");
        source->close(source);
    }
}

TEST(seeks_count_from_the_sound_in_a_film_that_opens_in_silence) {
    ffmpeg("-f", "lavfi", "-i", "color=s=16x16:d=3.5:r=4", "-itsoffset", "0.5", "-i", "chirp.wav", "-c:a",
           "alac", "late.mp4");
    crt_source *source = open_source("late.mp4", plain);
    assert_int_equal(source->length_frames, SHORT_FRAMES);
    assert_int_equal(read_chirp(source, 0, SHORT_FRAMES, 0), SHORT_FRAMES);
    assert_int_equal(source->seek(source, 2 * RATE_HZ + 7, NULL), 2 * RATE_HZ + 7);
    assert_int_equal(read_chirp(source, 2 * RATE_HZ + 7, 3000, 0), 3000);
    source->close(source);
}

TEST(a_truncated_file_plays_as_far_as_it_goes_and_says_so) {
    ffmpeg("-i", "chirp.wav", "-rf64", "always", "rf64.wav");
    const char *names[] = {"chirp.wav", "rf64.wav", "a.flac", "a.aiff", "a.caf",   "s16.w64", "f32.w64",
                           "a.au",      "a.ogg",    "a.opus", "a.mp3",  "aac.mp4", "a.webm"};
    for (size_t i = 0; i < CRT_COUNT(names); i++) {
        char cut[64];
        snprintf(cut, sizeof cut, "cut-%s", names[i]);
        copy_start(names[i], cut, 0.8);
        crt_source *source = open_source(cut, plain);
        assert_int_equal(source->seek(source, 2000, NULL), 2000);
        assert_int_equal(read_chirp(source, 2000, RATE_HZ, LOSSY), RATE_HZ);
        assert_in_range(source->seek(source, SHORT_FRAMES - 100, NULL), 0.6 * SHORT_FRAMES,
                        0.85 * SHORT_FRAMES);
        assert_int_equal(read_chirp(source, 0, 10, 0), 0);
        if (!strstr(source->notice.text, cut) || !strstr(source->notice.text, "truncated"))
            fail_msg("%s gave the notice \"%s\"", cut, source->notice.text);
        source->close(source);
    }
}

TEST(an_mp3_with_no_length_header_plays_to_its_end) {
    ffmpeg("-i", "chirp.wav", "-q:a", "2", "-write_xing", "0", "-id3v2_version", "0", "bare.mp3");
    crt_source *source = open_source("bare.mp3", plain);
    assert_in_range(read_chirp(source, 0, 2 * SHORT_FRAMES, 2), SHORT_FRAMES, SHORT_FRAMES + 3000);
    assert_string_equal(source->notice.text, "");
    source->close(source);
}

TEST(a_chained_ogg_plays_every_link) {
    ffmpeg("-i", "chirp.wav", "b.ogg");
    scratch_bytes chain = program_run(ARGUMENTS("cat", "a.ogg", "b.ogg")).out;
    scratch_write("chain.ogg", chain.data, chain.size);
    crt_source *source = open_source("chain.ogg", plain);
    assert_near(read_chirp(source, 0, 3 * SHORT_FRAMES, 2), 2 * SHORT_FRAMES, 3000);
    source->close(source);
}

TEST(a_stream_saved_to_a_file_is_whole) {
    scratch_bytes stream = ffmpeg("-i", "chirp.wav", "-f", "wav", "-").out;
    scratch_write("saved.wav", stream.data, stream.size);
    crt_source *source = open_source("saved.wav", plain);
    assert_int_equal(source->length_frames, SHORT_FRAMES);
    assert_int_equal(source->seek(source, 777, NULL), 777);
    assert_int_equal(read_chirp(source, 777, SHORT_FRAMES, 0), SHORT_FRAMES - 777);
    assert_string_equal(source->notice.text, "");
    source->close(source);
}

TEST(raw_files_seek) {
    ffmpeg("-i", "chirp.wav", "-f", "f32le", "f.raw", "-f", "s16le", "s.raw");
    for (crt_raw_format raw = CRT_RAW_F32LE; raw <= CRT_RAW_S16LE; raw++) {
        crt_source *source =
            open_source(raw == CRT_RAW_F32LE ? "f.raw" : "s.raw", (crt_capture_options){raw, RATE_HZ, 2});
        assert_int_equal(source->seek(source, 2 * SHORT_FRAMES, NULL), SHORT_FRAMES);
        assert_int_equal(source->seek(source, 5, NULL), 5);
        assert_int_equal(read_chirp(source, 5, SHORT_FRAMES, 0), SHORT_FRAMES - 5);
        source->close(source);
    }
    assert_refused("f.raw", (crt_capture_options){.raw = CRT_RAW_F32LE}, "--rate");
    assert_refused("f.raw", (crt_capture_options){CRT_RAW_F32LE, RATE_HZ, 65}, "65 channels");
}

TEST(a_name_is_only_a_name) {
    const char *names[] = {"-version.m4a", "pipe:0", "concat:a|b.m4a", "%03d 'x' \"$(y)\" é [error].m4a"};
    for (size_t i = 0; i < CRT_COUNT(names); i++) {
        copy_start("alac.m4a", names[i], 1);
        crt_source *source = open_source(names[i], plain);
        assert_int_equal(read_chirp(source, 0, 2 * SHORT_FRAMES, 0), SHORT_FRAMES);
        assert_string_equal(source->notice.text, "");
        source->close(source);
    }
}

TEST(a_playlist_reaches_nothing_but_files) {
    const char list[] = "#EXTM3U\n#EXT-X-TARGETDURATION:3\n#EXTINF:3,\nconcat:a.mp3\n#EXT-X-ENDLIST\n";
    scratch_write("list.m3u8", list, strlen(list));
    assert_refused("list.m3u8", plain, "not sound");
}

TEST(what_is_not_sound_is_refused) {
    const char page[] = "<html><body>404 Not found</body></html>";
    scratch_write("page.wav", page, strlen(page));
    assert_refused("page.wav", plain, "not sound");
    scratch_write("empty.wav", "", 0);
    assert_refused("empty.wav", plain, "is empty");
    assert_refused("empty.wav", (crt_capture_options){CRT_RAW_S16LE, RATE_HZ, 2}, "no samples");
    write_chirp_wav("none.wav", 0);
    assert_refused("none.wav", plain, "no samples");
    scratch_write("header.wav", scratch_read("chirp.wav").data, 44);
    assert_refused("header.wav", plain, "no samples");
    scratch_write("header.flac", scratch_read("a.flac").data, 8400);
    assert_refused("header.flac", plain, "no samples");
    assert_refused("absent.wav", plain, "No such file");
    assert_refused(".", plain, "folder");
    ffmpeg("-f", "lavfi", "-i", "color=s=16x16:d=0.1", "mute.mkv");
    assert_refused("mute.mkv", plain, "no sound track");
}

/* The failure to open a file, with only the scratch folder on the PATH. */
static crt_error open_with_own_path(const char *name) {
    char *path = strdup(getenv("PATH"));
    setenv("PATH", scratch_folder(), 1);
    crt_error err;
    crt_source *source = crt_capture_open(name, &plain, &err);
    setenv("PATH", path, 1);
    free(path);
    assert_null(source);
    return err;
}

TEST(missing_ffmpeg_is_named) {
    crt_error err = open_with_own_path("a.mp3");
    assert_contains(err.text, "a.mp3");
    assert_contains(err.text, "the ffmpeg program is not installed");
}

TEST(a_broken_ffmpeg_is_not_blamed_on_the_file) {
    static const char script[] = "#!/bin/sh\necho 'libavcodec is missing' >&2\nexit 127\n";
    scratch_write("ffmpeg", script, strlen(script));
    assert_int_equal(chmod("ffmpeg", 0700), 0);
    crt_error err = open_with_own_path("a.mp3");
    assert_int_equal(remove("ffmpeg"), 0);
    assert_contains(err.text, "ffmpeg cannot run: libavcodec is missing");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_encoding_gives_the_same_samples),
        cmocka_unit_test(seeks_land_on_the_frame),
        cmocka_unit_test(seeks_count_from_the_sound_in_a_film_that_opens_in_silence),
        cmocka_unit_test(a_truncated_file_plays_as_far_as_it_goes_and_says_so),
        cmocka_unit_test(an_mp3_with_no_length_header_plays_to_its_end),
        cmocka_unit_test(a_chained_ogg_plays_every_link),
        cmocka_unit_test(a_stream_saved_to_a_file_is_whole),
        cmocka_unit_test(raw_files_seek),
        cmocka_unit_test(a_name_is_only_a_name),
        cmocka_unit_test(a_playlist_reaches_nothing_but_files),
        cmocka_unit_test(what_is_not_sound_is_refused),
        cmocka_unit_test(missing_ffmpeg_is_named),
        cmocka_unit_test(a_broken_ffmpeg_is_not_blamed_on_the_file),
    };
    return cmocka_run_group_tests(tests, make_files, scratch_leave);
}
