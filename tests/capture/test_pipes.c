#include "platform/interrupt.h"
#include "tests/capture/signals.h"

#include <signal.h>
#include <sys/stat.h>
#include <unistd.h>

enum { FRAMES = RATE_HZ / 2, RIFF_SIZE_AT = 4, DATA_SIZE_AT = 40, HEADER_BYTES = 44 };
static const crt_capture_options plain = {0};

static int set_up(void **state) {
    int failure = scratch_enter(state);
    write_chirp_wav("chirp.wav", FRAMES);
    return failure || mkfifo("fifo", 0600);
}

static program feed_fifo(const char *name) {
    return program_start(ARGUMENTS("cp", name, "fifo"), -1, -1);
}

static program feed_standard_input(const char *const arguments[]) {
    int ends[2];
    assert_int_equal(pipe(ends), 0);
    program writer = program_start(arguments, -1, ends[1]);
    dup2(ends[0], STDIN_FILENO);
    close(ends[0]);
    close(ends[1]);
    return writer;
}

static void assert_whole_chirp(const char *name, crt_capture_options options, program writer,
                               double tolerance) {
    crt_source *source = open_source(name, options);
    assert_int_equal(source->kind, CRT_SOURCE_PIPE);
    assert_int_equal(source->seek(source, 100, NULL), 100);
    assert_int_equal(source->seek(source, 99, NULL), -1);
    assert_int_equal(read_chirp(source, 100, 2 * FRAMES, tolerance), FRAMES - 100);
    assert_string_equal(source->notice.text, "");
    source->close(source);
    program_succeeded(program_wait(&writer));
}

TEST(standard_input_takes_what_ffmpeg_writes) {
    static const struct {
        const char *codec, *format, *rf64;
        crt_raw_format raw;
    } streams[] = {
        {"pcm_u8", "wav", "never", CRT_NOT_RAW},        {"pcm_s24le", "wav", "never", CRT_NOT_RAW},
        {"pcm_s32le", "wav", "never", CRT_NOT_RAW},     {"pcm_f64le", "wav", "never", CRT_NOT_RAW},
        {"pcm_f32le", "wav", "always", CRT_NOT_RAW},    {"flac", "flac", "never", CRT_NOT_RAW},
        {"pcm_s16le", "s16le", "never", CRT_RAW_S16LE},
    };
    for (size_t i = 0; i < CRT_COUNT(streams); i++) {
        program writer =
            feed_standard_input(ARGUMENTS("ffmpeg", "-i", "chirp.wav", "-c:a", streams[i].codec, "-rf64",
                                          streams[i].rf64, "-f", streams[i].format, "-"));
        assert_whole_chirp("-", (crt_capture_options){streams[i].raw, RATE_HZ, 2}, writer, i ? 0 : 1.0 / 128);
    }
}

static void write_with_sizes(const char *name, uint32_t riff_size, uint32_t data_size, size_t file_size) {
    scratch_bytes wav = scratch_read("chirp.wav");
    memcpy(wav.data + RIFF_SIZE_AT, &riff_size, 4);
    memcpy(wav.data + DATA_SIZE_AT, &data_size, 4);
    scratch_write(name, wav.data, file_size ? file_size : wav.size);
}

TEST(placeholder_lengths_are_not_believed) {
    const uint32_t sizes[][2] = {{36, 0}, {0, 0}, {UINT32_MAX, UINT32_MAX}, {0x7FFFF024, 0x7FFFF000}};
    for (size_t i = 0; i < CRT_COUNT(sizes); i++) {
        write_with_sizes("stream.wav", sizes[i][0], sizes[i][1], 0);
        assert_whole_chirp("fifo", plain, feed_fifo("stream.wav"), 0);
    }
}

TEST(a_saved_stream_goes_on_past_4_gib) {
    const int64_t frame_count = (1LL << 29) + 1000;
    scratch_bytes header = ffmpeg("-i", "chirp.wav", "-t", "0", "-c:a", "pcm_f32le", "-f", "wav", "-").out;
    scratch_write("huge.wav", header.data, header.size);
    assert_int_equal(truncate("huge.wav", (off_t)header.size + 8 * frame_count),
                     0); /* Sparse: it takes no room. */
    crt_source *source = open_source("huge.wav", plain);
    assert_int_equal(source->seek(source, frame_count - 2000, NULL), frame_count - 2000);
    assert_int_equal(read_chirp(source, 0, 5000, 1), 2000);
    source->close(source);
}

TEST(chunks_after_the_samples_are_not_sound) {
    write_with_sizes("tagged.wav", 36 + 4 * FRAMES, 4000, 0);
    program writer = feed_fifo("tagged.wav");
    crt_source *source = open_source("fifo", plain);
    assert_int_equal(read_chirp(source, 0, FRAMES, 0), 1000);
    source->close(source);
    program_wait(&writer);
}

TEST(a_truncated_stream_says_so) {
    write_with_sizes("cut.wav", 36 + 4 * FRAMES, 4 * FRAMES, HEADER_BYTES + 4 * 4800 + 1);
    program writer = feed_fifo("cut.wav");
    crt_source *source = open_source("fifo", plain);
    assert_int_equal(read_chirp(source, 0, FRAMES, 0), 4800);
    assert_contains(source->notice.text, "truncated or damaged; its sound ends after 100 ms");
    source->close(source);
    program_wait(&writer);
}

static void assert_stream_refused(const void *bytes, size_t size, const char *cause) {
    scratch_write("bad", bytes, size);
    program writer = feed_fifo("bad");
    assert_refused("fifo", plain, cause);
    program_wait(&writer);
}

TEST(bad_streams_are_refused) {
    char *wav = scratch_read("chirp.wav").data;
    assert_stream_refused(wav, 0, "is empty");
    assert_stream_refused(wav, 30, "within its WAV header");
    assert_stream_refused(wav, HEADER_BYTES, "no samples");
    assert_stream_refused("<html>Not found</html>", 22, "not sound");
    wav[22] = 0;
    assert_stream_refused(wav, 100, "0 channels");
}

TEST(ctrl_c_ends_the_wait_for_a_writer) {
    signal(SIGINT, SIG_DFL);
    crt_interrupt_install("");
    crt_interrupt_defer();
    raise(SIGINT);
    assert_refused("fifo", plain, "interrupted");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(standard_input_takes_what_ffmpeg_writes),
        cmocka_unit_test(placeholder_lengths_are_not_believed),
        cmocka_unit_test(a_saved_stream_goes_on_past_4_gib),
        cmocka_unit_test(chunks_after_the_samples_are_not_sound),
        cmocka_unit_test(a_truncated_stream_says_so),
        cmocka_unit_test(bad_streams_are_refused),
        cmocka_unit_test(ctrl_c_ends_the_wait_for_a_writer), /* Last, since nothing takes Ctrl-C back. */
    };
    return cmocka_run_group_tests(tests, set_up, scratch_leave);
}
