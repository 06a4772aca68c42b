#include "tests/app/fixtures.h"

#include <png.h>
#include <unistd.h>

enum { PIXELS = SIDE_PX * SIDE_PX };

typedef struct light {
    float pixel_s[PIXELS];
} light;

static light read_light(const char *name) {
    static const char header[] = "Pf\n32 32\n-1.0\n";
    scratch_bytes file = scratch_read(name);
    light result;
    assert_int_equal(file.size, strlen(header) + sizeof result);
    assert_memory_equal(file.data, header, strlen(header));
    memcpy(&result, file.data + strlen(header), sizeof result);
    return result;
}

static double total_s(const char *name) {
    light picture = read_light(name);
    double sum = 0;
    for (int i = 0; i < PIXELS; i++)
        sum += picture.pixel_s[i];
    return sum;
}

/* As a share of the second picture's light. */
static double difference(const char *name, const char *other) {
    light a = read_light(name), b = read_light(other);
    double sum = 0;
    for (int i = 0; i < PIXELS; i++)
        sum += fabsf(a.pixel_s[i] - b.pixel_s[i]);
    return sum / total_s(other);
}

TEST(a_lead_in_equals_running_from_the_start) {
#define GLOWING SMALL, "--fps", "20", "--phosphor", "p39", "--coupling", "ac", "--amp-hz", "2k"
    write_spiral("in.wav", 6, 2);
    assert_runs("render", "in.wav", GLOWING, "-o", "all%03d.pfm");
    assert_runs("render", "in.wav", GLOWING, "--at", "5.5", "-o", "still.pfm");
    assert_runs("render", "in.wav", GLOWING, "--start", "5.5", "-o", "part%d.pfm");
    assert_below(difference("still.pfm", "all109.pfm"), 1e-3);
    assert_below(difference("part0.pfm", "all110.pfm"), 1e-3);
    assert_below(difference("part9.pfm", "all119.pfm"), 1e-3);
    assert_above(difference("still.pfm", "all110.pfm"), 0.05);
    assert_int_equal(scratch_count(), 1 + 120 + 1 + 10);
}

TEST(a_still_ends_exactly_at_its_time) {
    write_spiral("in.wav", 0.5, 2);
    assert_runs("render", "in.wav", SMALL, "--phosphor", "none", "--at", "10ms", "-o", "early.pfm");
    assert_runs("render", "in.wav", SMALL, "--phosphor", "none", "--at", "0.123", "-o", "later.pfm");
    assert_near(total_s("early.pfm"), 0.010, 1e-4);
    assert_near(total_s("later.pfm"), 1 / 60.0, 1e-4);
}

TEST(the_default_still_is_a_second_in_or_at_the_end) {
    write_spiral("long.wav", 2, 2);
    write_spiral("short.wav", 0.4, 2);
    scratch_write("cut.wav", scratch_read("long.wav").data, scratch_read("short.wav").size);
    assert_runs("render", "long.wav", SMALL, "--at", "1", "-o", "1.pfm");
    assert_runs("render", "long.wav", SMALL, "-o", "long.pfm");
    assert_below(difference("long.pfm", "1.pfm"), 1e-4);

    assert_runs("render", "short.wav", SMALL, "--at", "0.4", "-o", "end.pfm");
    assert_runs("render", "short.wav", SMALL, "-o", "short.pfm");
    assert_contains(assert_runs("render", "cut.wav", SMALL, "-o", "cut.pfm").said, "cut.wav");
    program_succeeded(crtscope_piped("cut.wav", "render", "-", SMALL, "-o", "piped.pfm"));
    assert_below(difference("short.pfm", "end.pfm"), 1e-4);
    assert_below(difference("cut.pfm", "end.pfm"), 1e-4);
    assert_below(difference("piped.pfm", "end.pfm"), 1e-4);
}

TEST(a_time_past_the_end_is_refused_with_the_length) {
    write_spiral("in.wav", 0.5, 2);
    assert_refused("lasts 0.5 s", "render", "in.wav", SMALL, "--at", "0.51", "-o", "a.png");
    assert_refused("lasts 0.5 s", "render", "in.wav", SMALL, "--at", "200h", "--mode", "a", "-o", "a.png");
    assert_refused("lasts 0.5 s", "render", "in.wav", SMALL, "--start", "0.5", "-o", "a%d.png");
    assert_refused("lasts 0.5 s", "render", "in.wav", SMALL, "--start", "1h", "-o", "a.png");
    check_refused(crtscope_piped("in.wav", "render", "-", SMALL, "--at", "9", "-o", "a.png"), "lasts 0.5 s");
    assert_refused("no frame begins", "render", "in.wav", SMALL, "--start", "1ms", "--duration", "1ms", "-o",
                   "-");
    assert_refused("outside the span", "render", "in.wav", SMALL, "--start", "0.3", "--at", "0.2", "-o",
                   "a.png");
    assert_int_equal(scratch_count(), 1);
}

#define frame_count(...) (assert_runs("render", SMALL, "-o", "-", __VA_ARGS__).out.size / RAW_FRAME_BYTES)

TEST(frame_counts_do_not_drift) {
    write_spiral("in.wav", 10.01, 2);
    assert_int_equal(frame_count("in.wav", "--fps", "30000/1001"), 300);
    assert_int_equal(frame_count("in.wav", "--fps", "24"), 241);
    assert_int_equal(frame_count("in.wav", "--fps", "10", "--start", "0.1", "--duration", "0.2"), 2);
    assert_int_equal(frame_count("in.wav", "--fps", "10", "--start", "10", "--duration", "5"), 1);
    assert_int_equal(frame_count("gen:clock", "--fps", "5", "--rate", "8k"), 50);
}

TEST(spans_that_meet_share_no_frame_and_lose_none) {
    write_spiral("in.wav", 1, 2);
    assert_int_equal(frame_count("in.wav", "--fps", "7", "--duration", "0.3") +
                         frame_count("in.wav", "--fps", "7", "--start", "0.3"),
                     7);
}

TEST(a_png_holds_the_raw_frame_and_says_it_is_srgb) {
    write_spiral("in.wav", 0.02, 2);
    const char *raw = assert_runs("render", "in.wav", SMALL, "--fps", "50", "-o", "-").out.data;
    assert_runs("render", "in.wav", SMALL, "--fps", "50", "-o", "a.PNG");
    png_image image = {.version = PNG_IMAGE_VERSION};
    assert_true(png_image_begin_read_from_file(&image, "a.PNG"));
    assert_true(image.width == SIDE_PX && image.height == SIDE_PX);
    image.format = PNG_FORMAT_RGBA;
    char pixels[RAW_FRAME_BYTES];
    assert_true(png_image_finish_read(&image, NULL, pixels, 0, NULL));
    assert_memory_equal(pixels, raw, sizeof pixels);
    assert_memory_equal(scratch_read("a.PNG").data + 37, "sRGB", 4); /* The chunk after the header. */
}

TEST(file_names_stay_text) {
    write_spiral("-i $(x) %n é.wav", 0.1, 2);
    const char *const names[][2] = {{"100%s%n.png", "100%s%n.png"},
                                    {"my%20drawing.png", "my%20drawing.png"},
                                    {"5% %s %03d;`x`.PFM", "5% %s 001;`x`.PFM"},
                                    {"-o.png", "-o.png"}};
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        assert_runs("render", SMALL, "--fps", "20", "-o", names[i][0], "--", "-i $(x) %n é.wav");
        assert_int_equal(access(names[i][1], F_OK), 0);
    }
    assert_int_equal(scratch_count(), 6);
}

TEST(unknown_formats_are_refused) {
    assert_refused("unknown format", "render", "gen:clock", "-o", "a.jpg");
    assert_refused("one place", "render", "gen:clock", "-o", "a%d-%d.png");
    assert_int_equal(scratch_count(), 0);
}

TEST(a_dark_picture_says_why) {
    write_spiral("in.wav", 0.2, 2);
    static const float silence[800] = {0};
    scratch_write("silence.raw", silence, sizeof silence);
    assert_string_equal(assert_runs("render", "in.wav", SMALL, "-o", "a.png").said, "");
    assert_contains(assert_runs("render", "silence.raw", RAW_STEREO, SMALL, "-o", "a.png").said, "silent");
    assert_contains(assert_runs("render", "in.wav", SMALL, "--mode", "a", "--trigger-mode", "normal",
                                "--trigger-level", "0.99", "-o", "a.png")
                        .said,
                    "not triggered");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(a_lead_in_equals_running_from_the_start),
        scratch_test(a_still_ends_exactly_at_its_time),
        scratch_test(the_default_still_is_a_second_in_or_at_the_end),
        scratch_test(a_time_past_the_end_is_refused_with_the_length),
        scratch_test(frame_counts_do_not_drift),
        scratch_test(spans_that_meet_share_no_frame_and_lose_none),
        scratch_test(a_png_holds_the_raw_frame_and_says_it_is_srgb),
        scratch_test(file_names_stay_text),
        scratch_test(unknown_formats_are_refused),
        scratch_test(a_dark_picture_says_why),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
